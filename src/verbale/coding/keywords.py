"""A schema's keywords as patterns."""

import re
from collections.abc import Iterable
from functools import lru_cache

from verbale.normalising.reading import pattern

NAME_HERE = "..."
_NOTHING = re.compile("(?!)")
_NEGATION = pattern(r"\b(?:no|not|never|without|non|senza|nessun[oa]?|né|\w+n't)\b(?: [\w']+){0,3} ?$")


def keyword_pattern(keywords: Iterable[str]) -> re.Pattern[str]:
    """Whole words in any letter case, the longest first. A `*` stands for the rest of a word."""
    return _compiled(tuple(keywords))


def is_negated(text: str, at: int) -> bool:
    """Whether a negation comes shortly before, in the same clause."""
    found = _NEGATION.search(text, max(at - 50, 0), at)
    return found is not None and not re.search(r"\b(?:but|and|when|after|ma|e|quando|dopo)\b", found[0])


@lru_cache(maxsize=4096)
def _compiled(keywords: tuple[str, ...]) -> re.Pattern[str]:
    words = [keyword.replace(NAME_HERE, " ").split() for keyword in sorted(keywords, key=len, reverse=True)]
    sources = [" ".join(r"\w{0,30}".join(map(re.escape, word.split("*"))) for word in own) for own in words if own]
    return pattern(rf"(?<!\w)(?=\w)(?:{'|'.join(sources)})(?!\w)") if sources else _NOTHING
