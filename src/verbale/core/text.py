"""Word boundaries, and finding a typed string in a text without losing the text's offsets."""

import hashlib
import re
import unicodedata
from bisect import bisect_left, bisect_right
from enum import IntEnum
from functools import cache, cached_property
from itertools import accumulate

Range = tuple[int, int]

_SPACE_BY_PUNCTUATION = re.compile(r"(?<![\w\u0300-\u036f]) | (?!\w)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LOOKALIKES = str.maketrans("‘’‚‛`´“”„«»‐‑‒–—−", "''''''\"\"\"\"\"------")
# Names of characters that form no words with their neighbours: scripts without spaces, and parts of emoji.
_STANDALONE = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "EMOJI", "VARIATION")


class Kind(IntEnum):
    """What a character means for word boundaries."""

    SPACE = 0
    LETTER = 1
    ACCENT = 2
    MODIFIER = 3
    JOINER = 4
    OTHER = 5


@cache
def kind_of(char: str) -> Kind:
    if char.isspace():
        return Kind.SPACE
    if char == "\u200d":
        return Kind.JOINER
    in_words = not unicodedata.name(char, "").startswith(_STANDALONE)
    if unicodedata.category(char)[0] == "M" or unicodedata.name(char, "").startswith("EMOJI MODIFIER"):
        return Kind.ACCENT if in_words else Kind.MODIFIER
    return Kind.LETTER if char.isalnum() and in_words else Kind.OTHER


def breaks(before: Kind, after: Kind) -> bool:
    """Whether a span may begin or end between two characters: not in a word, an accented letter or an emoji."""
    if Kind.SPACE in (before, after):
        return True
    if after in (Kind.ACCENT, Kind.MODIFIER, Kind.JOINER) or before == Kind.JOINER:
        return False
    return not (before in (Kind.LETTER, Kind.ACCENT) and after == Kind.LETTER)


def is_boundary(text: str, at: int) -> bool:
    return not 0 < at < len(text) or breaks(kind_of(text[at - 1]), kind_of(text[at]))


@cache
def _fold_char(char: str) -> str:
    if char.isspace() or unicodedata.category(char) == "Cf":
        return ""
    return "".join(unicodedata.normalize("NFKD", char.translate(_LOOKALIKES)).casefold().split())


def _squeeze(string: str) -> str:
    return "".join(map(_fold_char, string))


def fold(string: str) -> str:
    """The form in which two spellings are equal: any letter case, quote style, accent encoding or loose spacing."""
    words = " ".join(filter(None, map(_squeeze, string.split())))
    return _SPACE_BY_PUNCTUATION.sub("", words)


def printable(string: str) -> str:
    """One line with no control characters, which a terminal would obey."""
    return " ".join(_CONTROL.sub(" ", string).split())


def text_digest(text: str) -> str:
    """A short mark by which a text can be recognised later, with no copy of it."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Finder:
    """Finds every occurrence of strings in one text."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _squeezed(self) -> str:
        return _squeeze(self.text)

    @cached_property
    def _ends(self) -> list[int]:
        """For each character of the text, where it ends in the squeezed text."""
        return list(accumulate(map(len, map(_fold_char, self.text))))

    def find(self, string: str) -> list[Range]:
        """The whole-word occurrences of `string`, in order."""
        wanted, folded, found = _squeeze(string), fold(string), []
        at = self._squeezed.find(wanted) if wanted else -1
        while at >= 0:
            start, end = bisect_right(self._ends, at), bisect_left(self._ends, at + len(wanted)) + 1
            if is_boundary(self.text, start) and is_boundary(self.text, end) and fold(self.text[start:end]) == folded:
                found.append((start, end))
            at = self._squeezed.find(wanted, at + 1)
        return found
