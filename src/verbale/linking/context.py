"""The words around a name, which tell apart the entities that bear it."""

import re

from verbale.core.words import is_stop_word, plain

_WORD = re.compile(r"[^\W_]{4,}")
_STEM = 6  # cutting words short stems them well enough, and in any language
_NEAR = 120


def stems(text: str) -> list[str]:
    words = map(plain, _WORD.findall(text))
    return list(dict.fromkeys([word[:_STEM].rstrip("aeios") or word for word in words if not is_stop_word(word)]))


def around(text: str, start: int, end: int) -> str:
    """Whole words on both sides of a span."""
    before, after = text[max(0, start - _NEAR) : start], text[end : end + _NEAR]
    before = before.partition(" ")[2] if start > _NEAR else before
    return f"{before} {after.rpartition(' ')[0] if end + _NEAR < len(text) else after}"
