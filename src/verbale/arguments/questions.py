"""Which events a report asks about: their types, defined roles and triggers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Span
from verbale.core.schema import EventType, Role, Schema
from verbale.core.text import Finder

_TYPE_FIELDS = ("event_type", "frame", "type")


class Question(NamedTuple):
    """One event of a report. `kind` has its roles, and none where nothing defines them."""

    report: Document
    event: Event
    kind: EventType

    @property
    def trigger(self) -> Span | None:
        return self.event.trigger


def questions_of(report: Document, schema: Schema | None, known: Mapping[str, EventType] = {}) -> list[Question]:
    """One for each of the report's `events` or, with none, for the type and trigger among its other fields.

    Roles are defined by the schema, or else by the record, or else by the `known` types.
    """
    given = schema.events if schema else {}
    named = next((str(report.meta[field]) for field in _TYPE_FIELDS if report.meta.get(field)), None)
    only = next(iter(types)) if len(types := given or known) == 1 else None
    events = report.events or [Event(named or only or "")]
    if len(events) == 1 and not events[0].trigger:
        events = [replace(events[0], trigger=_trigger(report))]
    own = _own_type(report.meta)
    questions = []
    for event in events:
        kind = given.get(event.type) or (own if named in (None, event.type) else None) or known.get(event.type)
        listed = {} if schema else dict.fromkeys(event.roles, Role())
        questions.append(Question(report, event, kind or EventType(listed)))
    return questions


def require_roles(question: Question) -> Question:
    if question.kind.roles:
        return question
    if not question.event.type:
        raise InputError("it names no event type. Add an `event_type`, or give a --schema that has only one.")
    raise InputError(f"nothing defines the roles of `{question.event.type}`. Give a --schema that has this event type.")


def _own_type(meta: Mapping[str, Any]) -> EventType | None:
    if not (definitions := meta.get("role_definitions")):
        return None
    if not isinstance(definitions, dict):
        raise InputError('`role_definitions` must have the form {"ROLE": "its definition"}.')
    roles = {name: Role(str(definition or "")) for name, definition in definitions.items()}
    return EventType(roles, str(meta.get("frame_definition") or ""))


def _trigger(report: Document) -> Span | None:
    """A span, or a string, which then means its first occurrence."""
    if not (given := report.meta.get("trigger")):
        return None
    try:
        trigger = msgspec.convert(given, Span | str)
    except msgspec.ValidationError as error:
        raise InputError(f"`trigger` must be a string, or a span with `text`, `start` and `end`: {error}.") from None
    if isinstance(trigger, Span):
        if not 0 <= trigger.start < trigger.end or report.text[trigger.start : trigger.end] != trigger.text:
            raise InputError(f"the trigger {trigger.text[:80]!r} does not stand at {trigger.start} to {trigger.end}.")
        return report.span(trigger.start, trigger.end)
    if not (places := Finder(report.text).find(trigger)):
        raise InputError(f"the trigger {trigger[:80]!r} is not in the report.")
    return replace(report.span(*places[0]), ambiguous=len(places) > 1)
