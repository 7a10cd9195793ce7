"""Words as keyword search sees them: cut at apostrophes and punctuation, with no letter case or accents."""

import re
import threading
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import Stemmer

from verbale.core.language import stop_words

LANGUAGES = ("it", "en")
MAX_LENGTH = 64
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # in Chinese and Japanese, each character counts as a word
_LETTER = rf"[^\W_\u02bc{_UNSPACED}]"  # Unicode classes the apostrophe U+02BC as a letter
_WITHIN = "[\u0300-\u036f\xad]"  # loose accents, and the soft hyphen
WORD = re.compile(rf"{_LETTER}++(?:{_WITHIN}++{_LETTER}*+)*+|[{_UNSPACED}]")
_ROUGH = bytes(code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_REMOVE_WITHIN = re.compile(_WITHIN).sub


@lru_cache(maxsize=2**18)
def plain(word: str) -> str:
    return _REMOVE_WITHIN("", unicodedata.normalize("NFKD", word[:MAX_LENGTH]).casefold())


def rough_words(text: str) -> list[bytes]:
    """A quick first cut, at ASCII spaces and punctuation. `words_of` each piece, decoded, gives the text's words."""
    return text.encode().translate(_ROUGH).split()


def words_of(text: str) -> list[str]:
    return list(map(plain, WORD.findall(text)))


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for entry in stop_words(language) for word in words_of(entry))


def is_stop_word(word: str) -> bool:
    return word in _stop_words()


class _Stemmers(threading.local):
    """A stemmer keeps state while it works, so each thread has its own."""

    def __init__(self) -> None:
        self.of = {language: Stemmer.Stemmer(language, 0) for language in LANGUAGES}


_stemmers = _Stemmers()


def stems_of(words: Sequence[str], language: str | None) -> list[list[str]]:
    """The words' stems in `language`, as one list; in any other language, a list for each language that we know."""
    return [_stemmers.of[name].stemWords(words) for name in LANGUAGES if language not in LANGUAGES or name == language]
