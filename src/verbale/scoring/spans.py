"""The six criteria for mentions: strong, approximate or partial matches, each with and without the type."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate

import numpy as np

from verbale.core.text import Range
from verbale.scoring.averages import summarise
from verbale.scoring.metrics import Tally
from verbale.scoring.results import Metric

_MATCHES: dict[str, Callable[[Range, Range], bool]] = {
    "strong": lambda a, b: a == b,
    "approximate": lambda a, b: (a[0] - b[0]) * (a[1] - b[1]) <= 0,  # one holds the other
    "partial": lambda a, b: True,
}
_CRITERIA = [f"{match}_{kind}" for match in _MATCHES for kind in ("typed", "untyped")]

Mentions = Mapping[str, Sequence[Range]]
"""One document's, by type."""


def score_spans(documents: Sequence[tuple[Mentions, Mentions]], resamples: int, seed: int) -> dict[str, Metric]:
    """From each document's gold and predicted mentions. Empty where the gold data has none."""
    if not any(own for gold, _ in documents for own in gold.values()):
        return {}
    tallies = np.array([list(_tallies(*sides)) for sides in documents], float)
    return {
        name: metric for name, metric in zip(_CRITERIA, summarise(tallies, resamples, seed), strict=False) if metric
    }


def _tallies(gold: Mentions, predicted: Mentions) -> Iterator[Tally]:
    """One for each criterion. Mentions are paired one to one, so a span that covers two names finds only one.

    `gold` has a key for each type that the gold data labels. A prediction of any other type counts only where it
    overlaps a gold mention: elsewhere nobody has said whether it is right.
    """
    wanted, given = (sorted((at, kind) for kind, own in side.items() for at in set(own)) for side in (gold, predicted))
    reaches = list(accumulate((at[1] for at, _ in wanted), max))
    pairs = [
        (ours, theirs)
        for theirs, ((start, end), _) in enumerate(given)
        for ours in range(bisect_left(reaches, start + 1), bisect_left(wanted, ((end, 0), "")))
        if wanted[ours][0][1] > start
    ]
    pairs.sort(key=lambda pair: (wanted[pair[0]] != given[pair[1]], wanted[pair[0]][0] != given[pair[1]][0]))
    counted = len({theirs for _, theirs in pairs} | {at for at, (_, kind) in enumerate(given) if kind in gold})
    for criterion in _CRITERIA:
        match, kind = criterion.split("_")
        found, right = set(), set()
        for ours, theirs in pairs:
            (a, a_type), (b, b_type) = wanted[ours], given[theirs]
            fits = _MATCHES[match](a, b) and (kind == "untyped" or a_type == b_type)
            if fits and ours not in found and theirs not in right:
                found.add(ours)
                right.add(theirs)
        yield Tally(len(right), counted, len(found), len(wanted))
