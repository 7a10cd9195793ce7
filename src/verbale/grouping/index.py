"""Finding the few groups that a group may belong with, through an inverted index of each report's telling terms."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from verbale.grouping.corpus import PUBLISHED, Corpus, Numbers, indicator
from verbale.grouping.profiles import FIELDS

_INDEXED = {"words": 1.0, "phrases": 0.7, "names": 0.2, "places": 0.1, "fillers": 0.1}
_KEYS, _POSTINGS, _CANDIDATES = 48, 100, 8  # at most: for a report, for a term, and for a group
_CROWD = 32
_RECENT, _DISTANT = 30, 0.5  # reports that lie more days apart count for this share
_QUERIES = 1_000
_NO_PAIRS = np.zeros((0, 2), np.intp)


class Index:
    def __init__(self, corpus: Corpus) -> None:
        scale = np.array([_INDEXED.get(field, 0.0) for field in FIELDS], np.float32)[corpus.field_of]
        shared = corpus.reports.terms.copy()
        shared.data *= (scale * (corpus.frequencies > 1))[shared.indices]
        self._keys = _largest(shared, _KEYS)
        self._postings = _largest(self._keys.T.tocsr(), _POSTINGS)
        self._days = np.where(corpus.reports.known[:, PUBLISHED], corpus.reports.days[:, 0], np.nan).astype(np.float32)
        self.corpus, self._crowds = corpus, np.full(len(self._days), np.nan)

    def neighbours(self, reports: Numbers) -> Numbers:
        """Rows of each of these reports with one that is like it."""
        pairs = [_NO_PAIRS]
        for some, scores in self._scores(self._keys, reports):
            scores = _largest(scores, _CROWD + 1)
            self._crowds[some] = scores.min(1, explicit=True).toarray() * (np.diff(scores.indptr) > _CROWD)
            pairs.append(_best(scores, some))
        return np.concatenate(pairs)

    def candidates(self, groups: Numbers, asking: Numbers) -> Numbers:
        """Rows of each group that is `asking` with one that is like it. `groups` has the group of each report."""
        if not len(asking):
            return _NO_PAIRS
        means = indicator(groups, len(groups))
        means.data /= np.bincount(groups)[groups]
        found = self._scores(means.T.tocsr() @ self._keys, asking)
        return np.concatenate([_best(scores @ means, some) for some, scores in found])

    def crowds(self, members: csr_array) -> Numbers:
        """For each group, how like its reports are to their 32nd nearest: a likeness that comes about by chance."""
        reports = np.unique(members.indices)
        self.neighbours(reports[np.isnan(self._crowds[reports])])
        return np.asarray(members @ self._crowds / members.sum(1))

    def _scores(self, queries: csr_array, asking: Numbers) -> Iterator[tuple[Numbers, csr_array]]:
        for at in range(0, len(asking), _QUERIES):
            some = asking[at : at + _QUERIES]
            scores = _largest(queries[some], _KEYS) @ self._postings
            scores.data[abs(self._days[_owners(scores, some)] - self._days[scores.indices]) > _RECENT] *= _DISTANT
            yield some, scores


def _best(scores: csr_array, asking: Numbers) -> Numbers:
    scores = _largest(scores, _CANDIDATES + 1)  # each finds itself too
    return np.column_stack([_owners(scores, asking), scores.indices])


def _owners(matrix: csr_array, rows: Numbers) -> Numbers:
    return rows.repeat(np.diff(matrix.indptr))


def _largest(matrix: csr_array, count: int) -> csr_array:
    """With only the `count` largest entries of each row. It changes the matrix."""
    matrix.eliminate_zeros()
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        entries = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        entries[entries.argpartition(-count)[:-count]] = 0
    matrix.eliminate_zeros()
    return matrix
