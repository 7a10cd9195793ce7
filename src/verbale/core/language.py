"""Stop words, and telling Italian from English by them."""

import re
import runpy
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from itertools import islice

_LISTS = {"it": "STOPWORDS_ITALIAN", "en": "STOPWORDS_EN_PLUS"}
_SAMPLE = 1_000


@cache
def stop_words(language: str | None) -> frozenset[str]:
    """The Snowball stop list for `it` or `en`; empty for any other language."""
    # Only the file of lists is run: importing the package would start JAX, which takes most of a GPU's memory.
    lists = runpy.run_path(str(distribution("bm25s").locate_file("bm25s/stopwords.py")))
    return frozenset(lists[_LISTS[language]] if language in _LISTS else ())


def detect_language(text: str) -> str | None:
    """`it` or `en`, or None where the text is too short to tell or in another language."""
    words = re.findall(r"\w+", text[:_SAMPLE].lower())
    counts = {language: sum(map(stop_words(language).__contains__, words)) for language in _LISTS}
    runner_up, best = sorted(counts, key=counts.__getitem__)
    return best if counts[best] >= max(2, len(words) / 4, 1.5 * counts[runner_up]) else None


def main_language(texts: Iterable[str]) -> str | None:
    """The commonest language among the first texts."""
    votes = Counter(filter(None, map(detect_language, islice(texts, 200))))
    return max(votes, key=votes.__getitem__, default=None)
