"""Building an index in bounded memory."""

import io
import tempfile
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import IO, Any

import msgspec
import numpy as np

from verbale.core.errors import InputError
from verbale.core.facts import Fact
from verbale.core.progress import log, progress_bar
from verbale.knowledge.prefixes.layout import BLOCK, MAGIC, MAX_FACTS, OFFSET, ROW, Footer, token_type
from verbale.knowledge.prefixes.runs import spell_runs, spell_runs_apart
from verbale.knowledge.prefixes.sorting import merge, pack
from verbale.knowledge.prefixes.spelling import MAX_TOKENS, Speller, speller_of

_BATCH = 8_192
_FEW_BATCHES = 16  # below that, starting the workers costs more than they save
_WORKERS = 2  # more would only wait for the reading


def write_index(
    facts: Iterable[Fact], tokenizer: Any, file: IO[bytes], scratch: Path | None, inverses: bool = True
) -> int:
    """Writes each fact once, and its inverse, to the empty `file`. Returns how many facts the index holds.

    Temporary files go in the folder `scratch`, with no names; if it is None, all is done in memory.
    """
    speller = speller_of(tokenizer)
    with ExitStack() as stack:
        branches, *runs = (stack.enter_context(_spool(scratch)) for _ in range(1 + _WORKERS))
        with progress_bar(desc="Reading facts", unit=" facts", unit_scale=True) as bar:
            batches = _Batches(facts, inverses, bar.update)
            first = list(islice(batches, _FEW_BATCHES))
            if scratch is None or len(first) < _FEW_BATCHES:
                spell_runs(chain(first, batches), speller, runs[0])
            else:
                spell_runs_apart(chain(first, batches), speller, runs)
        writer, lost = _Writer(file, branches, speller), batches.count
        with progress_bar(desc="Indexing", unit=" facts", unit_scale=True, total=batches.count) as bar:
            for keys in merge(runs):
                for start in range(0, len(keys), _BATCH):
                    writer.add(keys[start : start + _BATCH])
                lost -= len(keys)
                bar.update(len(keys))
        if lost:
            cause = f"they are over {MAX_TOKENS} tokens long, or have characters that the tokenizer lacks"
            log.warning("The index leaves out %s of the facts: %s.", f"{lost:,}", cause)
        return writer.finish()


def _spool(scratch: Path | None) -> IO[bytes]:
    return io.BytesIO() if scratch is None else tempfile.TemporaryFile(dir=scratch)


class _Batches(Iterator[list[str]]):
    """The texts of the facts, and a count of them."""

    def __init__(self, facts: Iterable[Fact], inverses: bool, tell: Callable[[int], object]) -> None:
        if inverses:
            facts = (either for fact in facts for either in (fact, fact.inverted()))
        self._texts, self._tell, self.count = map(attrgetter("text"), facts), tell, 0

    def __next__(self) -> list[str]:
        if not (batch := list(islice(self._texts, _BATCH))):
            raise StopIteration
        self.count += len(batch)
        self._tell(len(batch))
        return batch


class _Writer:
    """Takes sorted keys. Tails go straight to the file; branches wait in a spool, to be gathered by depth."""

    def __init__(self, file: IO[bytes], spool: IO[bytes], speller: Speller) -> None:
        self._file, self._spool, self._speller = file, spool, speller
        self._branch = np.dtype([("row", ROW), ("token", token_type(speller.size))])
        self._offsets = array("Q", [file.write(MAGIC)])
        self._counts: list[Any] = []  # for each batch, how many rows branch at each depth
        self._tails: list[str] = []
        self._rows, self._last = 0, ""

    def add(self, keys: list[str]) -> None:
        tokens = np.array([self._last, *keys]).view(np.uint32).reshape(len(keys) + 1, -1)
        differs = tokens[1:] != tokens[:-1]
        new = np.flatnonzero(differs.any(axis=1))
        depths = differs.argmax(axis=1)[new]
        if self._rows + len(new) > MAX_FACTS:
            raise InputError(f"An index holds at most {MAX_FACTS:,} facts. Make several: they can be used together.")
        order = np.argsort(depths.astype(np.uint8), kind="stable")
        branches = np.empty(len(new), self._branch)
        branches["row"], branches["token"] = self._rows + order, tokens[new + 1, depths][order] - 1
        self._spool.write(branches.tobytes())
        self._counts.append(np.bincount(depths, minlength=MAX_TOKENS))
        self._tails += [keys[at][depth + 1 :] for at, depth in zip(new.tolist(), depths.tolist(), strict=True)]
        self._write_tails(len(self._tails) // BLOCK * BLOCK)
        self._rows, self._last = self._rows + len(new), keys[-1]

    def finish(self) -> int:
        self._write_tails(len(self._tails))
        place = self._offsets[-1] + self._file.write(bytes(-self._offsets[-1] % 8))  # arrays are aligned
        self._file.write(np.array(self._offsets, OFFSET).tobytes())
        counts = np.array(self._counts, np.int64).reshape(-1, MAX_TOKENS)
        starts = (counts.cumsum() - counts.ravel()).reshape(counts.shape)
        for field in ("row", "token"):
            for depth, batch in np.argwhere(counts.T):
                self._spool.seek(int(starts[batch, depth]) * self._branch.itemsize)
                data = self._spool.read(int(counts[batch, depth]) * self._branch.itemsize)
                self._file.write(np.frombuffer(data, self._branch)[field].tobytes())
        depths = [0, *counts.sum(axis=0).cumsum().tolist()]
        footer = msgspec.json.encode(Footer(self._speller.name, self._speller.fingerprint, place, depths))
        self._file.write(footer + len(footer).to_bytes(8, "little"))
        return self._rows

    def _write_tails(self, count: int) -> None:
        for start in range(0, count, BLOCK):
            block = zlib.compress(pack(self._tails[start : start + BLOCK]), 1)
            self._offsets.append(self._offsets[-1] + self._file.write(block))
        del self._tails[:count]
