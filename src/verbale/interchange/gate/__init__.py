"""GateNLP's JSON (bdocjs), in and out with no loss. Its default set is a document's main set."""

from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Document, Layer
from verbale.core.text import text_digest
from verbale.interchange.gate.features import OURS, take
from verbale.interchange.gate.reading import SetReader
from verbale.interchange.gate.shapes import DOCUMENT, GateDocument
from verbale.interchange.gate.writing import to_set
from verbale.interchange.offsets import Counting, OffsetType

__all__ = ["GateDocument", "from_gate", "is_gate", "parse_gate", "to_gate"]


def is_gate(item: dict[str, Any]) -> bool:
    sets = item.get("annotation_sets")
    if isinstance(sets, dict):
        return "text" in item and all(isinstance(one, dict) and "annotations" in one for one in sets.values())
    return item.get("offset_type") in ("p", "j") and item.keys() <= set(GateDocument.__struct_fields__)


def parse_gate(value: Any) -> GateDocument:
    """From JSON, or from the objects that a JSON parser made. Raises InputError for any other shape."""
    try:
        if isinstance(value, bytes | str):
            return msgspec.json.decode(value, type=GateDocument, strict=False)
        return msgspec.convert(value, GateDocument, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not a GateNLP document: {error}.") from None


def to_gate(document: Document, offsets: OffsetType = "p") -> GateDocument:
    if "" in document.sets:
        raise InputError(f"Document {document.id} has a further set with no name, which is GATE's default set.")
    looked = [name for name in ("mentions", "events") if getattr(document, name) is not None]
    layers = ({"": document.layer} if looked or document.sections else {}) | document.sets
    features = DOCUMENT.features(document)
    if looked != _implied(layers):
        features[f"{OURS}looked_for"] = looked
    counting = Counting.of(document.text, offsets)
    sets = {name: to_set(name, layer, counting) for name, layer in layers.items()}
    return GateDocument(document.text, document.id, features, sets, offsets)


def from_gate(gate: GateDocument, id: str | None = None) -> Document:
    """Its id is `id`, or else its name, or else made from its text. Raises InputError for what cannot be right."""
    try:
        msgspec.json.encode(gate)
    except (UnicodeEncodeError, RecursionError):
        raise InputError("The document holds half of a UTF-16 pair, or is nested too deeply.") from None
    counting = Counting.of(gate.text, gate.offset_type or "p")
    readers = {name: SetReader(name, counting) for name in gate.annotation_sets}
    layers = {name: reader.read(gate.annotation_sets[name].annotations) for name, reader in readers.items()}
    features = dict(gate.features)
    looked = take(features, "looked_for", list[str], _implied(layers))
    fields, meta = DOCUMENT.fields(features)
    if id and gate.name and gate.name != id:
        meta.setdefault("name", gate.name)
    main = layers.pop("", Layer())
    document = Document(id or gate.name or text_digest(gate.text), gate.text, meta, sets=layers, **fields)
    document.mentions = main.mentions if main.mentions or "mentions" in looked else None
    document.events = main.events if main.events or "events" in looked else None
    document.sections = main.sections
    document.warnings += [warning for reader in readers.values() for warning in reader.warnings]
    return document


def _implied(layers: dict[str, Layer]) -> list[str]:
    """What somebody has looked for, unless the document says otherwise."""
    if "" not in layers:
        return []
    return ["mentions", "events"] if layers[""].events else ["mentions"]
