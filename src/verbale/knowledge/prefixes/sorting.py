"""Sorting more keys than fit in memory: sorted runs go to spools in pieces, and the pieces are then merged."""

import io
import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import IO, NamedTuple

RUN_TOKENS = 25_000_000  # sorted at once: about a million usual facts, in 150 MB
PIECE = 2_048  # keys that are read back at once

_ROUND = 32  # the fewest pieces that are merged at once
_HEADER = struct.Struct("<II")  # the sizes of a piece and of its first key


class _Piece(NamedTuple):
    first: str
    spool: IO[bytes]
    offset: int
    size: int

    def keys(self) -> list[str]:
        self.spool.seek(self.offset)
        return unpack(self.spool.read(self.size))


def pack(keys: list[str]) -> bytes:
    return "\0".join(keys).encode("utf-8", "surrogatepass")


def unpack(data: bytes) -> list[str]:
    return data.decode("utf-8", "surrogatepass").split("\0")


def write_runs(batches: Iterable[list[str]], spool: IO[bytes]) -> None:
    run: list[str] = []
    tokens = 0
    for keys in batches:
        run += keys
        tokens += sum(map(len, keys))
        if tokens >= RUN_TOKENS:
            _write_run(run, spool)
            run, tokens = [], 0
    _write_run(run, spool)


def merge(spools: Iterable[IO[bytes]]) -> Iterator[list[str]]:
    """All the keys in order, in batches.

    Pieces are read in the order of their first keys, so all up to the next piece's first key is final, and
    at most one piece of each run is left waiting.
    """
    pieces = sorted((piece for spool in spools for piece in _pieces(spool)), key=attrgetter("first"), reverse=True)
    waiting: list[str] = []
    while pieces:
        for _ in range(min(max(_ROUND, len(waiting) // PIECE), len(pieces))):
            waiting += pieces.pop().keys()
        waiting.sort()
        final = bisect_right(waiting, pieces[-1].first) if pieces else len(waiting)
        yield waiting[:final]
        del waiting[:final]


def _write_run(run: list[str], spool: IO[bytes]) -> None:
    run.sort()
    for start in range(0, len(run), PIECE):
        data = pack(run[start : start + PIECE])
        spool.write(_HEADER.pack(len(data), len(pack([run[start]]))) + data)


def _pieces(spool: IO[bytes]) -> Iterator[_Piece]:
    spool.seek(0)
    while header := spool.read(_HEADER.size):
        (size, first), offset = _HEADER.unpack(header), spool.tell()
        yield _Piece(unpack(spool.read(first))[0], spool, offset, size)
        spool.seek(size - first, io.SEEK_CUR)
