"""The words around a name, which tell apart the entities that bear it."""

import re
from functools import lru_cache

from verbale.core.words import is_stop_word, plain

_WORD = re.compile(r"[^\W_]{4,40}")
_STEM = 6  # cutting words short stems them well enough, and in any language
_NEAR = 120


def stems(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_stem, _WORD.findall(text)))))


@lru_cache(maxsize=2**16)
def _stem(word: str) -> str:
    return "" if is_stop_word(plain(word)) else plain(word)[:_STEM].rstrip("aeios")


def around(text: str, start: int, end: int) -> str:
    """Whole words on both sides of a span."""
    before, after = text[max(0, start - _NEAR) : start], text[end : end + _NEAR]
    before = before.partition(" ")[2] if start > _NEAR else before
    return f"{before} {after.rpartition(' ')[0] if end + _NEAR < len(text) else after}"
