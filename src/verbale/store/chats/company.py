"""Who appears with whom: the documents that mention two entities.

Such pairs grow with the square of a document's entities, so they are not ties in SQL but products of a sparse matrix.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.records import MAIN

Pair = tuple[str, str, int, str | None, str | None]
"""Two entities' ids in alphabetical order, how many documents they share, and the dates of the first and the last."""

_BLOCK = 500  # entities whose pairs are counted at once
_FEW = 5_000  # mentions: past that, reading all links in order is quicker than picking their documents out


class Company:
    """Within the documents that pass `where`, and among the entities in `among` if it is given."""

    def __init__(self, database: Database, where: Sequence[Any], among: Collection[str] | None) -> None:
        self._database, self._among = database, among
        self._sets = sa.select(tables.sets.c.key).select_from(_SETS).where(tables.sets.c.name == MAIN, *where)

    def heaviest(self, limit: int) -> list[Pair]:
        """No pair weighs more than its rarer entity, so the search ends at entities that are too rare."""
        presence, best = self._presence(), np.zeros((3, 0), np.int64)
        for start in range(0, len(presence.ids), _BLOCK):
            if best.shape[1] == limit and len(presence.documents(start)) <= best[2, -1]:
                break
            found = presence.shared(np.arange(start, min(start + _BLOCK, len(presence.ids))))
            best = _heaviest(np.hstack([best, found[:, found[1] < found[0]]]), limit)
        return presence.pairs(best)

    def touching(self, ids: Collection[str], limit: int) -> list[Pair]:
        pairs: set[Pair] = set()
        for some in chunks(ids, _BLOCK):
            sets, wanted = _sets_mentioning(some), set(some)
            presence = self._presence(sets if self._database.count(sets.limit(_FEW).subquery()) < _FEW else None)
            found = presence.shared(np.flatnonzero([id in wanted for id in presence.ids]))
            pairs.update(presence.pairs(_heaviest(found[:, found[0] != found[1]], 2 * limit)))  # some come twice
        return list(pairs)

    def documents(self, one: str, other: str) -> sa.Select[Any]:
        """A row for each document that mentions both."""
        both = (tables.sets.c.key.in_(_sets_mentioning([id])) for id in (one, other))
        return self._sets.where(*both)

    def _presence(self, sets: sa.Select[Any] | None = None) -> "_Presence":
        spans, date, key = tables.spans.c, tables.documents.c.date, tables.sets.c.key
        by_date = self._sets.with_only_columns(date, _listed(key)).group_by(date)
        by_entity = sa.select(spans.entity, _listed(spans.set)).where(spans.entity.is_not(None)).group_by(spans.entity)
        if sets is not None:
            by_date, by_entity = by_date.where(key.in_(sets)), by_entity.where(spans.set.in_(sets))
        mentioned = self._database.pairs(by_entity)
        if self._among is not None:
            mentioned = {id: keys for id, keys in mentioned.items() if id in self._among}
        return _Presence(self._database.pairs(by_date), mentioned)


class _Presence:
    """A row for each entity, the most present first, and a column for each document, in the order of time."""

    def __init__(self, by_date: dict[str | None, str], by_entity: dict[str, str]) -> None:
        from scipy import sparse

        dates, ids = sorted(by_date, key=lambda date: date or ""), sorted(by_entity)
        (date_of, sets), (rows, theirs) = _parsed(map(by_date.__getitem__, dates)), _parsed(map(by_entity.get, ids))
        column_of = np.full(max(sets.max(initial=0), theirs.max(initial=0)) + 1, -1)
        column_of[sets] = np.arange(len(sets))
        inside = column_of[theirs] >= 0
        cells = rows[inside], column_of[theirs[inside]]
        matrix = sparse.csr_array((np.ones(inside.sum(), bool), cells), shape=(len(ids), len(sets))).astype(np.int32)
        order = np.argsort(-np.diff(matrix.indptr), kind="stable")
        self.ids: list[str] = [ids[row] for row in order.tolist()]
        self._matrix = matrix[order]
        self._transposed = self._matrix.T.tocsr()
        self._dates, self._undated = np.array(dates, object)[date_of], np.sum(date_of == 0) if None in by_date else 0

    def documents(self, row: int) -> NDArray[Any]:
        return np.asarray(self._matrix.indices[self._matrix.indptr[row] : self._matrix.indptr[row + 1]])

    def shared(self, rows: NDArray[Any]) -> NDArray[Any]:
        """Three lines: one of `rows`, another row, and how many documents have both."""
        product = (self._matrix[rows] @ self._transposed).tocoo()
        return np.vstack([rows[product.row], product.col, product.data])

    def pairs(self, shared: NDArray[Any]) -> list[Pair]:
        return [self._pair(*each) for each in shared.T.tolist()]

    def _pair(self, one: int, other: int, count: int) -> Pair:
        more, fewer = self.documents(min(one, other)), self.documents(max(one, other))
        both = fewer[(more.take(more.searchsorted(fewer), mode="clip") == fewer) & (fewer >= self._undated)]
        first, last = self._dates[both[[0, -1]]] if len(both) else (None, None)
        source, target = sorted((self.ids[one], self.ids[other]))
        return source, target, count, first, last


_SETS = tables.sets.join(tables.documents).join(tables.collections)


def _sets_mentioning(ids: Sequence[str]) -> sa.Select[Any]:
    spans = tables.spans.alias().c
    return sa.select(spans.set).where(spans.entity.in_(ids))


def _listed(key: sa.Column[int]) -> Any:
    """Keys as one text, which is far quicker to fetch than a row for each."""
    return sa.func.aggregate_strings(sa.cast(key, sa.Text), " ")


def _parsed(lists: Iterable[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The number of each key's list, and the keys."""
    texts = list(lists)
    sizes = np.array([text.count(" ") + 1 for text in texts], int)
    return np.arange(len(texts)).repeat(sizes), np.fromstring(" ".join(texts), int, sep=" ")


def _heaviest(shared: NDArray[Any], limit: int) -> NDArray[Any]:
    if shared.shape[1] > limit:
        shared = shared[:, shared[2] >= np.partition(shared[2], -limit)[-limit]]
    return shared[:, np.lexsort((shared[1], shared[0], -shared[2]))[:limit]]
