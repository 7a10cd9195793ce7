"""Finding the few groups that a group may belong with, through an inverted index of each report's telling terms."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from verbale.grouping.corpus import PUBLISHED, Corpus, Numbers, indicator
from verbale.grouping.profiles import FIELDS

_INDEXED = {"words": 1.0, "phrases": 0.7, "names": 0.2, "places": 0.1, "fillers": 0.1}
_KEYS, _POSTINGS, _CANDIDATES = 48, 100, 8  # at most: for a report, for a term, and for a group
_CROWD = 32
_RECENT, _DISTANT = 30, 0.5  # reports that lie more days apart count for this share
_QUERIES = 1_000


class Found(NamedTuple):
    """`pairs` has rows of a group and a candidate. `crowds` says how like each group its 32nd best candidate is."""

    pairs: Numbers
    crowds: Numbers


class Index:
    def __init__(self, corpus: Corpus) -> None:
        scale = np.array([_INDEXED.get(field, 0.0) for field in FIELDS], np.float32)[corpus.field_of]
        shared = corpus.reports.terms.copy()
        shared.data *= (scale * (corpus.frequencies > 1))[shared.indices]
        self._keys = _largest(shared, _KEYS)
        self._postings = _largest(self._keys.T.tocsr(), _POSTINGS)
        self._days = np.where(corpus.reports.known[:, PUBLISHED], corpus.reports.days[:, 0], np.nan).astype(np.float32)

    def search(self, groups: Numbers, asking: Numbers) -> Found:
        """For the groups that are `asking`. `groups` has the group of each report."""
        means = indicator(groups, len(groups))
        means.data /= np.bincount(groups)[groups]
        by_group, pairs, crowds = means.T.tocsr(), [np.zeros((0, 2), np.intp)], [np.zeros(0)]
        for at in range(0, len(asking), _QUERIES):
            some = asking[at : at + _QUERIES]
            scores = _largest(by_group[some] @ self._keys, _KEYS) @ self._postings
            scores.data[abs(self._days[_owners(scores, some)] - self._days[scores.indices]) > _RECENT] *= _DISTANT
            scores = _largest(scores @ means, _CROWD + 1)
            crowds.append(scores.min(1, explicit=True).toarray() * (np.diff(scores.indptr) > _CROWD))
            scores = _largest(scores, _CANDIDATES + 1)  # it finds itself too
            pairs.append(np.column_stack([_owners(scores, some), scores.indices]))
        return Found(np.concatenate(pairs), np.concatenate(crowds))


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
