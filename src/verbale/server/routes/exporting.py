"""Downloads of the documents, of a citable data set, and of the whole project."""

import shutil
from pathlib import Path
from typing import Literal, cast

from verbale.api import exporting
from verbale.api.project import Project
from verbale.interchange.offsets import OffsetType
from verbale.server.operations import Download, Routes
from verbale.writers import SUFFIXES, Format

route = Routes("Export")


@route("GET", "/export")
def export_documents(
    project: Project,
    scratch: Path,
    format: Literal["jsonl", "json", "csv", "tsv", "xlsx", "html", Format] = "jsonl",
    collection: str | None = None,
    set: str | None = None,
    reviewed: bool = False,
    delimiter: str = ",",
    offsets: OffsetType | None = None,
) -> Download:
    """The documents with their annotations, in Verbale's formats or another tool's."""
    tool = None if f".{format}" in SUFFIXES else cast(Format, format)
    file = scratch / (f"{tool}.jsonl" if tool not in (None, "conll") else f"documents.{format}")
    exporting.export(
        project,
        file,
        collection=collection,
        set=set,
        reviewed=reviewed,
        delimiter=delimiter,
        format=tool,
        offsets=offsets,
    )
    return Download.of(file)


@route("GET", "/dataset")
def freeze_dataset(project: Project, scratch: Path, title: str, author: tuple[str, ...] = ()) -> Download:
    """The project as a dated data set in a zip, with its codebook, citation and checksums."""
    frozen = exporting.freeze(project, scratch / "dataset", title=title, authors=author)
    archive = shutil.make_archive(str(scratch / f"dataset-{frozen.version}"), "zip", scratch, frozen.folder.name)
    return Download.of(Path(archive))


@route("GET", "/backup", role="editor")
def download_backup(project: Project, scratch: Path) -> Download:
    """The whole project as one file, for `verbale restore`.

    It holds the history, the originals, the models and the digests of the users' tokens.
    """
    exporting.backup(project, file := scratch / "project.verbale")
    return Download.of(file)
