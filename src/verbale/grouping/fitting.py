"""Learning weights from reports that people have grouped, and from their merges and splits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack

from verbale.core.logistic import fit_logistic
from verbale.grouping.clustering import Clustering
from verbale.grouping.comparing import Signs, compare
from verbale.grouping.corpus import Numbers, indicator, members_of
from verbale.grouping.weights import Weights

LEANINGS = (
    "odds: one is much reported",
    "odds: it rests on one report",
    "time: another day, and few names",
    "time: another day, in the same words",
)
"""Signs that say which mistake is worse, rather than what is likely. Examples leave their weights alone."""

_BIAS, _SHIFTS = "odds: at first", (0, 1, -1, 2, -2, 3, -3)
_RIVALS = 2  # how many of a group's best pairs it learns from, in each round
_FEWEST_VERDICTS = 5  # of each answer


class Lesson(NamedTuple):
    """For each pair of groups, `truths` has the share of their pairs of reports that tell of one incident."""

    signs: Signs
    truths: Numbers


def fitted(lessons: Sequence[Lesson], prior: Weights, stiffness: float, importance: Numbers | float = 1.0) -> Weights:
    """The weights that best explain the lessons, held to the `prior` as firmly as `stiffness` says."""
    if not lessons:
        return prior
    names = [name for name in prior if name in lessons[0].signs]
    rows = np.concatenate([np.column_stack([each.signs[name] for name in names]) for each in lessons])
    truths = np.concatenate([each.truths for each in lessons])
    found = fit_logistic(rows, truths, stiffness, [prior[name] for name in names], importance)
    return {**prior, **dict(zip(names, found.round(2).tolist(), strict=True))}


def lessons_in(clustering: Clustering, incidents: Sequence[str], weights: Weights) -> list[Lesson]:
    """The choices that come up while grouping with these weights. `incidents` has the true one of each report."""
    truth, lessons, seen = indicator(np.unique(incidents, return_inverse=True)[1]), [], set[tuple[int, ...]]()

    def choices() -> Iterator[list[int]]:
        sizes, ranks = clustering.sizes(), Counter[int]()
        for pair in clustering.pairs.ranked().groups.tolist():
            if min(map(ranks.__getitem__, pair)) < _RIVALS and (state := (*pair, *sizes[pair])) not in seen:
                seen.add(state)
                yield pair
            ranks.update(pair)

    def watch() -> None:
        if len(pairs := np.array(list(choices()))):
            members = members_of(clustering.groups)
            one, other = ((members @ truth)[side] for side in pairs.T)
            signs = _joined(compare(clustering.index, members, pairs))
            truths = one.multiply(other).sum(1) / clustering.sizes()[pairs].prod(1)
            lessons.append(Lesson({name: sign for name, sign in signs.items() if name not in LEANINGS}, truths))

    clustering.run(weights, watch=watch)
    return lessons


def from_examples(
    clustering: Clustering, incidents: Sequence[str], prior: Weights, quality: Callable[[Numbers], float]
) -> Weights:
    """The fitted weights, at the threshold that groups the examples best; the `prior` if that does as well."""
    lessons = lessons_in(clustering, incidents, prior)
    weights = fitted(lessons + lessons_in(clustering, incidents, fitted(lessons, prior, 1.0)), prior, 1.0)
    shifted = ({**weights, _BIAS: weights[_BIAS] + shift} for shift in _SHIFTS)
    return max([prior, *shifted], key=lambda each: quality(clustering.run(each)))


def from_verdicts(
    clustering: Clustering, verdicts: Sequence[tuple[Sequence[int], Sequence[int], bool]], prior: Weights
) -> Weights:
    """Each verdict has two groups of reports, and whether they are one incident.

    People correct mistakes and pass over the rest, so both answers count equally, however often each was given.
    """
    truths, count = np.array([same for _, _, same in verdicts], int), len(clustering.corpus.reports.sizes)
    if (answers := np.bincount(truths, minlength=2)).min() < _FEWEST_VERDICTS:
        return prior
    sides = [np.asarray(side) for one, other, _ in verdicts for side in (one, other)]
    members = vstack([indicator(np.zeros(len(side), int)).T @ indicator(side, count) for side in sides], "csr")
    signs = _joined(compare(clustering.index, members, np.arange(len(sides)).reshape(-1, 2)))
    return fitted([Lesson(signs, truths)], prior, 2.0, answers.min() / answers[truths])


def _joined(batches: Iterable[Signs]) -> Signs:
    listed = list(batches)
    return {name: np.concatenate([batch[name] for batch in listed]) for name in listed[0]}
