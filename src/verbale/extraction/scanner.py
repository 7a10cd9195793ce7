"""Reading documents of any length, window by window on all cores, for spans that may bear a label.

For each token and label, a network gives two numbers. The log-odds of a span are the first number of its first
token plus the second number of its last. The network's last outputs may be cues: there, a sentence has the mean of
its tokens' log-odds.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from verbale.core.passages import sentences, touched
from verbale.core.records import Document
from verbale.core.text import Range
from verbale.models.manifest import Geometry
from verbale.models.tokens import Tokenizer, Tokens, Window

Network = Callable[[NDArray[np.int32]], NDArray[np.float32]]
"""Token ids, [sequence, token], to scores, [sequence, label, token, 2]."""

_MIN_ODDS = -5.5
_MAX_PER_TOKEN = 4  # candidates; it bounds the work that a badly trained network can cause
_BATCH_CHARACTERS, _BATCH_DOCUMENTS = 32_000, 512
_CALL_TOKENS = 512


class Candidate(NamedTuple):
    odds: float
    label: int
    start: int
    end: int


class Part(NamedTuple):
    document: int
    tokens: Tokens
    window: Window


_Job = Future[list[tuple[int, list[Candidate]]]]


@dataclass(frozen=True)
class Scanner:
    tokenizer: Tokenizer
    network: Network
    geometry: Geometry
    threads: int
    cues: int = field(default=0, kw_only=True)

    def scan(self, documents: Iterable[Document]) -> Iterator[tuple[Document, list[Candidate]]]:
        """Each document with its candidates, in order. Only a few batches are in memory at a time."""
        pool = ThreadPoolExecutor(self.threads)
        waiting: deque[tuple[list[Document], list[_Job]]] = deque()
        try:
            for batch in _batches(documents):
                told = [sentences(document.text) if self.cues else [] for document in batch]
                waiting.append((batch, [pool.submit(self._read, parts, told) for parts in self._calls(batch)]))
                while sum(len(jobs) or 1 for _, jobs in list(waiting)[1:]) > self.threads:  # enough to keep all busy
                    yield from _collect(*waiting.popleft())
            while waiting:
                yield from _collect(*waiting.popleft())
        finally:
            pool.shutdown(cancel_futures=True)

    def _calls(self, batch: list[Document]) -> Iterator[list[Part]]:
        """Short texts share a call to the network with others of exactly their length, so nothing is padded."""
        by_length: dict[int, list[Part]] = defaultdict(list)
        for index, document in enumerate(batch):
            if document.failed:
                continue
            tokens = self.tokenizer.tokenize(document.text)
            for window in self.geometry.windows(len(tokens)):
                length = window.end - window.start
                by_length[length].append(Part(index, tokens, window))
                if (len(by_length[length]) + 1) * length > _CALL_TOKENS:
                    yield by_length.pop(length)
        yield from by_length.values()

    def _read(self, parts: list[Part], told: list[list[Range]]) -> list[tuple[int, list[Candidate]]]:
        ids = np.array([self.tokenizer.frame(tokens.ids[window.start : window.end]) for _, tokens, window in parts])
        scores = self.network(ids)[:, :, len(self.tokenizer.prefix) : ids.shape[1] - len(self.tokenizer.suffix)]
        labels = scores.shape[1] - self.cues
        return [
            (part.document, self.candidates(own[:labels], part) + _cues(own, labels, part, told[part.document]))
            for part, own in zip(parts, scores, strict=True)
        ]

    def candidates(self, scores: NDArray[np.float32], part: Part) -> list[Candidate]:
        _, tokens, window = part
        labels, length, _ = scores.shape
        firsts = np.flatnonzero(tokens.opens[window.own_start : window.own_end]) + window.own_start - window.start
        as_last = np.full((labels, length + self.geometry.width - 1), -np.inf, np.float32)
        np.copyto(as_last[:, :length], scores[..., 1], where=tokens.closes[window.start : window.end])
        odds = scores[:, firsts, :1] + sliding_window_view(as_last, self.geometry.width, axis=1)[:, firsts]
        found = np.flatnonzero(odds > _MIN_ODDS)
        if len(found) > _MAX_PER_TOKEN * length:
            found = found[np.argsort(-odds.ravel()[found])[: _MAX_PER_TOKEN * length]]
        label, row, extra = np.unravel_index(found, odds.shape)
        first = firsts[row] + window.start
        columns = odds[label, row, extra], label, tokens.starts[first], tokens.ends[first + extra]
        return list(map(Candidate, *(column.tolist() for column in columns)))


def _cues(scores: NDArray[np.float32], labels: int, part: Part, ranges: list[Range]) -> list[Candidate]:
    """A candidate for each cue and each sentence, or the part of it that the window owns."""
    _, tokens, window = part
    starts, found = tokens.starts[window.own_start : window.own_end], []
    for number in touched(ranges, starts[0], starts[-1] + 1) if ranges and len(starts) else ():
        first, end = np.searchsorted(starts, ranges[number]) + window.own_start
        if first < end:
            odds = scores[labels:, first - window.start : end - window.start].sum(-1).mean(-1).tolist()
            at = int(tokens.starts[first]), int(tokens.ends[end - 1])
            found += [Candidate(own, label, *at) for label, own in enumerate(odds, labels)]
    return found


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _collect(batch: list[Document], jobs: list[_Job]) -> Iterator[tuple[Document, list[Candidate]]]:
    candidates: list[list[Candidate]] = [[] for _ in batch]
    for job in jobs:
        for index, found in job.result():
            candidates[index] += found
    return zip(batch, candidates, strict=True)
