"""A GATE annotation set as a layer."""

from typing import Any, Literal

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Event, Layer, Mention, Section, Span
from verbale.interchange.gate.features import OURS, Features, take
from verbale.interchange.gate.shapes import CODECS, SPAN, GateAnnotation
from verbale.interchange.offsets import Counting

_Kind = Literal["mention", "section", "event", "role", "evidence", "trigger", "passage"]
_LAST = 2**64  # where fillers that give no number go


class SetReader:
    """Builds the layer of one set. `warnings` lists the features that have no place in it."""

    def __init__(self, name: str, counting: Counting) -> None:
        self.warnings: list[str] = []
        self._where, self._counting = f"the set `{name}`" if name else "the default set", counting
        size = len(counting.text)
        self._end, self._short_end = counting.offset(size), counting.offset(size - 1) + 1
        self._layer = Layer()
        self._events: dict[int, Event] = {}
        self._fillers: dict[tuple[int, str], dict[int, list[Span]]] = {}
        self._numbers: set[int] = set()
        self._ids: set[tuple[str, str]] = set()

    def read(self, annotations: list[GateAnnotation]) -> Layer:
        for annotation in sorted(annotations, key=lambda annotation: f"{OURS}event" in annotation.features):
            try:
                self._add(annotation, dict(annotation.features))
            except InputError as error:
                raise InputError(f"Annotation {annotation.id} of {self._where}: {error}") from None
        for (number, role), fillers in self._fillers.items():
            self._events[number].roles[role] = [fillers[position] for position in sorted(fillers)]
        return self._layer

    def _add(self, annotation: GateAnnotation, features: Features) -> None:
        if annotation.id in self._numbers:
            raise InputError("another annotation has the same id.")
        self._numbers.add(annotation.id)
        if not (span := self._span(annotation)):
            raise InputError(
                f"the range from {annotation.start} to {annotation.end} is reversed, leaves the text or cuts a "
                "character in two. Check `offset_type`: `p` counts code points, and `j` UTF-16 units."
            )
        kind = take(features, "kind", _Kind, "role" if f"{OURS}event" in features else "mention")
        if kind not in CODECS:
            return self._add_part(kind, annotation, span, features)
        id = take(features, "id", str | None, str(annotation.id))
        if (kind, id) in self._ids:  # a new annotation, with features copied from an old one
            id = str(annotation.id)
        if id is not None:
            self._ids.add((kind, id))
        outline = self._take_outline(annotation.id, features) if kind == "event" else {}
        fields, meta = CODECS[kind].fields(features)
        fields |= {"type": annotation.type, "id": id, "meta": meta}
        if kind == "event":
            self._layer.events.append(self._events.setdefault(annotation.id, Event(**fields, **outline)))
        elif kind == "section":
            self._layer.sections.append(Section(span.text, span.start, span.end, **fields))
        else:
            self._layer.mentions.append(Mention(span.text, span.start, span.end, **fields))

    def _span(self, annotation: GateAnnotation) -> Span | None:
        """GateNLP 1.0 puts the end of a text that closes with an emoji one UTF-16 unit short, inside that emoji."""
        offsets = (self._end if at == self._short_end else at for at in (annotation.start, annotation.end))
        return self._counting.span(*offsets)

    def _take_outline(self, number: int, features: Features) -> dict[str, Any]:
        for role, position in take(features, "empty_fillers", list[tuple[str, int]], []):
            self._fillers.setdefault((number, role), {})[position] = []
        return {field: {name: [] for name in take(features, field, list[str], [])} for field in ("roles", "evidence")}

    def _add_part(self, kind: str, annotation: GateAnnotation, span: Span, features: Features) -> None:
        number, position = take(features, "event", int), take(features, "filler", int)
        if (event := self._events.get(number)) is None:
            raise InputError(f"its feature `{OURS}event` must be the id of an event's annotation in the same set.")
        if not span.text:
            raise InputError("a span of an event cannot be empty.")
        fields, stray = SPAN.fields(features)
        span = msgspec.structs.replace(span, **fields)
        if stray:
            self.warnings.append(
                f"Annotation {annotation.id} of {self._where} is a span of an event, which has no metadata; "
                f"its features were not kept: {stray!r:.200}."
            )
        if kind == "role":
            fillers = self._fillers.setdefault((number, annotation.type), {})
            fillers.setdefault(_LAST + len(fillers) if position is None else position, []).append(span)
        elif kind == "evidence":
            event.evidence.setdefault(annotation.type, []).append(span)
        elif kind == "passage":
            event.passages.append(span)
        elif event.trigger:
            raise InputError("its event already has a trigger.")
        else:
            event.trigger = span
