"""What one label of one document adds to each metric."""

from collections.abc import Collection, Sequence, Set
from difflib import SequenceMatcher
from typing import NamedTuple

MIN_JACCARD = 0.3


class Tally(NamedTuple):
    """Precision is `right / predicted`, and recall `found / gold`."""

    right: float = 0
    predicted: int = 0
    found: float = 0
    gold: int = 0


def strict(gold: Set[object], predicted: Set[object]) -> Tally:
    hits = len(gold & predicted)
    return Tally(hits, len(predicted), hits, len(gold))


def partial(gold: Collection[str], predicted: Collection[str]) -> Tally:
    return Tally(_coverage(predicted, gold), len(predicted), _coverage(gold, predicted), len(gold))


def linkage(gold: Sequence[Set[str]], predicted: Sequence[Set[str]]) -> Tally:
    """Fillers, as sets of words, are paired one to one, the most similar first."""
    pairs = [(-len(a & b) / len(a | b), i, j) for i, a in enumerate(gold) for j, b in enumerate(predicted)]
    partners: dict[int, int] = {}
    for distance, i, j in sorted(pairs):
        if -distance > MIN_JACCARD and i not in partners and j not in partners.values():
            partners[i] = j
    return Tally(len(partners), len(predicted), len(partners), len(gold))


def credit_empty(tally: Tally) -> Tally:
    """Treat "nothing" as an answer: an empty side counts as one value, and two empty sides as a hit."""
    if not tally.predicted and not tally.gold:
        return Tally(1, 1, 1, 1)
    return Tally(tally.right, max(tally.predicted, 1), tally.found, max(tally.gold, 1))


def _coverage(strings: Collection[str], partners: Collection[str]) -> float:
    """The share of each string that its best partner covers, summed."""
    return sum(
        1 if string in partners else max((_common(string, other) for other in partners), default=0) / len(string)
        for string in strings
    )


def _common(a: str, b: str) -> int:
    return SequenceMatcher(None, a, b, autojunk=False).find_longest_match().size
