"""Agreement on spans, after Zugarini and Rigutini (2025), and Cohen's kappa over words."""

import re
from bisect import bisect_left, bisect_right

import numpy as np

from verbale.core.text import Range
from verbale.scoring.agreement_results import SpanAgreement
from verbale.scoring.agreement_values import Counts

_WORD = re.compile(r"\w+")


class Words:
    """Where the words of a text lie."""

    def __init__(self, text: str) -> None:
        places = [match.span() for match in _WORD.finditer(text)]
        self._starts, self._ends = [start for start, _ in places], [end for _, end in places]

    def count_spans(self, one: set[Range], other: set[Range]) -> Counts:
        """For one label: the spans that both have and that each has, the same for words, and all the words."""
        ours, theirs = self._touched(one), self._touched(other)
        spans, words = map(len, (one & other, one, other)), map(len, (ours & theirs, ours, theirs))
        return np.array([*spans, *words, len(self._starts)], float)

    def _touched(self, spans: set[Range]) -> set[int]:
        return {
            at for start, end in spans for at in range(bisect_right(self._ends, start), bisect_left(self._starts, end))
        }


def span_agreement(counts: Counts) -> SpanAgreement | None:
    both, one, other, both_words, ours, theirs, words = counts.tolist()
    if not (union := one + other - both):
        return None
    agreed, by_chance = words - ours - theirs + 2 * both_words, ours * theirs + (words - ours) * (words - theirs)
    return SpanAgreement(
        f1=200 * both / (one + other),
        joint=100 * both / union,
        conditional=(100 * both / one if one else None, 100 * both / other if other else None),
        coverage=(100 * one / union, 100 * other / union),
        kappa=_kappa(agreed / words, by_chance / words**2) if words else None,
        union_kappa=_kappa(both / union, one * other / union**2),
        counts=(int(one), int(other)),
    )


def _kappa(observed: float, expected: float) -> float | None:
    return (observed - expected) / (1 - expected) if expected < 1 else None
