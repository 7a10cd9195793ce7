"""Exact nearest-passage search. The vectors stay in memory, and new ones are read as they are saved."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numkong
import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from verbale.retrieval.keywords import Scores
from verbale.retrieval.passages import unpack
from verbale.store import tables
from verbale.store.database import Database, Row, chunks
from verbale.store.running.progress import Embedded, Task

Vector = NDArray[np.int8]
_BLOCK = 2_000  # documents


class _Block(NamedTuple):
    documents: NDArray[np.intp]
    sizes: NDArray[np.intp]  # passages in each document
    vectors: Vector
    scales: Scores


class Meanings:
    def __init__(self, database: Database, task: Task) -> None:
        self._database, self.task = database, task
        self._blocks: list[_Block] = []
        self._clock = 0
        vectors, progress = tables.vectors, tables.progress
        current = vectors.join(progress, (progress.c.document == vectors.c.document) & task.is_current())
        self._query = sa.select(vectors.c.document, vectors.c.passages, vectors.c.vectors).select_from(current)

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def refresh(self, clock: int) -> None:
        if clock == self._clock:
            return
        blocks = list(self._blocks)
        for rows in chunks(self._database.stream(self._query.where(tables.vectors.c.clock > self._clock)), _BLOCK):
            block = _block(rows)
            if blocks and len(blocks[-1].documents) < _BLOCK // 2:
                parts: Iterable[Any] = zip(blocks.pop(), block, strict=True)
                block = _Block._make(np.concatenate(both) for both in parts)
            blocks.append(block)
        self._blocks, self._clock = blocks, clock

    def similarities(self, vector: Vector, size: int) -> Scores:
        """The cosine of each document's nearest passage; NaN for a document that has no vectors yet."""
        result = np.full(size, np.nan, np.float32)
        for documents, sizes, vectors, scales in self._blocks:
            result[documents] = np.maximum.reduceat(_dots(vectors, vector[None]) * scales, sizes.cumsum() - sizes)
        return result * _scales(vector[None])

    def passages(self, documents: Sequence[int]) -> dict[int, tuple[NDArray[np.uint32], Vector]]:
        rows = self._database.rows(self._query.where(tables.vectors.c.document.in_(documents)))
        return {document: unpack(Embedded(*stored)) for document, *stored in rows}


def nearest(vectors: Vector, vector: Vector) -> int:
    return int((_dots(vectors, vector[None]) * _scales(vectors)).argmax())


def _block(rows: Sequence[Row]) -> _Block:
    documents, passages, vectors = zip(*rows, strict=True)
    _, matrix = unpack(Embedded(b"".join(passages), b"".join(vectors)))
    return _Block(
        np.array(documents), np.array([len(own) // matrix.shape[1] for own in vectors]), matrix, _scales(matrix)
    )


def _dots(rows: Vector, others: Vector) -> Scores:
    return np.asarray(numkong.dot(rows, others), np.float32).reshape(-1)


def _scales(vectors: Vector) -> Scores:
    return np.asarray(_dots(vectors, vectors).clip(1) ** -0.5, np.float32)
