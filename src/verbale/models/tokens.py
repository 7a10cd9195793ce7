"""Text to tokens that know their offsets, and long token sequences to overlapping windows."""

import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import tokenizers
from numpy.typing import NDArray

from verbale.core.text import Kind, breaks, kind_of

# A tokenizer spends a few hundred bytes a token, so long texts go through it in blocks that end at a space.
_BLOCK = re.compile(r".{1,20000}(?:(?=\s)|\Z)|.{1,20000}", re.DOTALL)
_BREAKS = np.array([[breaks(before, after) for after in Kind] for before in Kind])
_KINDS = np.full(sys.maxunicode + 1, -1, np.int8)  # by code point, filled in as characters are met


@dataclass(frozen=True)
class Tokens:
    """A text's tokens. Offsets count code points; a span may begin at a token that `opens`, and end at one that
    `closes`."""

    ids: NDArray[np.int32]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    opens: NDArray[np.bool_]
    closes: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True)
class Window:
    """Tokens `start:end` are read together. The spans that begin in `own_start:own_end` are taken from here."""

    start: int
    end: int
    own_start: int
    own_end: int


class Tokenizer:
    def __init__(self, backend: tokenizers.Tokenizer) -> None:
        backend.no_truncation()
        backend.no_padding()
        backend.encode_special_tokens = True  # a document's "</s>" is text
        self.backend = backend
        framed = backend.encode("a")
        words = [at for at, special in enumerate(framed.special_tokens_mask) if not special]
        self.prefix = np.array(framed.ids[: words[0]], np.int32)
        self.suffix = np.array(framed.ids[words[-1] + 1 :], np.int32)

    def tokenize(self, text: str) -> Tokens:
        blocks = [self._block(match.group(), match.start()) for match in _BLOCK.finditer(text)]
        ids, starts, ends, opens, closes = np.concatenate(blocks, axis=1) if blocks else np.empty((5, 0), np.int32)
        return Tokens(ids, starts, ends, opens.astype(bool), closes.astype(bool))

    def frame(self, ids: NDArray[np.int32]) -> NDArray[np.int32]:
        """The ids between the special tokens that the encoder expects."""
        return np.concatenate([self.prefix, ids, self.suffix])

    def _block(self, text: str, offset: int) -> NDArray[np.int32]:
        (encoding,) = self.backend.encode_batch([text], add_special_tokens=False)  # unlike encode, frees the GIL
        starts, ends = np.fromiter(chain.from_iterable(encoding.offsets), np.intp).reshape(-1, 2).T
        kinds = _kinds(text)
        boundary = np.concatenate([[True], _BREAKS[kinds[:-1], kinds[1:]], [True]])

        # Some tokenizers count the space before a word as part of it, or as a token of its own.
        visible = np.flatnonzero(kinds != Kind.SPACE)
        first, last = np.searchsorted(visible, starts), np.searchsorted(visible, ends) - 1
        kept = first <= last
        ids, starts, ends = np.array(encoding.ids)[kept], visible[first[kept]], visible[last[kept]] + 1

        # Several tokens may share one character, and a token's offsets may leave out its combining accent.
        boundaries = np.flatnonzero(boundary)
        word_ends = boundaries[np.searchsorted(boundaries, ends)]
        closes = word_ends <= np.append(starts, len(text))[1:]
        opens = boundary[starts] & (np.append(0, ends)[:-1] <= starts)
        return np.array([ids, starts + offset, np.where(closes, word_ends, ends) + offset, opens, closes], np.int32)


def _kinds(text: str) -> NDArray[np.int8]:
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
    for code in set(codes[_KINDS[codes] < 0].tolist()):
        _KINDS[code] = kind_of(chr(code))
    return _KINDS.take(codes)


def windows(length: int, size: int, overlap: int) -> Iterator[Window]:
    """The fewest equal windows that cover `length` tokens. Every token is owned by exactly one."""
    count = max(1, math.ceil((length - overlap) / (size - overlap))) if length else 0
    stride, margin = math.ceil((length - overlap) / max(count, 1)), overlap // 2
    for index in range(count):
        start, is_last = index * stride, index == count - 1
        end = length if is_last else start + stride + overlap
        yield Window(start, end, start + margin if index else 0, end if is_last else start + stride + margin)
