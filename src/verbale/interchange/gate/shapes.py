"""The shapes of GateNLP's JSON, and which fields of each record are features."""

import msgspec

from verbale.core.records import Document, Event, Mention, Section, Span
from verbale.interchange.gate.features import OURS, Codec, Features
from verbale.interchange.offsets import OffsetType


class GateAnnotation(msgspec.Struct):
    """A typed range with free features. Its id is unique in its set."""

    type: str
    start: int
    end: int
    id: int
    features: Features = {}


class GateSet(msgspec.Struct):
    """`next_annid` is the id for the next annotation that is added."""

    name: str | None = ""
    annotations: list[GateAnnotation] = []
    next_annid: int | None = None


class GateDocument(msgspec.Struct):
    """A GateNLP document (bdocjs). `offset_type` is `p` for code points and `j` for UTF-16 units."""

    text: str
    name: str | None = ""
    features: Features = {}
    annotation_sets: dict[str, GateSet] = {}
    offset_type: OffsetType | None = "p"


_RANGE = ("text", "start", "end")
SPAN = Codec(Span, _RANGE)
CODECS = {
    "mention": Codec(Mention, (*_RANGE, "type", "id")),
    "section": Codec(Section, (*_RANGE, "type", "id")),
    "event": Codec(Event, ("type", "id", "roles", "evidence", "trigger", "passages")),
}
DOCUMENT = Codec(Document, ("id", "text", "mentions", "events", "sections", "sets"), OURS)
