"""Which event types a sentence tells of: by the network, and by two models of its words.

Those learn from far less training than the network does, and one of them sees much more text at once.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from verbale.core.passages import Layout
from verbale.core.words import words_of
from verbale.extraction.clues import Clues, weigh
from verbale.extraction.scanner import Candidate
from verbale.models.manifest import Lexicon

ANY = ""
"""In a lexicon, an event of whatever type."""

BIAS = ""
"""In a lexicon, the term that every text has."""

_PART = 40  # sentences
_STEM = 6  # letters
_SILENT = -8.0  # the cue of a sentence that has no tokens


def parts_of(layout: Layout) -> list[range]:
    """The numbers of the sentences, in even parts, so that a long text is judged part by part."""
    count = len(layout.sentences)
    size = math.ceil(count / math.ceil(count / _PART)) if count else 1
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def terms_of(layout: Layout) -> list[list[str]]:
    """For each sentence, the beginnings of its words."""
    return [[word[:_STEM] for word in words_of(layout.text[start:end])] for start, end in layout.sentences]


def tf_idf(sentences: Iterable[list[str]], rarity: Mapping[str, float]) -> Clues:
    counts = Counter(term for terms in sentences for term in terms if term in rarity)
    weights = {term: (1 + math.log(count)) * rarity[term] for term, count in counts.items()}
    length = math.hypot(*weights.values()) or 1
    return {term: weight / length for term, weight in weights.items()} | {BIAS: 1.0}


class Cues:
    """Each cue is the log of a chance. One that is `behind` says by how much another type beats this one."""

    def __init__(
        self, layout: Layout, candidates: Iterable[Candidate], outputs: Mapping[str, int], lexicon: Lexicon
    ) -> None:
        self.layout, names, terms = layout, {label: name for name, label in outputs.items()}, terms_of(layout)
        self._network = [dict.fromkeys(outputs, _SILENT) for _ in terms]
        for odds, label, start, end in candidates:
            for number in layout.touched((start, end)) if label in names else ():
                self._network[number][names[label]] = max(self._network[number][names[label]], _log_chance(odds))
        self._words = [_by_words(tf_idf([own], lexicon.rarity), lexicon.sentences, outputs) for own in terms]
        self._parts: list[dict[str, Clues]] = []
        for part in parts_of(layout):
            whole = _by_words(tf_idf(terms[part.start : part.stop], lexicon.rarity), lexicon.parts, [*outputs, ANY])
            peaks = {name: max(self._network[number][name] for number in part) for name in outputs}
            clues = {
                name: {
                    "peak": peak,
                    "peak, behind": peak - max(peaks.values()),
                    "peak, as a chance": math.exp(peak) - 1,
                    "words": whole[name],
                    "words, any type": whole[ANY],
                    "words, peak": max(self._words[number][name] for number in part),
                }
                for name, peak in peaks.items()
            }
            self._parts += [clues] * len(part)

    def of_value(self, kind: str, role: str, odds: float, best: float, occurrence: Candidate) -> Clues:
        """Whether an occurrence fills a role in an event of this type.

        `odds` are those of its string, and `best` those of the role's best.
        """
        clues = {"odds": odds, f"odds&{role}": odds / 4, f"role={role}": 1.0, f"{kind}.{role}": 1.0}
        clues |= {"odds, behind": odds - best, f"odds, behind&{role}": (odds - best) / 2}
        return self.of_sentence(kind, self.layout.sentence(occurrence[2:])) | clues

    def of_sentence(self, kind: str, number: int) -> Clues:
        """Whether an event of this type is told of here."""
        network, words = self._network[number], self._words[number]
        return self._parts[number][kind] | {
            "bias": 1.0,
            f"type={kind}": 1.0,
            "here": network[kind],
            "here, behind": network[kind] - max(network.values()),
            "words here": words[kind],
            "words here, behind": words[kind] - max(words.values()),
        }

    def peak(self, kind: str) -> int:
        """The sentence that most likely tells of such an event."""
        return max(range(len(self._words)), key=lambda number: self._network[number][kind] + self._words[number][kind])


def _by_words(terms: Clues, models: Mapping[str, Mapping[str, float]], names: Iterable[str]) -> dict[str, float]:
    return {name: _log_chance(weigh(terms, models[name])) for name in names}


def _log_chance(odds: float) -> float:
    return -math.log1p(math.exp(-max(odds, -30)))
