"""Companies, by the legal form that follows their name."""

import re
from collections.abc import Iterator

from verbale.core.text import Range
from verbale.core.words import is_stop_word, plain

LEGAL_FORM = re.compile(
    r"(?<![\w.])(?:(?i:s\.p\.a|s\.r\.l(?:\.s)?|s\.n\.c|s\.a\.s)\b\.?|(?:SpA|SPA|(?i:srls?|snc|ltd|llc|llp|plc|gmbh)|Inc)\b)"
)
_WORD_BEFORE = re.compile(r"(?<![\w.&-])([A-ZÀ-Ý][\w&-]{0,30}|&)[ \xa0]\Z")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?\n])\s*\Z")
_MAX_WORDS, _NEAR = 4, 40


def find_companies(text: str) -> Iterator[Range]:
    """The words with capitals before the form, but for one that has its capital for opening the sentence."""
    for form in LEGAL_FORM.finditer(text):
        start = form.start()
        for count in range(_MAX_WORDS):
            word = _WORD_BEFORE.search(text, max(start - _NEAR, 0), start)
            if not word or is_stop_word(plain(word[1])):
                break
            if count and word[1].istitle() and _OPENS_SENTENCE.search(text, max(word.start() - 4, 0), word.start()):
                break
            start = word.start()
        if start < form.start() and text[start] != "&":
            yield start, form.end()
