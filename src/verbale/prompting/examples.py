"""Which examples a prompt shows."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from verbale.core.labels import Labels, events_of, has_many_events, labels_of
from verbale.core.passages import add_passages, sentences, touched
from verbale.core.records import Document, Span
from verbale.core.schema import Schema
from verbale.grounding import Account, ground_typed
from verbale.models.embedder import Embedder, Vectors
from verbale.prompting.chunks import chunks
from verbale.prompting.prompts import Shot

Picker = Callable[[str], list[Shot]]
"""The examples to show with a text. An example is never shown with its own text."""

_MAX_CHARACTERS = 3_000
_RELEVANCE = 0.7  # against diversity, in maximal marginal relevance (Carbonell and Goldstein, 1998)


def shot_of(example: Document, schema: Schema) -> Shot:
    """Only values that are in the text are shown. Of a long example, only the part that has the most of them is."""
    grounded = ground_typed(example, schema)
    labels = labels_of(grounded, schema)
    told = events_of(add_passages(grounded), schema) if has_many_events(schema) else []

    def part(start: int, end: int) -> Shot:
        def inside(filler: Sequence[Span | str]) -> list[str]:
            return [s.text for s in filler if isinstance(s, Span) and start <= s.start and s.end <= end]

        def strings(found: Labels) -> dict[str, list[list[str]]]:
            return {heading: list(filter(None, map(inside, fillers))) for heading, fillers in found.items()}

        events, ranges = [], sentences(example.text) if told else []
        for event, own in told:
            numbers = (n for at in event.passages for n in touched(ranges, max(at.start, start), min(at.end, end)))
            quotes = [example.text[slice(*ranges[n])] for n in numbers if start <= ranges[n][0] < ranges[n][1] <= end]
            events += [Account(event.type, strings(own), quotes[:1])] if quotes or any(strings(own).values()) else []
        return Shot(example.text[start:end], strings(labels), events)

    parts = (part(*at) for at in chunks(example.text, _MAX_CHARACTERS, 0))
    return max(parts, key=lambda shot: sum(map(len, shot.strings.values())))


def varied(shots: Sequence[Shot], count: int, run: int = 0) -> Picker:
    """The same examples for every text: those that between them show the most labels. Each run gets the next few."""
    left, order = list(range(len(shots))), list[int]()
    shown: Counter[str] = Counter()
    while left and len(order) < count * (run + 1) + 1:
        if len(order) % max(count, 1) == 0:
            shown.clear()
        order.append(max(left, key=lambda at: sum(0.25 ** shown[name] for name in _filled(shots[at]))))
        left.remove(order[-1])
        shown.update(_filled(shots[order[-1]]))
    first = count * run % max(len(order), 1) if len(shots) > count else run % max(len(order), 1)
    ranked = [shots[at] for at in (order[first:] + order[:first] if len(shots) > count or run else sorted(order))]
    return lambda text: [shot for shot in ranked if shot.text not in text][:count]


class Similar:
    """For each text, examples that are like it and unlike each other, the most like it last."""

    def __init__(self, shots: Sequence[Shot], count: int, embedder: Callable[[], Embedder], run: int = 0) -> None:
        self._shots, self._count, self._embedder, self._run = shots, count, embedder, run

    def __call__(self, text: str) -> list[Shot]:
        left = [at for at, shot in enumerate(self._shots) if shot.text not in text]
        if not (left and self._count):
            return []
        likeness = self._vectors @ self._embedder()([text[:_MAX_CHARACTERS]])[0]
        overlap, chosen = np.zeros_like(likeness), list[int]()
        while left and len(chosen) < self._count + self._run:
            chosen.append(left.pop(int((_RELEVANCE * likeness - (1 - _RELEVANCE) * overlap)[left].argmax())))
            overlap = np.maximum(overlap, self._vectors @ self._vectors[chosen[-1]])
        return [self._shots[at] for at in reversed(chosen[-self._count :])]

    @cached_property
    def _vectors(self) -> Vectors:
        return self._embedder()([shot.text for shot in self._shots])


def _filled(shot: Shot) -> list[str]:
    return [heading for heading, fillers in shot.strings.items() if fillers]
