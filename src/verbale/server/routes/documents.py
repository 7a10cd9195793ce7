"""Adding, listing and opening documents."""

from pathlib import Path
from typing import Annotated, Literal, TypedDict, Unpack

import msgspec

from verbale.api.adding import add
from verbale.api.project import Project
from verbale.core.records import Document
from verbale.readers.envelope import unsigned
from verbale.server.bodies import Upload
from verbale.server.jobs import Jobs
from verbale.server.operations import Download, Routes
from verbale.server.pictures import page_picture
from verbale.server.routes.shared import COLLECTION, DOCUMENT, Description, Page
from verbale.store.records import Added, DocumentSummary, Listing, StoredDocument, Version

route = Routes("Documents")


class Adding(TypedDict, total=False):
    """The options of `verbale add`."""

    set: str
    reviewed: bool
    message: str


class _Uploading(Adding, total=False):
    """With those for reading files, but none that names a model or a path."""

    text_column: str
    id_column: str
    title_column: str
    date_column: str
    date_order: Literal["dmy", "mdy"]
    sheet: str
    time_zone: str
    country: str
    speech_language: str
    ocr: Annotated[str, msgspec.Meta(pattern="^[a-z_+]+$")]


@route("GET", "/documents")
def list_all_documents(project: Project, **page: Unpack[Page]) -> Listing[DocumentSummary]:
    """The documents of all collections, in the order in which they were added."""
    return project.documents.list(**page)


@route("GET", f"{COLLECTION}/documents")
def list_documents(
    project: Project, collection: str, parent: str | None = None, **page: Unpack[Page]
) -> Listing[DocumentSummary]:
    """A collection's documents, or only the attachments of one."""
    return project.documents.list(collection, parent=parent, **page)


@route("POST", f"{COLLECTION}/documents")
def add_records(project: Project, collection: str, body: Document | list[Document], **options: Unpack[Adding]) -> Added:
    """Add one record or a list of them, with any labels that they have.

    The collection is created if need be. A record that cannot be added is among the `failures`, and the rest are added.
    """
    return add(project, body, collection=collection, **options)


@route("POST", f"{COLLECTION}/files")
def upload_files(
    project: Project, jobs: Jobs, scratch: Path, collection: str, body: Upload, **options: Unpack[_Uploading]
) -> Added:
    """Add the documents in files, and keep the originals.

    A file is known by its name, less any folders. The same file is added once; other text under the same id fails.
    """
    adding = {name: value for name, value in options.items() if name in Adding.__annotations__}
    columns = {name.removesuffix("_column"): value for name, value in options.items() if name not in adding}
    return jobs.add(project, scratch, {"inputs": body.files, "collection": collection, "columns": columns, **adding})


@route("GET", DOCUMENT)
def get_document(project: Project, collection: str, document: str) -> StoredDocument:
    """A document, with all its annotation sets and their versions."""
    return project.documents.get(document, collection=collection)


@route("PUT", f"{DOCUMENT}/meta")
def describe_document(project: Project, collection: str, document: str, body: Description) -> StoredDocument:
    """Replace a document's metadata."""
    return project.documents.describe(document, collection=collection, **body.given())


@route("GET", f"{DOCUMENT}/versions")
def list_document_versions(project: Project, collection: str, document: str, **page: Unpack[Page]) -> Listing[Version]:
    """Who added a document, and who changed its metadata."""
    return project.documents.versions(document, collection=collection, **page)


@route("GET", f"{DOCUMENT}/original")
def download_original(project: Project, collection: str, document: str) -> Download:
    """The file that a document was read from."""
    original = project.documents.original(document, collection=collection)
    return Download(original.name, original.content)


@route("GET", DOCUMENT + "/original/pages/{page}")
def download_page(
    project: Project, collection: str, document: str, page: Annotated[int, msgspec.Meta(ge=1)]
) -> Download:
    """A page of the PDF that a document was read from, as a PNG."""
    original = project.documents.original(document, collection=collection)
    return Download(f"page-{page}.png", [page_picture(unsigned(original.name, b"".join(original.content)), page)])
