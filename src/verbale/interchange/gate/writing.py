"""A layer as a GATE annotation set.

An event is one annotation, and each of its spans another, whose feature `verbale.event` holds the first one's id.
"""

import re
from collections.abc import Iterator
from itertools import count

from verbale.core.records import Event, Layer, Mention, Section, Span
from verbale.interchange.gate.features import OURS, Features
from verbale.interchange.gate.shapes import CODECS, SPAN, GateAnnotation, GateSet
from verbale.interchange.offsets import Counting

_GATE_ID = re.compile("0|[1-9][0-9]{0,8}")  # GATE's ids are Java's 32-bit integers


def to_set(name: str, layer: Layer, counting: Counting) -> GateSet:
    """An id that is a number is the annotation's id too. The others get the lowest free ones, which adding keeps."""
    wholes: list[Mention | Section | Event] = [*layer.mentions, *layer.sections, *layer.events]
    owners = {int(whole.id): whole for whole in reversed(wholes) if whole.id and _GATE_ID.fullmatch(whole.id)}
    own = {id(whole): number for number, whole in owners.items()}
    free = (number for number in count() if number not in owners)
    annotations = []
    for whole in wholes:
        kind = type(whole).__name__.lower()
        features = CODECS[kind].features(whole) | ({} if kind == "mention" else {f"{OURS}kind": kind})
        if (number := own.pop(id(whole), None)) is None:
            number, features[f"{OURS}id"] = next(free), whole.id
        if isinstance(whole, Event):
            parts = list(_parts(whole, number, counting, free))
            start, end = min((p.start for p in parts), default=0), max((p.end for p in parts), default=0)
            annotations += [GateAnnotation(whole.type, start, end, number, features | _outline(whole)), *parts]
        else:
            annotations.append(GateAnnotation(whole.type, *counting.range(whole), number, features))
    return GateSet(name, annotations, max((annotation.id for annotation in annotations), default=-1) + 1)


def _parts(event: Event, number: int, counting: Counting, free: Iterator[int]) -> Iterator[GateAnnotation]:
    def part(kind: str, type: str, span: Span, place: Features) -> GateAnnotation:
        features = {f"{OURS}kind": kind, f"{OURS}event": number} | place | SPAN.features(span)
        return GateAnnotation(type, *counting.range(span), next(free), features)

    if event.trigger:
        yield part("trigger", "Trigger", event.trigger, {})
    for role, fillers in event.roles.items():
        yield from (part("role", role, s, {f"{OURS}filler": n}) for n, filler in enumerate(fillers) for s in filler)
    yield from (part("evidence", name, span, {}) for name, spans in event.evidence.items() for span in spans)
    yield from (part("passage", "Passage", span, {}) for span in event.passages)


def _outline(event: Event) -> Features:
    """What its spans cannot show: the order of its roles, and whatever is empty."""
    hollow = [[role, n] for role, fillers in event.roles.items() for n, filler in enumerate(fillers) if not filler]
    outline = {"roles": list(event.roles), "evidence": list(event.evidence), "empty_fillers": hollow}
    return {OURS + name: value for name, value in outline.items() if value}
