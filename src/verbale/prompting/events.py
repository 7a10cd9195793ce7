"""A reply that lists events, in whatever shape, as an account of each."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from verbale.core.labels import event_type, has_many_events
from verbale.core.records import Reject
from verbale.core.schema import Schema
from verbale.grounding import Account
from verbale.models.llm import TooLong
from verbale.prompting.loose_json import Fields, Value, read_values
from verbale.prompting.prompts import EVENTS, QUOTE, TYPE
from verbale.prompting.repair import UNKNOWN, Answer, ReplyReader, check_size, fillers_in, plain, strings_in

_TYPES = set(map(plain, (TYPE, "type", "event", "incident_type", "tipo", "evento", "tipo_evento")))
_QUOTES = set(map(plain, (QUOTE, "quote", "passage", "passages", "sentence", "trigger", "citazione")))
_WRAPPERS = {"roles", "arguments", "ruoli"}
_OFFSETS = {"start", "end", "score"}

_LAST_LIST = re.compile(rf'(?:}}|"{EVENTS}"\s*:\s*\[)\s*\]\Z')  # the brace after it may be missing

_Pairs = list[tuple[str, Value]]


def reader_of(schema: Schema) -> ReplyReader:
    return EventsReader(schema) if has_many_events(schema) else ReplyReader(schema)


class EventsReader(ReplyReader):
    """An event is an object with a type, or with roles. It may stand in a list, or under the name of its type."""

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema)
        self._schema = schema
        self._roles = {plain(label.name) for label in self._labels.values() if label.event}
        self._entities = {plain(label.name): h for h, label in self._labels.items() if not label.event}

    def __call__(self, text: str) -> Answer:
        check_size(text)
        answer, values = Answer(), list(read_values(text + "}" if _LAST_LIST.search(text.rstrip()[-100:]) else text))
        if None in values:
            raise TooLong("the reply is cut off")
        if not sum(self._read(value, None, answer) for value in values if value):
            return self._one_of_each(super().__call__(text))
        try:
            json.loads(text)
        except (ValueError, RecursionError):
            answer.repairs.add("syntax")
        return answer

    def _read(self, value: Value, kind: str | None, answer: Answer) -> bool:
        """Whether anything in the value was understood. `kind` is the type under whose name it stands."""
        if not isinstance(value, Fields):
            return not isinstance(value, str) and sum(self._read(item, kind, answer) for item in value) > 0
        pairs, understood = list(_unwrapped(value)), False
        for name, inner in list(pairs):
            if (key := plain(name)) in self._entities and (key not in self._roles or value.has(EVENTS)):
                heading = self._entities[key]
                answer.strings.setdefault(heading, []).extend(fillers_in(inner, self._labels[heading], answer.repairs))
            elif (
                isinstance(inner, str)
                or key in self._roles
                or key in self._headings
                or key in _QUOTES
                or not (key == EVENTS or event_type(name, self._schema))
            ):
                continue
            else:
                self._read(inner, event_type(name, self._schema) or kind, answer)
            understood = True
            pairs.remove((name, inner))
        typed = [pair for pair in pairs if plain(pair[0]) in _TYPES - self._roles and isinstance(pair[1], str)]
        if typed or any(plain(name) in self._roles for name, _ in pairs):
            self._event(str(typed[0][1]) if typed else kind, [pair for pair in pairs if pair not in typed], answer)
            return True
        return sum(self._read(inner, kind, answer) for _, inner in pairs) + understood > 0

    def _event(self, written: str | None, pairs: _Pairs, answer: Answer) -> None:
        quotes = [pair for pair in pairs if plain(pair[0]) in _QUOTES - self._roles]
        given = [(name, value) for name, value in pairs if (name, value) not in quotes and any(_strings(value))]
        fitting = [kind for kind in self._schema.events if all(self._heading(kind, name) for name, _ in given)]
        only = [*self._schema.events] if len(self._schema.events) == 1 else fitting
        kind = event_type(written, self._schema) if written else only[0] if len(only) == 1 else None
        strings: dict[str, list[list[str]]] = {}
        for name, value in given:
            if kind and (heading := self._heading(kind, name)):
                strings.setdefault(heading, []).extend(fillers_in(value, self._labels[heading], answer.repairs))
            else:
                answer.repairs.add("keys")
                reason = UNKNOWN if kind else "in an event of no type that the schema has"
                answer.rejects += [Reject(name, string, reason) for string in _strings(value)]
        quoted = [string for _, value in quotes for string in _strings(value)]
        if kind and (strings or quoted or written):
            answer.events.append(Account(kind, strings, quoted))

    def _heading(self, kind: str, name: str) -> str | None:
        heading = self._headings.get(plain(f"{kind}.{name}")) or self._headings.get(plain(name))
        return heading if heading and self._labels[heading].event == kind else None

    def _one_of_each(self, answer: Answer) -> Answer:
        """A reply that names no events has all its values under their headings."""
        by_type: dict[str | None, dict[str, list[list[str]]]] = {None: {}}
        for heading, fillers in answer.strings.items():
            by_type.setdefault(self._labels[heading].event, {})[heading] = fillers
        events = [Account(kind, strings) for kind, strings in by_type.items() if kind and any(strings.values())]
        return replace(answer, strings=by_type[None], events=events)


def _unwrapped(fields: Fields) -> Iterator[tuple[str, Value]]:
    for name, value in fields.pairs():
        if isinstance(value, Fields) and plain(name) in _WRAPPERS:
            yield from _unwrapped(value)
        else:
            yield name, _without_offsets(value)


def _without_offsets(value: Value) -> Value:
    """A span, as the record format writes it, stands for its text."""
    if isinstance(value, Fields):
        own = dict(value.pairs())
        return own["text"] if "text" in own and own.keys() - {"text"} <= _OFFSETS else value
    return value if isinstance(value, str) else list(map(_without_offsets, value))


def _strings(value: Value) -> Iterator[str]:
    return strings_in(value, set())
