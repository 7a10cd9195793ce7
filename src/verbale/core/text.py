"""Word boundaries, and finding a typed string in a text without losing the text's offsets."""

import unicodedata
from functools import cache, cached_property

Range = tuple[int, int]

_LOOKALIKES = str.maketrans("‘’‚‛`´“”„«»‐‑‒–—−", "''''''\"\"\"\"\"------")
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_JOINER = "\u200d"


@cache
def _is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M" or char == _JOINER or "\U0001f3fb" <= char <= "\U0001f3ff"


@cache
def _is_wordlike(char: str) -> bool:
    return (char.isalnum() or _is_mark(char)) and not unicodedata.name(char, "").startswith(_UNSPACED_SCRIPTS)


def is_boundary(text: str, at: int) -> bool:
    """Whether a span may begin or end here: not within a word, an accented letter or a compound emoji."""
    if not 0 < at < len(text):
        return True
    before, after = text[at - 1], text[at]
    return not (_is_mark(after) or before == _JOINER or (_is_wordlike(before) and _is_wordlike(after)))


@cache
def _fold_char(char: str) -> str:
    if char.isspace() or unicodedata.category(char) == "Cf":
        return ""
    return "".join(unicodedata.normalize("NFKD", char.translate(_LOOKALIKES)).casefold().split())


def fold(string: str) -> str:
    """The form in which two spellings are equal: any letter case, spacing, quote style or accent encoding."""
    return "".join(map(_fold_char, string))


class Finder:
    """Finds every occurrence of strings in one text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._folded = fold(text)

    @cached_property
    def _origin(self) -> list[int]:
        """For each character of the folded text, the offset that it came from."""
        return [at for at, char in enumerate(self.text) for _ in _fold_char(char)]

    def find(self, string: str) -> list[Range]:
        """The whole-word occurrences of `string`, in order."""
        wanted, found = fold(string), []
        at = self._folded.find(wanted) if wanted else -1
        while at >= 0:
            start, end = self._origin[at], self._origin[at + len(wanted) - 1] + 1
            if is_boundary(self.text, start) and is_boundary(self.text, end) and fold(self.text[start:end]) == wanted:
                found.append((start, end))
            at = self._folded.find(wanted, at + 1)
        return found
