"""How two states of a document's labels differ, leaving aside ids, scores and links."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

import msgspec

from verbale.core.records import ROLE
from verbale.core.text import fold
from verbale.store.layers import annotations_of
from verbale.store.subjects import State

Tally = tuple[int, int, int]
"""The values suggested, those of them that were kept, and those added."""


def say_the_same(one: State, other: State) -> bool:
    """Down to which spans form a filler, and which fillers an event."""
    return Counter(_statements(one)) == Counter(_statements(other))


def tallies(suggested: State, reviewed: State) -> dict[str, Tally]:
    """By field: an entity type, or `event.name` for a role or a value."""
    before, after = _values(suggested), _values(reviewed)
    return {
        field: (len(before[field]), len(before[field] & after[field]), len(after[field] - before[field]))
        for field in sorted(before.keys() | after.keys())
    }


def _statements(state: State) -> Iterator[Hashable]:
    for kind, item in _own(state):
        if kind == "mention":
            yield item["type"], item["start"], item["end"]
        else:
            fillers = [(role, _strings(filler)) for role, own in item.get("roles", {}).items() for filler in own]
            yield item["type"], item.get("modality"), frozenset(Counter(fillers).items()), frozenset(_typed(item))


def _values(state: State) -> dict[str, set[Hashable]]:
    """A mention is a place. A role's value is a string, at whichever of its occurrences."""
    values: dict[str, set[Hashable]] = defaultdict(set)
    for kind, item in _own(state):
        if kind == "mention":
            values[item["type"]].add((item["start"], item["end"]))
            continue
        for role, fillers in item.get("roles", {}).items():
            for filler in fillers:
                values[f"{item['type']}.{role}"] |= _strings(filler)
        for name, value in _typed(item):
            values[f"{item['type']}.{name}"].add(value)
    return values


def _own(state: State) -> list[tuple[str, State]]:
    return [(kind, item) for kind, item in annotations_of(state) if kind != "section" and not carries_link(item)]


def carries_link(item: State) -> bool:
    """Whether it is a mention that linking made for a role's filler."""
    return ROLE in item.get("meta", ())


def _strings(filler: list[State]) -> frozenset[str]:
    return frozenset(fold(span["text"]) for span in filler)


def _typed(event: State) -> Iterator[tuple[str, bytes]]:
    for name, value in event.get("values", {}).items():
        for each in value if isinstance(value, list) else [value]:
            yield name, msgspec.json.encode(each, order="sorted")
