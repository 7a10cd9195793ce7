"""Documents in and out."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from os import PathLike
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from verbale.core.chats import is_chat
from verbale.core.errors import InputError
from verbale.core.language import detect_language
from verbale.core.progress import Notes, progress_bar
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.interchange.offsets import OffsetType
from verbale.readers import Columns, check_document, read_documents
from verbale.writers import Format, write_documents

Inputs = str | Path | Document | Iterable[str | Path | Document]
"""Files, folders and documents: one, or any number."""

SchemaSource = str | Path | Schema
"""The name of a built-in schema, a YAML file, or a loaded schema."""


@dataclass
class Summary:
    """Counts of the documents that went by. The first few problems are logged; the output has them all."""

    documents: int = 0
    failed: int = 0

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        with Notes() as notes:
            for document in documents:
                self.documents += 1
                self.failed += document.failed
                notes.add(notes_on(document))
                yield document


def read(
    inputs: Inputs,
    *,
    schema: SchemaSource | None = None,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
) -> Iterator[Document]:
    """Stream the documents in files and folders, with any labels that they have.

    What cannot be read comes as a failed document with its cause. `schema` says which columns of a table are labels,
    and `skip` lists paths to leave out of folders.
    """
    return stream(inputs, None if schema is None else load_schema(schema), columns, skip, examples=True)


def write(
    documents: Iterable[Document],
    output: str | Path,
    *,
    schema: SchemaSource | None = None,
    delimiter: str = ",",
    format: Format | None = None,
    offsets: OffsetType | None = None,
) -> Summary:
    """Write documents as `.jsonl`, `.json`, `.csv`, `.tsv`, `.xlsx` or `.html`. `schema` fixes a table's columns.

    `format` is that of another tool instead. Its `offsets` are code points (`p`), UTF-16 units (`j`) or, by default,
    what that tool counts.
    """
    summary, loaded = Summary(), None if schema is None else load_schema(schema)
    with progress_bar(iterable=summary.watch(documents), unit=" documents") as counted:
        write_documents(counted, output, loaded, delimiter=delimiter, format=format, offsets=offsets)
    return summary


def stream(
    inputs: Inputs, schema: Schema | None, columns: Columns | None, skip: Collection[str | Path] = (), *, examples: bool
) -> Iterator[Document]:
    def part(are_documents: bool, run: Iterable[str | Path | Document]) -> Iterable[Document]:
        if are_documents:
            return map(check_document, cast(Iterable[Document], run))
        paths, skipped = list(cast(Iterable[str | Path], run)), [Path(path) for path in skip]
        return read_documents(paths, columns or Columns(), schema=schema, examples=examples, skip=skipped)

    parts = (part(*run) for run in groupby(each_of(inputs), key=lambda item: isinstance(item, Document)))
    # The first part is opened now, so that a missing file is reported by the call that names it.
    return map(with_language, chain(next(parts, ()), chain.from_iterable(parts)))


def each_of(inputs: Inputs) -> Iterable[str | Path | Document]:
    return [inputs] if isinstance(inputs, str | PathLike | Document) else inputs


def readable(documents: Iterable[Document], what: str) -> Iterator[Document]:
    """The documents that did not fail. The others are logged, and it is an error if none is left."""
    summary = Summary()
    yield from (document for document in summary.watch(documents) if not document.failed)
    if summary.failed == summary.documents:
        raise InputError(f"There is no readable document in the {what}.")


def with_language(document: Document) -> Document:
    language = None if "lang" in document.meta else detect_language(document.text)
    return replace(document, meta=document.meta | {"lang": language}) if language else document


def notes_on(document: Document) -> Iterator[str]:
    if document.failed:
        yield f"Failed: {document.error}"
    if document.warnings:
        meta = document.meta
        name = f"{meta.get('source')} ({meta.get('title', document.id)})" if is_chat(meta) else document.id
        yield from (f"{name}: {warning}" for warning in document.warnings)
    for reject in [] if document.made_by else document.rejects:  # a model's are routine, and would drown the rest
        yield f'{document.id}: {reject.label} "{reject.text}" is {reject.reason}.'
