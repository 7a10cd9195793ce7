"""A JSON object to a document, whether it is in the record format or has fields of its own."""

from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Document, Layer
from verbale.readers.annotated import Recaster
from verbale.readers.dates import Dates
from verbale.readers.examples import check_spans, fit_to_schema, read_annotation, without_gaps
from verbale.readers.fields import Fields
from verbale.readers.source import Place

_LABELS = ("mentions", "events", "annotation")
_OTHER_FIELDS = frozenset(Document.__struct_fields__) - {"id", "text", *_LABELS}
_LAYER_FIELDS = frozenset(Layer.__struct_fields__)
_TYPES = {field.name: field.type for field in msgspec.structs.fields(Document)}


def to_document(item: dict[str, Any], place: Place, fields: Fields, dates: Dates, recaster: Recaster) -> Document:
    is_record = fields.text == "text" and item.get("id") is not None and fields.id in ("id", None)
    id, text = item.get(fields.id or "id"), item.get(fields.text)
    id = str(int(id) if isinstance(id, float) and id.is_integer() else "" if id is None else id)
    document = Document(id if id.strip() else place.id, text if isinstance(text, str) else "")
    try:
        rest = dict(recaster.record(item, text))
        for name in fields.id or "id", fields.text:
            rest.pop(name, None)
        _take_fields(document, rest)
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
    for name in _OTHER_FIELDS.intersection(rest):
        value = rest[name]
        if name == "sets" and not _are_layers(value):
            continue
        try:
            if value is not None:
                spans = name in ("sections", "sets")
                setattr(document, name, _converted(name, value) if spans else msgspec.convert(value, _TYPES[name]))
        except msgspec.ValidationError:
            continue
        del rest[name]
    document.meta = dict(document.meta)


def _are_layers(value: Any) -> bool:
    """Every field of a layer is optional, so that any object would pass for one, and lose its content."""
    layers = value.values() if isinstance(value, dict) else []
    return all(not isinstance(layer, dict) or layer.keys() <= _LAYER_FIELDS for layer in layers)


def _converted(name: str, value: Any) -> Any:
    """Labels that Verbale wrote need no tidying, which takes longer than all the rest."""
    if name == "annotation":
        value = read_annotation(value)
    try:
        return msgspec.convert(value, _TYPES[name])
    except msgspec.ValidationError:
        if name == "sets" and isinstance(value, dict):
            return msgspec.convert({key: without_gaps(value[key]) for key in value}, _TYPES[name], strict=False)
        return msgspec.convert(without_gaps(value), _TYPES[name], strict=False)


def _take_labels(document: Document, rest: dict[str, Any]) -> None:
    for name in _LABELS:
        if (value := rest.pop(name, None)) is None:
            continue
        try:
            setattr(document, name, _converted(name, value))
        except msgspec.ValidationError as error:
            raise InputError(f"`{name}` is not in the record format: {error}. Correct or rename it.") from None
    check_spans(document)
