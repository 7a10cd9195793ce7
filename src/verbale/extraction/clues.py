"""What the small models that put events together look at. Training fits a weight for each of these names."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from verbale.core.passages import Layout
from verbale.core.schema import Label
from verbale.core.text import fold
from verbale.core.words import words_of
from verbale.extraction.grouping import NEIGHBOURS
from verbale.extraction.scanner import Candidate

Clues = dict[str, float]

_SILENT = -8.0  # the cue of a sentence that has no tokens
_NEARBY = 20  # sentences either side that stand for "the document", so that a long text is judged part by part


class Item(NamedTuple):
    """One occurrence of a role's value."""

    start: int
    end: int
    label: Label


def weigh(clues: Clues, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in clues.items())


class Cues:
    """For each event type and sentence, the log of the chance that the sentence tells of such an event."""

    def __init__(self, layout: Layout, candidates: Iterable[Candidate], outputs: Mapping[str, int]) -> None:
        self.layout, names = layout, {label: name for name, label in outputs.items()}
        self.own = {name: [_SILENT] * len(layout.sentences) for name in outputs}
        for odds, label, start, end in candidates:
            for number in layout.touched((start, end)) if label in names else ():
                self.own[names[label]][number] = max(self.own[names[label]][number], -math.log1p(math.exp(-odds)))

    def of_value(self, kind: str, role: str, odds: float, occurrence: Candidate) -> Clues:
        """Whether an occurrence fills a role in an event of this type. `odds` are those of its string."""
        number = self.layout.sentence(occurrence[2:])
        clues = {"odds": odds, "occurrence": occurrence.odds - odds, f"role={role}": 1.0, f"odds&{role}": odds / 4}
        return self.of_sentence(kind, number) | clues | {f"{kind}.{role}": 1.0}

    def of_sentence(self, kind: str, number: int) -> Clues:
        """Whether an event of this type is told of here."""
        here = {name: own[number] for name, own in self.own.items()}
        around = {name: own[max(0, number - _NEARBY) : number + _NEARBY + 1] for name, own in self.own.items()}
        peak = {name: max(own) for name, own in around.items()}
        return {
            "bias": 1.0,
            f"type={kind}": 1.0,
            "here": here[kind],
            "here, behind": here[kind] - max(here.values()),
            "peak": peak[kind],
            "peak, behind": peak[kind] - max(peak.values()),
            "peak, as a chance": math.exp(peak[kind]) - 1,
            "around": sum(around[kind]) / len(around[kind]) + 1,
        }

    def peak(self, kind: str) -> int:
        return max(range(len(self.layout.sentences)), key=self.own[kind].__getitem__)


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
            if first.label.name == second.label.name:
                shared = not set(strings[left].split()).isdisjoint(strings[right].split())
                kind = "repeat" if strings[left] == strings[right] else "akin" if shared else "rival"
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
