"""Clues, for each of which training fits a weight; and those that say whether two values belong to one event."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from verbale.core.passages import Layout
from verbale.core.schema import Label
from verbale.core.text import fold
from verbale.core.words import words_of
from verbale.extraction.grouping import NEIGHBOURS

Clues = dict[str, float]


class Item(NamedTuple):
    """One occurrence of a role's value."""

    start: int
    end: int
    label: Label


def weigh(clues: Clues, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in clues.items())


def pair_clues(layout: Layout, items: Sequence[Item]) -> Iterator[tuple[int, int, Clues]]:
    """For nearby pairs of items in text order, what hints at whether they belong to one event."""
    numbers = [layout.sentence(item[:2]) for item in items]
    strings = [fold(layout.text[item.start : item.end]) for item in items]
    openings = {number: _opening(layout, number) for number in set(numbers)}
    for right, second in enumerate(items):
        between: set[str] = set()
        for left in reversed(range(max(0, right - NEIGHBOURS), right)):
            first, roles = items[left], sorted([items[left].label.name, second.label.name])
            breaks, gap = (size.bit_length() for size in layout.distance(numbers[left], numbers[right]))
            names = ["bias", f"sentences={min(gap, 4)}", f"paragraphs={min(breaks, 3)}", f"roles={'&'.join(roles)}"]
            if first.label.name == second.label.name and strings[left] != strings[right]:
                kind = "rival" if set(strings[left].split()).isdisjoint(strings[right].split()) else "akin"
                names += [kind, f"{kind}&{second.label.name}&{gap > 0}"]
                names += ["one too many"] if kind == "rival" and second.label.fillers == "one" else []
            if gap:
                names += [
                    f"opening={openings[number]}" for number in numbers[left : right + 1] if number > numbers[left]
                ]
                names += [f"apart&first={first.label.name}", f"apart&second={second.label.name}"]
                names += [] if between.isdisjoint(roles) else ["role comes again"]
            between.add(first.label.name)
            yield left, right, dict.fromkeys(names, 1.0)


def _opening(layout: Layout, number: int) -> str:
    start, end = layout.sentences[number]
    return " ".join(words_of(layout.text[start : min(end, start + 40)])[:2])
