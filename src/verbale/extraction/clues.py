"""What the small models that put events together look at. Training fits a weight for each of these names."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from verbale.core.passages import opens_paragraph, sentences, touched
from verbale.core.schema import Label
from verbale.core.text import Range, fold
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

    def __init__(self, text: str, candidates: Iterable[Candidate], outputs: Mapping[str, int]) -> None:
        self.sentences, names = sentences(text), {label: name for name, label in outputs.items()}
        self.own = {name: [_SILENT] * len(self.sentences) for name in outputs}
        for odds, label, start, end in candidates:
            for number in touched(self.sentences, start, end) if label in names else ():
                self.own[names[label]][number] = max(self.own[names[label]][number], -math.log1p(math.exp(-odds)))

    def of_value(self, kind: str, role: str, odds: float, occurrence: Candidate) -> Clues:
        """Whether an occurrence fills a role in an event of this type. `odds` are those of its string."""
        number = min(touched(self.sentences, occurrence.start, occurrence.end).start, len(self.sentences) - 1)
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
        return max(range(len(self.sentences)), key=self.own[kind].__getitem__)


class Layout:
    """How far apart two places of a text are."""

    def __init__(self, text: str) -> None:
        self._text, self._sentences = text, sentences(text)
        numbers = range(len(self._sentences))
        self._paragraphs = list(accumulate(opens_paragraph(text, self._sentences, number) for number in numbers))

    def pairs(self, items: Sequence[Item]) -> Iterator[tuple[int, int, Clues]]:
        """For nearby pairs of items in text order, what hints at whether they belong to one event."""
        numbers = [min(touched(self._sentences, *item[:2]).start, len(self._sentences) - 1) for item in items]
        strings = [fold(self._text[item.start : item.end]) for item in items]
        openings = {number: self._opening(self._sentences[number]) for number in set(numbers)}
        for right, second in enumerate(items):
            between: dict[str, int] = defaultdict(int)
            for left in reversed(range(max(0, right - NEIGHBOURS), right)):
                first, roles = items[left], sorted([items[left].label.name, second.label.name])
                gap = min((numbers[right] - numbers[left]).bit_length(), 4)
                breaks = min((self._paragraphs[numbers[right]] - self._paragraphs[numbers[left]]).bit_length(), 3)
                names = ["bias", f"sentences={gap}", f"paragraphs={breaks}", f"roles={roles}"]
                if first.label.name == second.label.name:
                    shared = not set(strings[left].split()).isdisjoint(strings[right].split())
                    kind = "repeat" if strings[left] == strings[right] else "akin" if shared else "rival"
                    names += [kind, f"{kind}&{second.label.name}&{gap > 0}"]
                    names += ["one too many"] if kind == "rival" and second.label.fillers == "one" else []
                if gap:
                    crossed = {openings[number] for number in numbers[left : right + 1] if number > numbers[left]}
                    names += [f"opening={opening}" for opening in crossed]
                    names += [f"apart&first={first.label.name}", f"apart&second={second.label.name}"]
                    names += ["role comes again"] if between[first.label.name] or between[second.label.name] else []
                between[first.label.name] += 1
                yield left, right, dict.fromkeys(names, 1.0)

    def _opening(self, at: Range) -> str:
        return " ".join(words_of(self._text[at[0] : min(at[1], at[0] + 40)])[:2])
