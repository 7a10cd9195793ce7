"""A JSON object to a document, whether it is in the record format or has fields of its own."""

from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers.dates import Dates
from verbale.readers.examples import check_spans, fit_to_schema, read_annotation, without_gaps
from verbale.readers.fields import Fields
from verbale.readers.source import Place

_LABELS = ("mentions", "events", "annotation")
_OTHER_FIELDS = tuple(name for name in Document.__struct_fields__ if name not in ("id", "text", *_LABELS))
_TYPES = {field.name: field.type for field in msgspec.structs.fields(Document)}


def to_document(item: dict[str, Any], place: Place, fields: Fields, dates: Dates) -> Document:
    rest = dict(item)
    is_record = fields.text == "text" and item.get("id") is not None and fields.id in ("id", None)
    id, text = rest.pop(fields.id or "id", None), rest.pop(fields.text, None)
    id = str(int(id) if isinstance(id, float) and id.is_integer() else "" if id is None else id)
    document = Document(id if id.strip() else place.id, text if isinstance(text, str) else "")
    _take_fields(document, rest)
    try:
        if not isinstance(text, str) and not document.failed:
            raise InputError(f"it has no text in `{fields.text}`. Add it, or name another field with --text-column.")
        _take_labels(document, rest)
    except InputError as error:
        return place.failure(error, document.id)
    if not document.meta.get("title") and (title := rest.pop(fields.title or "title", None)):
        document.meta["title"] = str(title)
    if not document.meta.get("date"):
        dates.stamp(document, rest.pop(fields.date or "date", None))
    document.meta |= {name: value for name, value in rest.items() if name not in document.meta}
    if not is_record:
        document.meta = place.around(document.meta)
    if place.reading.examples and place.reading.schema:
        fit_to_schema(document, place.reading.schema)
    return place.admit(document)


def _take_fields(document: Document, rest: dict[str, Any]) -> None:
    """Move over the fields of the record format. One of another shape, such as `"pages": 3`, is the file's own."""
    for name in _OTHER_FIELDS:
        if name in rest:
            try:
                if rest[name] is not None:
                    setattr(document, name, msgspec.convert(rest[name], _TYPES[name]))
            except msgspec.ValidationError:
                continue
            del rest[name]
    document.meta = dict(document.meta)


def _take_labels(document: Document, rest: dict[str, Any]) -> None:
    for name in _LABELS:
        if (value := rest.pop(name, None)) is None:
            continue
        try:
            tidy = read_annotation(value) if name == "annotation" else without_gaps(value)
            setattr(document, name, msgspec.convert(tidy, _TYPES[name], strict=False))
        except msgspec.ValidationError as error:
            raise InputError(f"`{name}` is not in the record format: {error}. Correct or rename it.") from None
    check_spans(document)
