"""Documents as passages of a few sentences, each with a vector of 8-bit numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from verbale.models.embedder import MAX_TOKENS, Embedder, Vectors
from verbale.models.tokens import Tokens
from verbale.store.postings import NUMBER
from verbale.store.running.progress import Embedded

_SENTENCE_END = re.compile(r"[.!?…][\"'»”)]*(?=\s)|\S(?=[ \t\r]*\n)")


def embed_texts(texts: Sequence[str], embedder: Embedder) -> list[Embedded]:
    sequences, ranges = [], []
    for text in texts:
        tokens = embedder.tokenizer.tokenize(text)
        cuts = list(pairwise(_cuts(text, tokens))) or [(0, 0)]
        sequences += [tokens.ids[start:end] for start, end in cuts]
        ranges.append([(tokens.starts[start], tokens.ends[end - 1]) if end else (0, len(text)) for start, end in cuts])
    vectors = np.split(to_bytes(embedder.embed(sequences)), np.cumsum([len(own) for own in ranges]))
    return [
        Embedded(np.array(own, NUMBER).tobytes(), rows.tobytes()) for own, rows in zip(ranges, vectors, strict=False)
    ]


def unpack(embedded: Embedded) -> tuple[NDArray[np.uint32], NDArray[np.int8]]:
    """The start and end of each passage, and its vector."""
    ranges = np.frombuffer(embedded.passages, NUMBER).reshape(-1, 2)
    return ranges, np.frombuffer(embedded.vectors, np.int8).reshape(len(ranges), -1)


def to_bytes(vectors: Vectors) -> NDArray[np.int8]:
    """Each row has its own scale, which a cosine does not see."""
    return np.asarray(np.round(vectors * (127 / np.abs(vectors).max(-1, keepdims=True).clip(1e-9))), np.int8)


def _cuts(text: str, tokens: Tokens) -> list[int]:
    """Token numbers from 0 to the last, at the ends of sentences where there are any."""
    ends = np.searchsorted(tokens.ends, [match.end() for match in _SENTENCE_END.finditer(text)], "right")
    cuts = [0]
    while len(tokens) - cuts[-1] > MAX_TOKENS:
        furthest = cuts[-1] + min(MAX_TOKENS, len(tokens) - cuts[-1] - MAX_TOKENS // 8)  # leave no scrap at the end
        at = np.searchsorted(ends, furthest, "right")
        cuts.append(int(ends[at - 1]) if at and ends[at - 1] > cuts[-1] + MAX_TOKENS // 4 else furthest)
    return [*cuts, len(tokens)] if len(tokens) else []
