"""The forms in which the metrics compare strings (Bonisoli, Vilares, Rollo and Po, 2025)."""

import re
import unicodedata
from functools import cache, lru_cache

from verbale.core.language import stop_words

_ELISION = re.compile(r"^(?:l|un|dell|all|nell|dall|coll|sull)['’](?=\S)")
_WORD = re.compile(r"\w+")


@cache
def _stops(language: str | None) -> frozenset[str]:
    return stop_words(language) | ({"presso", "dentro"} if language == "it" else set())


def _lower(string: str) -> str:
    return unicodedata.normalize("NFC", string).lower()


@lru_cache(maxsize=65_536)
def normalise(string: str, language: str | None) -> str:
    """Lower case, without outer stop words or a leading Italian elision. Stop words alone ("uno", "US") stay."""
    words, stops = _lower(string).split(), _stops(language)
    content = [at for at, word in enumerate(words) if word not in stops]
    trimmed = " ".join(words[content[0] : content[-1] + 1] if content else words)
    return _ELISION.sub("", trimmed) if language == "it" else trimmed


@lru_cache(maxsize=65_536)
def content_words(string: str, language: str | None) -> frozenset[str]:
    """The words of a string without punctuation or stop words, unless it has nothing else."""
    words = frozenset(_WORD.findall(_lower(string)) or string.split())
    return words - _stops(language) or words
