"""doccano's JSON Lines for sequence labelling, with and without relations. doccano counts UTF-16 units."""

import re
from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Mention, Span
from verbale.core.text import is_boundary
from verbale.interchange.offsets import Counting, OffsetType
from verbale.interchange.spans import Flattener, mention, relation, relation_ends

Item = dict[str, Any]

SPAN_FIELDS = ("entities", "label", "labels", "annotations")
_WHOLE = re.compile(r"-?\d+(\.0)? -?\d+(\.0)?")
_CUT_WORDS = "Most of its spans cut a word in two. Check that this is the very text that was annotated."
_EITHER_WAY = "Its offsets fit both UTF-16 units and code points; they were read as UTF-16 units, as doccano counts."


class _Entity(msgspec.Struct):
    start_offset: int
    end_offset: int
    label: str | int
    id: int | str | None = None


class _Relation(msgspec.Struct):
    from_id: int | str
    to_id: int | str
    type: str | int
    id: int | str | None = None


def span_field(item: Item) -> str | None:
    """The field in which the object has doccano's spans, if it has any."""
    for name in SPAN_FIELDS:
        match item.get(name):
            case [[start, end, str()], *_] if _WHOLE.fullmatch(f"{start} {end}"):
                return name
            case [{"start_offset": _, "end_offset": _, "label": _}, *_]:
                return name
    return None


def to_record(item: Item, text: str, field: str) -> Item:
    """The object with `mentions` in place of the spans in `field`, and `events` in place of its relations."""
    rest = {name: value for name, value in item.items() if name != field and (name, value) != ("Comments", [])}
    names = _Entity.__struct_fields__
    given = [dict(zip(names, one, strict=False)) if isinstance(one, list) else one for one in item[field]]
    entities = _parsed(given, _Entity, field)
    spans, unsure = _spans(text, entities)
    mentions = [
        mention(span, str(entity.label), None if entity.id is None else str(entity.id), meta=_extras(one, _Entity))
        for span, entity, one in zip(spans, entities, given, strict=True)
    ]
    if field == "entities" and isinstance(rest.get("relations"), list):
        rest["events"] = _relations(rest.pop("relations"), {one.id: one for one in mentions})
    cut = sum(not (is_boundary(text, span.start) and is_boundary(text, span.end)) for span in spans)
    warnings = [_EITHER_WAY] * unsure + [_CUT_WORDS] * (2 * cut > len(spans))
    return rest | {"mentions": mentions} | ({"warnings": warnings} if warnings else {})


def _parsed(given: list[Any], kind: Any, field: str) -> list[Any]:
    try:
        return msgspec.convert(given, list[kind], strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"`{field}` is not in doccano's format: {error}. Correct it.") from None


def _extras(given: Item, kind: type[msgspec.Struct]) -> Item:
    return {name: value for name, value in given.items() if name not in kind.__struct_fields__}


def _spans(text: str, entities: list[_Entity]) -> tuple[list[Span], bool]:
    """Scripts write this format in code points, and nothing is quoted; so word boundaries tell the two apart."""
    readings: list[list[Span]] = []
    for counting in Counting.of(text, "j"), Counting.of(text, "p"):
        spans = [span for one in entities if (span := counting.span(one.start_offset, one.end_offset)) and span.text]
        if len(spans) == len(entities) and spans not in readings:
            readings.append(spans)
    if not readings:
        wrong = next(one for one in entities if not 0 <= one.start_offset < one.end_offset <= len(text))
        place = f"from {wrong.start_offset} to {wrong.end_offset}"
        raise InputError(f"the span {place} is empty or outside the text's {len(text)} characters. Correct it.")
    if len(readings) == 1:
        return readings[0], False
    units, points = (sum(_neatness(text, span) for span in spans) for spans in readings)
    return readings[points > units], points == units


def _neatness(text: str, span: Span) -> int:
    return is_boundary(text, span.start) + is_boundary(text, span.end) + (span.text == span.text.strip())


def _relations(given: list[Any], mentions: dict[str | None, Mention]) -> list[Event]:
    events = []
    for link, one in zip(_parsed(given, _Relation, "relations"), given, strict=True):
        source, target = mentions.get(str(link.from_id)), mentions.get(str(link.to_id))
        if not source or not target:
            missing = link.to_id if source else link.from_id
            raise InputError(f"the relation `{link.type}` names the entity {missing}, which is not there. Remove it.")
        id = None if link.id is None else f"R{link.id}"  # doccano numbers relations and entities apart
        events.append(relation(str(link.type), source, target, id, _extras(one, _Relation)))
    return events


def from_document(document: Document, flattener: Flattener, offsets: OffsetType, *, relations: bool) -> Item:
    """With `relations`, an event's trigger points at its roles, and an event that is a relation is one again."""
    counting, spans = Counting.of(document.text, offsets), flattener.spans(document)
    item: Item = {"id": document.id, "text": document.text} | ({"meta": document.meta} if document.meta else {})
    if not relations:
        return item | {"label": [[*counting.range(span), span.type] for span in spans]}
    entities = [_Entity(*counting.range(span), span.type, number) for number, span in enumerate(spans)]
    typed = {(span.start, span.end, span.type): number for number, span in enumerate(spans)}
    placed = {(start, end): number for (start, end, _), number in reversed(typed.items())}

    def entity(span: Span, type: str) -> int:
        if (span.start, span.end) not in placed:
            placed[span.start, span.end] = len(entities)
            entities.append(_Entity(*counting.range(span), type, len(entities)))
        return typed.get((span.start, span.end, type), placed[span.start, span.end])

    links = []
    for event in document.events or []:
        if ends := relation_ends(event):
            links.append((entity(ends[0], "from"), entity(ends[1], "to"), event.type))
        elif event.trigger:
            trigger = entity(event.trigger, event.type)
            for role, fillers in event.roles.items():
                links += [(trigger, entity(s, flattener.label(event, role)), role) for spans in fillers for s in spans]
    return item | {"entities": entities, "relations": [_Relation(*link, id) for id, link in enumerate(links)]}
