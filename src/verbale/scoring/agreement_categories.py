"""Krippendorff's alpha, for any number of coders, who need not all code each unit."""

from collections import Counter
from collections.abc import Iterable, Sequence

from verbale.scoring.agreement_results import Alpha

Answer = frozenset[str]
"""The categories that one coder chose for one unit. Choosing none is an answer too."""


def alpha(units: Iterable[Sequence[Answer]]) -> Alpha:
    """From each unit's answers. The distance is MASI, which is the nominal one where each answer is one category."""
    pairable = [Counter(answers) for answers in units if len(answers) > 1]
    overall: Counter[Answer] = Counter()
    for answers in pairable:
        overall.update(answers)
    expected = _disagreement(overall) if pairable else 0
    return Alpha(1 - sum(map(_disagreement, pairable)) / expected if expected else None, len(pairable))


def _disagreement(answers: Counter[Answer]) -> float:
    pairs = ((one, other) for one in answers for other in answers if one != other)
    return sum(answers[one] * answers[other] * _distance(one, other) for one, other in pairs) / (answers.total() - 1)


def _distance(one: Answer, other: Answer) -> float:
    """Passonneau (2006), for two answers that differ."""
    return 1 - len(one & other) / len(one | other) * (2 / 3 if one < other or other < one else 1 / 3)
