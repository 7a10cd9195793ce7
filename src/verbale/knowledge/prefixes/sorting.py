"""Sorting more keys than fit in memory."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

RUN_TOKENS = 40_000_000  # sorted at once: under 2 million usual facts, in about 300 MB
PIECE = 2_048  # keys that are read back at once

_ROUND = 32  # the fewest pieces that are merged at once


class _Piece(NamedTuple):
    first: str
    offset: int
    size: int


def pack(keys: list[str]) -> bytes:
    return "\0".join(keys).encode("utf-8", "surrogatepass")


def unpack(data: bytes) -> list[str]:
    return data.decode("utf-8", "surrogatepass").split("\0")


def sort(batches: Iterable[list[str]], spool: IO[bytes]) -> Iterator[list[str]]:
    """The keys in order, in batches. Sorted runs are written to `spool` in pieces, which are then merged.

    Pieces are read in the order of their first keys, so whatever precedes the next piece's first key is final, and
    at most one piece of each run is left waiting.
    """
    pieces, runs = [], 0
    for run in _runs(batches):
        runs += 1
        for start in range(0, len(run), PIECE):
            pieces.append(_Piece(run[start], spool.tell(), spool.write(pack(run[start : start + PIECE]))))
    pieces.sort()
    waiting: list[str] = []
    step = max(runs, _ROUND)
    for start in range(0, len(pieces), step):
        for piece in pieces[start : start + step]:
            spool.seek(piece.offset)
            waiting += unpack(spool.read(piece.size))
        waiting.sort()
        final = bisect_left(waiting, pieces[start + step].first) if start + step < len(pieces) else len(waiting)
        yield waiting[:final]
        del waiting[:final]


def _runs(batches: Iterable[list[str]]) -> Iterator[list[str]]:
    """Each run is emptied when the next is asked for."""
    run: list[str] = []
    tokens = 0
    for keys in batches:
        run += keys
        tokens += sum(map(len, keys))
        if tokens >= RUN_TOKENS:
            run.sort()
            yield run
            run.clear()
            tokens = 0
    run.sort()
    yield run
    run.clear()
