"""What a report says around its trigger, and how near the sentences of another text come to it."""

import math
import re
from collections import Counter
from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from verbale.arguments.questions import Question
from verbale.core.text import Range
from verbale.core.words import WORD, is_stop_word, plain

_STEM = 5
_REACH = 80  # characters from the trigger, over which a word's weight falls to about a third
# Short sentences join the next one, and endless ones are cut, at a space if there is one.
_SENTENCE = re.compile(r"(?=\S)(?:.{25,400}?(?:(?<=[.!?])(?=\s)|(?=\n))|.{1,400}\Z|.{1,300}(?=\s)|.{1,300})", re.DOTALL)


def sentences(text: str) -> list[Range]:
    return [match.span() for match in _SENTENCE.finditer(text)]


def terms(text: str) -> list[str]:
    return list(filter(None, map(_term, WORD.findall(text))))


def _term(word: str) -> str:
    """The start of a content word, which stands for all its forms; or a whole number."""
    key = plain(word)
    return "" if is_stop_word(key) else key if key.isdigit() else key[:_STEM]


class Topic:
    """`weights` has the report's terms, each by its nearness to the trigger. `names` has the names and numbers."""

    def __init__(self, question: Question) -> None:
        trigger = question.trigger
        self.trigger = set(terms(trigger.text)) if trigger else set()
        self.weights: dict[str, float] = {}
        self.names: set[str] = set()
        for word in WORD.finditer(question.report.text):
            if term := _term(word.group()):
                weight = math.exp(-abs(word.start() - trigger.start) / _REACH) if trigger else 1.0
                self.weights[term] = max(weight, self.weights.get(term, 0.0))
                if not word.group()[0].islower():
                    self.names.add(term)

    def weight(self, found: Set[str]) -> float:
        return math.fsum(self.weights.get(term, 0.0) for term in found)

    def relevance(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """For consecutive sentences, roughly the log-odds of holding a filler, with 0 for the best.

        Rare words of the report count, and so do such words next door, and a place near the top.
        """
        shared = [self.weights.keys() & terms(text) for text in texts]
        counts = Counter(term for found in shared for term in found)
        rarity = {term: math.log1p(len(texts) / count) / math.log1p(len(texts)) for term, count in counts.items()}
        rows = [[(rarity[t], rarity[t] * self.weights[t], rarity[t] * (t in self.trigger)) for t in s] for s in shared]
        own = np.sqrt([np.reshape(sorted(row), (-1, 3)).sum(0) for row in rows]) @ [0.2, 1.2, 0.45]
        peaks = (own / max(own.max(), 1e-9)) ** 2
        odds = own + np.convolve(peaks, [0.8, 1.1, 0.65])[1:-1] - 0.7 * np.log1p(np.arange(len(texts)))
        return np.asarray(odds - odds.max())
