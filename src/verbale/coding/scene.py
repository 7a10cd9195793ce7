"""The text that an event's values are read from, and the clues that it holds."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from verbale.coding.gazetteer import Gazetteer
from verbale.coding.gazetteer.surroundings import Surroundings
from verbale.coding.keywords import keyword_pattern
from verbale.core.labels import event_type
from verbale.core.passages import passages_around, sentences, touched
from verbale.core.records import Detail, Document, Event, Span
from verbale.core.schema import EventType, Schema, Variable
from verbale.core.text import Range
from verbale.core.words import WORD, is_stop_word, plain
from verbale.normalising import Values

Features = dict[str, float]
"""By name. Those that stand for a word have `:` in theirs."""

Placed = TypeVar("Placed", bound=tuple[Any, ...])

_STEM, _BESIDE = 6, 60  # characters


@dataclass
class Clue:
    """A value that a place in the text suggests. Once it is chosen, it has the `weight` of all the signs for it."""

    value: Any
    detail: Detail
    evidence: list[Range]
    features: Features
    weight: float | None = None


class Story:
    """What is worked out once for a document, whatever its events. Only a model is `wordy`: it weighs every word."""

    def __init__(self, document: Document, gazetteer: Gazetteer, home: str | None = None, wordy: bool = True) -> None:
        self.wordy = wordy
        self.document, self.text, self.gazetteer, self._home = document, document.text, gazetteer, home
        self.place_signs: dict[Range, Features] = {}
        self.values = Values(document, past=True)

    @cached_property
    def places(self) -> Surroundings:
        return self.gazetteer.surroundings(self.text, self._home)


class Scene:
    """An event that shares its document with others is read only in its own passages, so that no value bleeds."""

    def __init__(self, story: Story, event: Event, kind: EventType, is_alone: bool = True) -> None:
        self.story, self.text, self.event, self.kind = story, story.text, event, kind
        self._passages = [(span.start, span.end) for span in event.passages]
        self.sentences = every = sentences(self.text)
        if not is_alone:
            spans = [(span.start, span.end) for span in event.spans()]
            own = self._passages or passages_around(self.text, [spans])[0]
            self.sentences = [
                (max(every[number][0], start), min(every[number][1], end))
                for start, end in sorted(own)
                for number in touched(every, start, end)
            ]
        self._hits: dict[tuple[str, ...], dict[int, list[Range]]] = {}
        self._stems: dict[int, list[str]] = {}

    def number_of(self, at: int) -> int | None:
        """Of the sentence at an offset, if it is one of the event's."""
        number = bisect_right(self.sentences, at, key=lambda sentence: sentence[1])
        return number if number < len(self.sentences) and self.sentences[number][0] <= at else None

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        reach = (self.sentences[0][0], self.sentences[-1][1]) if self.sentences else (0, 0)
        return (match for match in pattern.finditer(self.text, *reach) if self.number_of(match.start()) is not None)

    def own(self, items: Sequence[Placed]) -> Iterator[Placed]:
        """Of items that are in order and begin with their offset, those in the event's sentences."""
        for sentence in self.sentences:
            first, last = (bisect_left(items, at, key=lambda item: item[0]) for at in sentence)
            yield from items[first:last]

    def hits(self, keywords: Iterable[str]) -> dict[int, list[Range]]:
        """Where keywords stand, by the number of their sentence."""
        if (key := tuple(keywords)) not in self._hits:
            found = self._hits[key] = {}
            for match in self.matches(keyword_pattern(key)):
                found.setdefault(self.number_of(match.start()) or 0, []).append(match.span())
        return self._hits[key]

    def fillers(self, variable: Variable) -> list[list[Span]]:
        return self.event.roles.get(variable.role or "", [])

    def stems(self, number: int) -> list[str]:
        if number not in self._stems:
            self._stems[number] = [s for s in _stems(self.text[slice(*self.sentences[number])]) if not is_stop_word(s)]
        return self._stems[number]

    def features(self, start: int, end: int, variable: Variable) -> Features:
        """Where a clue stands, and among which words."""
        number = self.number_of(start) or 0
        (first, last), telling = self.sentences[number], self._telling
        signs = {
            "any": True,
            "in first sentence": number == 0,
            "in first telling sentence": number == min(telling, default=None),
            "in telling sentence": number in telling,
            "by keyword": number in self.hits(variable.keywords),
            "in role": any(s.start < end and start < s.end for filler in self.fillers(variable) for s in filler),
            "outside passages": bool(self._passages) and not touched(self._passages, start, end),
        }
        features = {name: 1.0 for name, holds in signs.items() if holds} | {"early": 1 / (1 + number / 3)}
        if not self.story.wordy:
            return features
        before = _stems(self.text[max(start - _BESIDE, first) : start], shapes=True)[-3:]
        after = _stems(self.text[end : min(end + _BESIDE, last)], shapes=True)[:3]
        features |= {f"near:{stem}": 0.5 for stem in before + after}
        features |= {f"before:{''.join(before[-1:])}": 1, f"after:{''.join(after[:1])}": 1}
        return features | {f"with:{stem}": len(self.stems(number)) ** -0.5 for stem in self.stems(number)}

    @cached_property
    def count_keywords(self) -> list[str]:
        return [
            word for variable in self.kind.values.values() if variable.type == "integer" for word in variable.keywords
        ]

    @cached_property
    def _telling(self) -> set[int]:
        """The sentences with a keyword of the event or of a count."""
        return {*self.hits(self.kind.keywords), *self.hits(self.count_keywords)}


def scenes_of(story: Story, events: list[Event], schema: Schema) -> list[Scene]:
    """Events of unlike types with no passages, as a schema of one event a document gives, share the whole text."""
    is_shared = len({event.type for event in events}) == len(events) and not any(event.passages for event in events)
    kinds = [schema.events.get(event_type(event.type, schema) or "", EventType()) for event in events]
    return [Scene(story, event, kind, is_shared or len(events) == 1) for event, kind in zip(events, kinds, strict=True)]


def _stems(text: str, shapes: bool = False) -> list[str]:
    """Names and numbers are left out, or give only their shape, so that a model keeps none."""
    stems = map(_stem, WORD.findall(text))
    return [stem for stem in stems if shapes or stem not in ("Name", "9")]


@lru_cache(maxsize=2**16)
def _stem(word: str) -> str:
    if not word.isalpha():
        return "9"
    return plain(word)[:_STEM] if word.islower() or is_stop_word(word.lower()) else "Name"
