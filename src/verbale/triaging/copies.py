"""Finding copies. Fingerprints suggest earlier texts, and a word-by-word comparison decides."""

import hashlib
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Generic, TypeVar

import numpy as np
from rapidfuzz.distance import Levenshtein

from verbale.core.words import WORD, is_stop_word, plain, words_of
from verbale.normalising.numbers import parse_number
from verbale.normalising.periods import MONTHS, WEEKDAYS

K = TypeVar("K", bound=Hashable)

_SIMILARITY = 0.8  # the share of words that a copy has in their places
_SHORTEST = 40  # words; below that, one word can make all the difference, so only the same text is a copy
_SHINGLE, _FINGERPRINTS = 5, 6
_CROWD = 20  # texts that a fingerprint may list; more would be boilerplate
_COMPARED = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def fingerprints(text: str) -> list[int]:
    """That of all its words, and the lowest hashes of its runs of words, which a near copy mostly shares."""
    words = words_of(text)
    if not words:
        return []
    whole = int.from_bytes(hashlib.blake2b(" ".join(words).encode(), digest_size=7).digest())
    if len(words) < _SHORTEST:
        return [whole]
    codes, runs = np.array([zlib.crc32(word.encode()) for word in words], np.uint64), len(words) - _SHINGLE + 1
    hashes = np.zeros(runs, np.uint64)
    for offset in range(_SHINGLE):
        hashes = (hashes + codes[offset : offset + runs]) * _MIXER
    return [whole, *np.unique(hashes >> np.uint64(1))[:_FINGERPRINTS].tolist()]


class Originals(Generic[K]):
    """The texts that are not copies, by fingerprint. It starts from those `known`, and notes what is `added`."""

    def __init__(self, text_of: Callable[[K], str], known: Iterable[tuple[int, K]] = ()) -> None:
        self._text_of, self._having = text_of, defaultdict[int, list[K]](list)
        self.added: list[tuple[int, K]] = []
        for fingerprint, key in known:
            self._having[fingerprint].append(key)

    def match(self, key: K, text: str, own: list[int]) -> tuple[K, float] | None:
        """The original of a text, and how alike they are. A text that has none becomes one, with its `own` prints."""
        shared = Counter(other for fingerprint in own for other in self._having.get(fingerprint, ()))
        shared.update(self._having.get(own[0], []) * _FINGERPRINTS if own else ())
        for other, count in shared.most_common(_COMPARED):
            if count > 1 and (alike := similarity(self._text_of(other), text)):
                return other, alike
        for fingerprint in own:
            if fingerprint == own[0] or len(self._having[fingerprint]) < _CROWD:
                self._having[fingerprint].append(key)
                self.added.append((fingerprint, key))
        return None


def similarity(original: str, copy: str) -> float | None:
    """None unless one is a copy. A form filled in twice is not, nor is a story told again with another toll."""
    written, (one, other) = zip(_words(original), _words(copy), strict=True)
    if one == other:
        return 1.0
    alike = Levenshtein.normalized_similarity(one, other, score_cutoff=_SIMILARITY)
    if not alike or min(len(one), len(other)) < _SHORTEST:
        return None
    for old, new in _differences(one, other):
        is_at_edge = old.start == 0 or old.stop == len(one)  # where the bylines are
        if all(any(_is_fact(word, is_at_edge) for word in words) for words in (written[0][old], written[1][new])):
            return None
    return round(alike, 3)


@lru_cache(maxsize=2 * _COMPARED)
def _words(text: str) -> tuple[list[str], list[str]]:
    """As written, and plain."""
    written = WORD.findall(text)
    return written, list(map(plain, written))


def _differences(one: list[str], other: list[str]) -> Iterator[tuple[slice, slice]]:
    for differs, run in groupby(Levenshtein.opcodes(one, other, score_hint=0), lambda step: step.tag != "equal"):
        if differs and (steps := list(run)):
            yield slice(steps[0].src_start, steps[-1].src_end), slice(steps[0].dest_start, steps[-1].dest_end)


def _is_fact(word: str, is_at_edge: bool) -> bool:
    """A number, a day or a name."""
    folded = plain(word)
    if any(map(str.isdigit, word)) or parse_number(word) is not None or folded in MONTHS or folded in WEEKDAYS:
        return True
    return word[0].isupper() and not (is_at_edge or is_stop_word(folded))
