"""Words as grounding compares them."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit

from verbale.core.language import stop_words
from verbale.core.text import fold
from verbale.grounding.vocabulary import ROUND_NUMBERS

STEM = 4
"""Two forms of one word share at least this many letters at their start."""

_SHARED = 0.75  # and at least this much of the longer one
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # scripts in which each character counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|(?:\d[.,:/](?=\d)|[^\W_{_UNSPACED}]|[\u0300-\u036f\u00ad])+")
_DIGITS = re.compile(r"\d+(?:[.,:/]\d+)*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_NUMBER_LANGUAGES = ("it", "en", "de", "es", "fr", "nl", "pt")
_NEGATIONS = frozenset({"non", "no", "not", "never", "mai", "senza", "without"})
_MAGNITUDES = {"mila": "1000", "milione": "1000000", "milioni": "1000000", "miliardo": "1000000000"}
_MAGNITUDES |= {"miliardi": "1000000000"}


class Word(NamedTuple):
    """`key` has no case or accents. `number` is the word's value, however it is written, or empty."""

    start: int
    end: int
    key: str
    number: str
    stop: bool
    capital: bool

    @property
    def is_count(self) -> bool:
        """Whether it is a plain number, in digits or in letters."""
        return self.number[-1:].isdigit() and (not _unit(self) or _unit(self) in _MAGNITUDES)

    @property
    def fixed(self) -> str:
        """What a match may neither add, drop nor change: a number or a negation."""
        if self.key in ROUND_NUMBERS:
            return self.key[: STEM + 1]
        return self.number or ("not" if self.key in _NEGATIONS else "")


def words_of(text: str, language: str | None, start: int = 0, end: int | None = None) -> list[Word]:
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(match.start(), match.end(), *_describe(match.group(), language)) for match in found]


def alike(ours: Word, theirs: Word) -> bool:
    """Whether two words are equal, the same number, or forms of one word."""
    if ours.number or theirs.number:
        return ours.number == theirs.number and _unit(ours) == _unit(theirs)
    shared = max(STEM, math.ceil(_SHARED * max(len(ours.key), len(theirs.key))))
    return ours.key == theirs.key or (len(ours.key) >= shared and ours.key[:shared] == theirs.key[:shared])


def _unit(word: Word) -> str:
    """The letters written together with a number, as in "25enne"."""
    return _DIGITS.sub("", word.key) if _DIGITS.search(word.key) else ""


@lru_cache(maxsize=65_536)
def _describe(word: str, language: str | None) -> tuple[str, str, bool, bool]:
    key = "".join(char for char in fold(word) if not unicodedata.combining(char))
    stop = unicodedata.normalize("NFC", word.lower()) in stop_words(language) and key not in _NEGATIONS
    number = _number(key, language)
    if stop and number in ("0", "1"):  # "una" and "o" are seldom numbers
        number = ""
    return key, number, stop and not number, word[0].isupper()


def _number(key: str, language: str | None) -> str:
    if not (digits := _DIGITS.findall(key)):
        languages = [language] if language in _NUMBER_LANGUAGES else _NUMBER_LANGUAGES[:2]
        digits = [spelt for name in languages if (spelt := alpha2digit(key, name, 0)) != key][:1]
    digits = [re.sub("[.,]", "", number) if _THOUSANDS.fullmatch(number) else number for number in digits]
    magnitude = _MAGNITUDES.get(key.lstrip("0123456789.,"))
    return " ".join([*digits, magnitude] if magnitude else digits)
