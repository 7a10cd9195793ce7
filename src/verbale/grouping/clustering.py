"""Joining reports into incidents, surest first.

Whole groups are compared, and compared again whenever one grows, so that one bad pair cannot chain two incidents.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from verbale.grouping.comparing import ONE_DOCUMENT, compare
from verbale.grouping.corpus import Corpus, Numbers, members_of
from verbale.grouping.index import Index
from verbale.grouping.weights import REASONS, Weights, reasons_for

Judge = Callable[[list[tuple[int, int]]], list[bool | None]]
"""Whether pairs of reports tell of one incident; None where it cannot say."""

_DOUBTFUL, _HOPELESS = 1.2, -5.0  # log-odds: within the first of 0, a pair is in doubt; below the second, forgotten
_SEARCHES = 4  # how often groups that have grown look for candidates
_LARGE = 4  # in a round, a group takes in one more lone report for every so many that it has


class Pairs(NamedTuple):
    """Rows of two groups, and of what each of `REASONS` adds to their log-odds."""

    groups: Numbers
    reasons: Numbers

    @property
    def odds(self) -> Numbers:
        return np.asarray(self.reasons.sum(1))

    def where(self, rows: Numbers) -> "Pairs":
        return Pairs(self.groups[rows], self.reasons[rows])

    def ranked(self) -> "Pairs":
        return self.where(np.argsort(-self.odds, kind="stable"))


class Clustering:
    """A group is numbered as one of its reports: the first, or the one that stands for a settled incident.

    `settled` has that number for each report that is in an incident already, and -1 for a new one. Settled incidents
    take in new reports, and never join each other. `why` has the reasons for which each report first joined another.
    """

    def __init__(self, corpus: Corpus, settled: Numbers | None = None) -> None:
        count = len(corpus.reports.sizes)
        self.corpus, self.index, self._settled = (
            corpus,
            Index(corpus),
            np.full(count, -1) if settled is None else settled,
        )
        self._is_settled = self._settled >= 0

    def run(self, weights: Weights, judge: Judge | None = None, watch: Callable[[], object] = lambda: None) -> Numbers:
        """The group of each report. `watch` is called before each round of joining."""
        self.groups = np.where(self._is_settled, self._settled, np.arange(len(self._settled)))
        self.pairs = Pairs(np.zeros((0, 2), np.intp), np.zeros((0, len(REASONS))))
        self.why: dict[int, Numbers] = {}
        self._weights, self._verdicts = weights, dict[tuple[int, int], bool | None]()
        new, sizes = np.flatnonzero(~self._is_settled), self.sizes()
        for search in range(_SEARCHES):
            grown = np.flatnonzero(self.sizes() > sizes)
            self._weigh(
                self.index.candidates(self.groups, grown) if search else self.groups[self.index.neighbours(new)]
            )
            sizes = self.sizes()
            watch()
            while self._join(self._chosen(_DOUBTFUL if judge else 0)) or (judge and self._consult(judge)):
                watch()
        return self.groups

    def doubts(self) -> Pairs:
        """The groups that stayed apart and may be one, likeliest first."""
        return self.pairs.where(self.pairs.odds > -_DOUBTFUL).ranked()

    def sizes(self) -> Numbers:
        return np.bincount(self.groups, minlength=len(self.groups))

    def _chosen(self, least: float) -> Numbers:
        """The rows of the pairs to join in one round: groups that are each other's best, and lone reports whose best is
        a large group, a few at a time."""
        odds = self.pairs.odds
        rows = np.flatnonzero((odds > least) & ~self._is_settled[self.pairs.groups].all(1))
        return np.fromiter(self._compatible(rows[np.argsort(-odds[rows], kind="stable")]), np.intp)

    def _compatible(self, rows: Numbers) -> Iterator[int]:
        sizes, documents = self.sizes().tolist(), self.corpus.reports.documents.indices
        seen, room, entered = set[int](), dict[int, int](), set[tuple[int, int]]()
        for row, pair in zip(rows.tolist(), self.pairs.groups[rows].tolist(), strict=True):
            small, large = sorted(pair, key=sizes.__getitem__)
            is_lone, entry = sizes[small] == 1 and not self._is_settled[small], (large, documents[small])
            if small not in seen and (large not in seen or (is_lone and room.get(large) and entry not in entered)):
                room[large] = room.get(large, sizes[large] // _LARGE + 1) - 1 if is_lone else 0
                entered.add(entry)
                yield row
            seen.update(pair)

    def _join(self, rows: Numbers) -> bool:
        """Returns whether there were any."""
        heirs, joined = np.arange(len(self.groups)), self.pairs.where(rows)
        for pair, reasons in zip(joined.groups.tolist(), joined.reasons, strict=True):
            self.why |= {group: reasons for group in pair if group not in self.why}
            kept, gone = sorted((_last(heirs, group) for group in pair), key=lambda at: (not self._is_settled[at], at))
            heirs[gone] = kept
        while not np.array_equal(heirs, further := heirs[heirs]):
            heirs = further
        self.groups, is_stale = heirs[self.groups], np.asarray(np.isin(self.pairs.groups, joined.groups).any(1))
        stale, self.pairs = self.pairs.groups[is_stale], self.pairs.where(~is_stale)
        self._weigh(heirs[stale])
        return len(rows) > 0

    def _consult(self, judge: Judge) -> bool:
        """Once only doubtful pairs are left: a round of them, by their first reports. Returns whether to go on."""
        rows = self._chosen(-_DOUBTFUL)
        pairs = [(one, other) for one, other in self.pairs.groups[rows].tolist()]
        if asked := [pair for pair in pairs if pair not in self._verdicts]:
            self._verdicts |= zip(asked, judge(asked), strict=True)
        signs = np.array([{True: 1, False: -1, None: 0}[self._verdicts[pair]] for pair in pairs])
        self.pairs.reasons[rows, REASONS.index("judge")] = 2 * _DOUBTFUL * signs
        return bool(signs.any()) or self._join(rows[self.pairs.odds[rows] > 0])

    def _weigh(self, candidates: Numbers) -> None:
        """Those that are not among the pairs yet."""
        count, ordered = len(self.groups), np.sort(candidates[candidates[:, 0] != candidates[:, 1]])
        numbers = np.setdiff1d(ordered @ (count, 1), self.pairs.groups @ (count, 1))
        if len(groups := np.column_stack(np.divmod(numbers, count))):
            batches = compare(self.index, members_of(self.groups), groups)
            weighed = [(reasons_for(signs, self._weights), signs[ONE_DOCUMENT]) for signs in batches]
            reasons, is_barred = map(np.concatenate, zip(*weighed, strict=True))
            new = Pairs(groups, reasons).where(~is_barred & (reasons.sum(1) > _HOPELESS))
            self.pairs = Pairs(*map(np.concatenate, zip(self.pairs, new, strict=True)))


def _last(heirs: Numbers, group: int) -> int:
    while heirs[group] != group:
        group = int(heirs[group])
    return group
