"""Roles that share values, as a shop that was robbed is both the victim and the place."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations

from verbale.committee.vote import Motion
from verbale.core.labels import labels_of, value_text
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.text import fold

_SIGHTINGS = 2


class Overlaps:
    """The pairs of roles that have a value in common in a few examples, and in a quarter of those that fill both."""

    def __init__(self, examples: Iterable[Document], schema: Schema) -> None:
        labels, filled, shared = schema.labels(), Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for example in examples:
            strings = {
                heading: {fold(value_text(value)) for filler in fillers for value in filler}
                for heading, fillers in labels_of(example, schema).items()
                if fillers and labels[heading].event
            }
            for ours, theirs in permutations(strings, 2):
                filled[ours, theirs] += 1
                shared[ours, theirs] += bool(strings[ours] & strings[theirs])
        self._pairs = [pair for pair, count in shared.items() if count >= max(_SIGHTINGS, filled[pair] / 4)]

    def seconded(self, heading: str, proposed: Mapping[str, list[Motion]]) -> set[str]:
        """The folded strings that a majority gives under a role which shares values with this one."""
        others = (motion for ours, theirs in self._pairs if ours == heading for motion in proposed.get(theirs, ()))
        return {fold(motion.span.text) for motion in others if (motion.span.score or 0) > 0.5}
