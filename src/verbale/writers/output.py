"""Choosing the format in which to write documents."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO, get_args

from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.interchange.offsets import OffsetType
from verbale.writers.delimited import check_delimiter, write_delimited
from verbale.writers.jsonl import write_json, write_jsonl
from verbale.writers.spool import Spool
from verbale.writers.table import Table
from verbale.writers.tools import Format, write_for_tool
from verbale.writers.whole import STANDARD_OUTPUT, whole_file

SUFFIXES = (".jsonl", ".json", ".csv", ".tsv", ".xlsx", ".html")
_TOOL_SUFFIXES: dict[str, Format] = {".bdocjs": "gatenlp", ".conll": "conll"}


def write_documents(
    documents: Iterable[Document],
    path: str | Path,
    schema: Schema | None = None,
    *,
    delimiter: str = ",",
    format: Format | None = None,
    offsets: OffsetType | None = None,
) -> None:
    """Stream documents to `path`, in `format` or that of its suffix; `-` is standard output.

    `schema` sets the label columns, which otherwise follow from the documents. `delimiter` is for `.csv`.
    """
    check_delimiter(delimiter)
    for name, given, kind in ("format", format, Format), ("offsets", offsets, OffsetType):
        if given not in (None, *get_args(kind)):
            raise InputError(f"`{name}` must be one of {', '.join(get_args(kind))}, not {given!r}.")
    suffix = ".jsonl" if str(path) == STANDARD_OUTPUT else Path(path).suffix.lower()
    format = format or _TOOL_SUFFIXES.get(suffix)
    if offsets == "j" and format in (None, "conll"):
        raise InputError("Only the formats gatenlp and doccano can count offsets in UTF-16 units. Give --format.")
    if format:
        return write_for_tool(documents, path, suffix, format, schema, offsets)
    if suffix not in SUFFIXES:
        known = " ".join([*SUFFIXES, *_TOOL_SUFFIXES])
        raise InputError(f"Cannot tell which format to write {path} in. End its name with one of {known}.")
    with whole_file(path) as file:
        if suffix == ".jsonl":
            write_jsonl(documents, file)
        elif suffix == ".json":
            write_json(documents, file)
        else:
            spool = Spool(chain.from_iterable(map(_flattened, documents)), schema, Path(file.name).parent)
            _write_laid_out(spool, file, Path(path), delimiter)


def _flattened(document: Document, of_report: str | None = None) -> Iterator[Document]:
    """A report and then its source, with the judgement and the summaries as metadata, which tables show."""
    summary = " ".join(event.summary for event in document.events or [] if event.summary) or None
    more = {"same_event": document.same_event, "same_event_score": document.same_event_score, "summary": summary}
    meta = document.meta | {name: value for name, value in more.items() if value is not None}
    yield replace(document, id=f"{of_report}#source" if of_report else document.id, meta=meta, source=None)
    if document.source:
        yield from _flattened(document.source, document.id)


def _write_laid_out(spool: Spool, file: BinaryIO, path: Path, delimiter: str) -> None:
    match path.suffix.lower():
        case ".xlsx":
            from verbale.writers.xlsx import write_xlsx

            write_xlsx(spool, file)
        case ".html":
            from verbale.writers.report import write_report

            write_report(spool, file, path.stem)
        case suffix:
            table = Table(spool)
            rows = (row for document in spool for row in table.rows(document))
            write_delimited(table.header, rows, file, "\t" if suffix == ".tsv" else delimiter)
