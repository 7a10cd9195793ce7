"""Many profiles as matrices, with rare terms counting for more."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from verbale.grouping.profiles import FIELDS, HASH_BITS, Days, Profile

Numbers = NDArray[Any]
MEANING, PUBLISHED, HAPPENED = range(len(FIELDS), len(FIELDS) + 3)
"""The columns of `Rows.known` that follow the fields."""

_UNSEEN = 50  # imagined reports that share no term, so that rarity means the same among 2 reports as among 200
_BY_RARITY = {"words": 1.0, "phrases": 1.0, "names": 0.5, "places": 1.0, "fillers": 1.0}  # the power of it


@dataclass
class Rows:
    """One row for each report, or each group of reports. A group's row is the sum of theirs.

    In a report's `terms`, each field that it has is of length 1. `known` counts the reports that have each field,
    and then a meaning, a date of publication and a date of their own. `days` has the first and last of those two.
    """

    terms: csr_array
    meanings: Numbers
    known: Numbers
    days: Numbers
    documents: csr_array
    sizes: Numbers

    def __getitem__(self, rows: Numbers) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def summed(self, groups: csr_array) -> Self:
        """`groups` has a row for each group, with a 1 for each of its reports."""
        return type(self)(*(groups @ getattr(self, field.name) for field in fields(self)))


class Corpus:
    """`documents` numbers the document of each report. `frequencies` counts the reports that have each term."""

    def __init__(self, profiles: Sequence[Profile], documents: Sequence[int]) -> None:
        count, lengths = len(profiles), [len(each.terms) // 4 for each in profiles]
        vocabulary, columns, reports = np.unique(
            np.frombuffer(b"".join(each.terms for each in profiles), "<u4"), return_inverse=True, return_counts=True
        )
        self.field_of, self.frequencies = (vocabulary >> HASH_BITS).astype(np.int32), reports
        self._fields = indicator(self.field_of, len(FIELDS))
        powers = np.array([_BY_RARITY.get(field, 0.0) for field in FIELDS])[self.field_of]
        rarity = (np.log((count + _UNSEEN) / reports) ** powers).astype(np.float32)
        weights = np.frombuffer(b"".join(each.weights for each in profiles), "<f2") * rarity[columns]
        starts = np.cumsum([0, *lengths], dtype=np.int32)
        terms = csr_array((weights, columns.astype(np.int32), starts), shape=(count, len(vocabulary)))
        terms.sum_duplicates()
        norms = np.sqrt(self.by_field(terms.power(2)))
        terms.data /= norms[
            np.arange(count, dtype=np.int32).repeat(np.diff(terms.indptr)), self.field_of[terms.indices]
        ]
        self._present = csr_array((np.ones_like(terms.data), terms.indices, terms.indptr), terms.shape)

        width = max((len(each.meaning) for each in profiles), default=0)
        packed = b"".join(each.meaning or bytes(width) for each in profiles)
        meanings = np.frombuffer(packed, np.int8).reshape(count, width).astype(np.float32)
        meanings /= np.linalg.norm(meanings, axis=1, keepdims=True).clip(1)
        days = np.array([(*_or_none(each.published), *_or_none(each.happened)) for each in profiles], float)
        known = np.column_stack([norms > 0, meanings.any(1), days[:, ::2] > 0]).astype(np.float32)
        self.reports = Rows(terms, meanings, known, days, indicator(np.asarray(documents)), np.ones(count, np.float32))

    def lone_terms(self, members: csr_array) -> csr_array:
        """For each group of several reports, a 1 for each term that only one of them has."""
        several = diags_array((members.sum(1) > 1).astype(np.float32)) @ members
        several.eliminate_zeros()
        counts = several @ self._present
        counts.data[counts.data > 1] = 0
        counts.eliminate_zeros()
        return counts.sorted_indices()

    def by_field(self, terms: csr_array) -> Numbers:
        return np.asarray((terms @ self._fields).toarray())


def indicator(labels: Numbers, width: int | None = None) -> csr_array:
    """A row for each label, with a 1 in its column."""
    parts = np.ones(len(labels), np.float32), labels.astype(np.int32), np.arange(len(labels) + 1, dtype=np.int32)
    return csr_array(parts, shape=(len(labels), width or labels.max() + 1))


def members_of(groups: Numbers) -> csr_array:
    """From the group of each report, which is numbered as a report is, to a row of reports for each group."""
    return indicator(groups, len(groups)).T.tocsr()


def _or_none(days: Days | None) -> Days:
    return days or (0, 0)
