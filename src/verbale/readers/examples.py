"""The labels of a JSON record: tidied, and checked against its text."""

from typing import Any

from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.labels import missing_strings
from verbale.core.records import Document, Mention, Section, Span
from verbale.core.schema import Schema
from verbale.readers.cells import nearest_role, parse_cell

_MAY_BE_EMPTY = Mention, Section  # other tools mark a point in the text so
_NOT_COLUMNS = {"source", "file", "sheet", "row", "title", "date", "date_text"}  # what the reader puts in meta


def read_annotation(value: Any) -> Any:
    """`annotation` with a list under each role, numbers as strings, and no blanks. Other shapes are left to fail."""
    if not isinstance(value, dict):
        return value
    return {role: _strings(items if isinstance(items, list) else [items]) for role, items in value.items()}


def _strings(items: list[Any]) -> list[Any]:
    tidy = (_strings(i) if isinstance(i, list) else str(i) if type(i) in (int, float) else i for i in items)
    return [item for item in tidy if item not in (None, []) and str(item).strip()]


def without_gaps(value: Any) -> Any:
    """Mentions or events with no nulls, ids as strings, and an empty `text` in each span that gives none."""
    if isinstance(value, list):
        return [without_gaps(item) for item in value if item is not None]
    if not isinstance(value, dict):
        return value
    tidy: dict[str, Any] = {}
    for name, item in value.items():
        if name in ("id", "entity", "incident") and isinstance(item, int):
            tidy[name] = str(item)
        elif item is not None:
            tidy[name] = item if name in ("values", "meta") and isinstance(item, dict) else without_gaps(item)
    return {"text": ""} | tidy if isinstance(tidy.get("start"), int | float | str) else tidy


def check_spans(document: Document) -> None:
    """Fill in each span's text. Raises InputError for a span that does not match the document."""
    text = document.text
    for span in document.spans():
        inside = 0 <= span.start < span.end + isinstance(span, _MAY_BE_EMPTY) and span.end <= len(text)
        quoted = text[span.start : span.end]
        if not inside or span.text not in ("", quoted):
            fault = f"covers {quoted[:80]!r}" if inside else f"is empty or outside the text's {len(text)} characters"
            name = f"the span {span.text[:80]!r}" if span.text else "the span"
            raise InputError(f"{name} from {span.start} to {span.end} {fault}. {_hint(text, span)}")
        span.text = quoted
    if document.source:
        check_spans(document.source)


def check_document(document: Document) -> Document:
    """A document that a program made, held to the same rules as one from a file; or its failure."""
    try:
        document.text.encode()
        check_spans(document)
    except UnicodeEncodeError as error:
        return Document.failure(document.id, f"{document.id}: its text has a lone surrogate at {error.start}.")
    except InputError as error:
        return Document.failure(document.id, f"{document.id}: {error}")
    return replace(document, rejects=document.rejects or missing_strings(document))


def _hint(text: str, span: Span) -> str:
    """The usual ways of miscounting, tried in turn."""
    start, end, unix = span.start, span.end, text.replace("\r\n", "\n")
    miscounts = {
        "count UTF-16 units, as JavaScript does": text.encode("utf-16-le")[2 * start : 2 * end].decode(
            "utf-16-le", "replace"
        ),
        "count UTF-8 bytes": text.encode()[start:end].decode(errors="replace"),
        "count each CRLF line ending as one character": unix[start:end],
        "count each line ending as the two characters of CRLF": unix.replace("\n", "\r\n")[start:end],
        "include the end": text[start : end + 1],
    }
    cause = next((f"The offsets {how}. " for how, found in miscounts.items() if span.text and found == span.text), "")
    return f"{cause}Count code points from 0, with the end excluded."


def fit_to_schema(document: Document, schema: Schema) -> None:
    """Settle which columns are roles, for a row of a table that was read to JSONL with no schema.

    Such a row has its extra columns in `meta`, and those guessed to be roles in `annotation` too. A wrong guess is
    dropped, unless it looks like a misspelt role and so should be reported; a role that was missed is added.
    """
    if "row" not in document.meta or document.events or document.mentions:
        return
    given = document.annotation or {}
    wrong = [
        name for name in given if name in document.meta and not (schema.heading(name) or nearest_role(name, schema))
    ]
    annotation = {name: items for name, items in given.items() if name not in wrong}
    labelled = {schema.heading(name) for name in annotation}
    for name, cell in document.meta.items():
        if (
            isinstance(cell, str)
            and (role := schema.heading(name))
            and role not in labelled
            and name not in _NOT_COLUMNS
        ):
            annotation[role] = [*parse_cell(cell)]
    document.annotation = annotation or (None if wrong else document.annotation)
    document.rejects = [reject for reject in document.rejects if reject.label not in wrong]
