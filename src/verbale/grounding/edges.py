"""Punctuation at the edges of a span."""

import re

from verbale.core.text import Range

PAIRS = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "(": ")", "[": "]"}

_OPENER_OF = {last: first for first, last in PAIRS.items() if last not in "'’"}  # those two are apostrophes as well
_FULL_STOP = re.compile(r"(?:(?<![.\w])[^\W\d]{5,}|\d)\.$")  # a shorter word may be an abbreviation
_INITIAL = re.compile(r"\w\. ?[^\W\d]$")
_REACH = 40


def tidy(text: str, start: int, end: int) -> Range:
    """Without loose punctuation. A quote or a bracket stays only with its partner, and only around a part."""
    while end - start > 1:
        first, last = text[start], text[end - 1]
        if first.isspace() or first in ",;:" or (first in PAIRS and PAIRS[first] not in text[start + 1 : end - 1]):
            start += 1
        elif _is_loose(text, start, end - 1) or (
            last == "." and _FULL_STOP.search(text, max(start, end - _REACH), end)
        ):
            end -= 1
        else:
            break
    string, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    if (after in _OPENER_OF and _surplus(string, after) > 0) or (after == "." and _INITIAL.search(string[-4:])):
        end += 1
    if PAIRS.get(before) in _OPENER_OF and _surplus(text[start:end], PAIRS[before]) != 0:
        start -= 1
    return start, end


def _is_loose(text: str, start: int, at: int) -> bool:
    if text[at] in "'’":
        return text[start - 1 : start] in ("'", "‘")
    return (
        text[at].isspace() or text[at] in ",;:" or (text[at] in _OPENER_OF and _surplus(text[start:at], text[at]) < 1)
    )


def _surplus(string: str, closer: str) -> int:
    """How many more times it is opened than closed."""
    opener = _OPENER_OF[closer]
    return string.count(opener) % 2 if opener == closer else string.count(opener) - string.count(closer)
