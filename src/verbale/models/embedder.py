"""Texts as vectors that lie close when their meanings do."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from verbale.models.folder import load_tokenizer
from verbale.models.runtime import Runtime, cores

DEFAULT_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MAX_TOKENS = 126  # what sentence encoders are trained on, less the two that frame a text
_CALL_TOKENS = 512

Vectors = NDArray[np.float32]


class Embedder:
    """A sentence encoder on the 8-bit runtime. Vectors have length 1, so their dot product is the cosine."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.folder, self._threads, self.tokenizer = folder, threads or cores(), load_tokenizer(folder)
        self._network = Runtime(folder)

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """One vector for each of some short texts. Only the first `MAX_TOKENS` of a text count."""
        return self.embed([self.tokenizer.tokenize(text).ids[:MAX_TOKENS] for text in texts])

    def embed(self, sequences: Sequence[NDArray[np.int32]]) -> Vectors:
        """One vector for each sequence of token ids. Those of one length share a call, so nothing is padded."""
        by_length: dict[int, list[int]] = defaultdict(list)
        for index, ids in enumerate(sequences):
            by_length[len(ids)].append(index)
        calls = []
        for length, indexes in by_length.items():
            size = max(1, _CALL_TOKENS // (length + 2))
            calls += [indexes[at : at + size] for at in range(0, len(indexes), size)]

        def call(indexes: list[int]) -> Vectors:
            return self._network(np.array([self.tokenizer.frame(sequences[index]) for index in indexes]))

        if len(calls) > 1:
            with ThreadPoolExecutor(self._threads) as pool:
                parts = list(pool.map(call, calls))
        else:
            parts = list(map(call, calls))
        if not parts:
            return self([""])[:0]
        return np.concatenate(parts)[np.argsort(np.concatenate(calls))]
