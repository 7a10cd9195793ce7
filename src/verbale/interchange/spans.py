"""What the span-based tools share: relations as events, and a document's labels as plain typed spans."""

from collections.abc import Iterator
from typing import Any

from verbale.core.records import Document, Event, Mention, Span
from verbale.core.schema import Schema
from verbale.core.text import Finder

_ENDS = (["from", "to"], ["Arg1", "Arg2"])


def mention(span: Span, type: str, id: str | None = None, **fields: Any) -> Mention:
    return Mention(span.text, span.start, span.end, type=type, id=id, **fields)


def relation(type: str, source: Span, target: Span, id: str | None, meta: dict[str, Any]) -> Event:
    roles = {role: [[Span(end.text, end.start, end.end)]] for role, end in {"from": source, "to": target}.items()}
    return Event(type, id, roles, meta=meta)


def relation_ends(event: Event) -> tuple[Span, Span] | None:
    """Where an event that is only a relation starts and ends."""
    if sorted(event.roles) not in _ENDS or not all(len(role) == 1 and role[0] for role in event.roles.values()):
        return None
    source, target = (event.roles[role][0][0] for role in sorted(event.roles))
    return source, target


class Flattener:
    """Gives the main set as typed spans: mentions, then triggers and roles, each once."""

    def __init__(self, schema: Schema | None) -> None:
        labels = schema.labels() if schema else {}
        self._headings = {(label.event, label.name): heading for heading, label in labels.items()}

    def label(self, event: Event, role: str) -> str:
        return self._headings.get((event.type, role), role)

    def spans(self, document: Document) -> list[Mention]:
        unique: dict[tuple[int, int, str], Mention] = {}
        for span, type in self._labelled(document):
            if span.text:
                unique.setdefault((span.start, span.end, type), mention(span, type))
        return list(unique.values())

    def _labelled(self, document: Document) -> Iterator[tuple[Span, str]]:
        yield from ((found, found.type) for found in document.mentions or [])
        for event in document.events or []:
            if event.trigger:
                yield event.trigger, event.type
            for role, fillers in {} if relation_ends(event) else event.roles.items():
                yield from ((span, self.label(event, role)) for filler in fillers for span in filler)
        if document.annotation and not (document.mentions or document.events):
            finder = Finder(document.text)
            for name, items in document.annotation.items():
                strings = (string for item in items for string in ([item] if isinstance(item, str) else item))
                yield from ((document.span(*at), name) for string in strings for at in finder.find(string))
