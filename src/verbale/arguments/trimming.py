"""The span that an LLM's string stands for, in the view of a trained model."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from verbale.core.records import Span
from verbale.grounding import Locator
from verbale.grounding.words import Word, alike, words_of

_OVERLAP = 5.0  # its weight against the log of the model's confidence
_UNSEEN = 0.01  # the confidence in a span that is none of the model's options


def trimmed(string: str, located: Span | None, options: Sequence[tuple[Span, float]], locator: Locator) -> Span | None:
    """The best of the model's options that say the same in more or fewer words, if it beats the string as located."""
    ours = words_of(string, locator.language)
    best, to_beat = located, 0.0 if located is None else math.log(_UNSEEN) + _OVERLAP
    for span, confidence in options:
        theirs = words_of(span.text, locator.language)
        is_given = located is not None and span.text == located.text
        overlap = 1.0 if is_given else _overlap(ours, theirs)
        score = math.log(max(confidence, _UNSEEN)) + _OVERLAP * overlap
        if overlap and score > to_beat and (is_given or _agree(ours, theirs)):
            placed = located if located and is_given else replace(span, match="aligned")
            best, to_beat = replace(placed, score=round(confidence, 3)), score
    return best


def _overlap(ours: list[Word], theirs: list[Word]) -> float:
    """The F1 of their content words."""
    ours, theirs = ([word for word in words if not word.stop] or words for words in (ours, theirs))
    shared = min(sum(any(alike(word, other) for other in b) for word in a) for a, b in ((ours, theirs), (theirs, ours)))
    return 2 * shared / max(len(ours) + len(theirs), 1)


def _agree(ours: list[Word], theirs: list[Word]) -> bool:
    """One may have names and numbers that the other lacks, but not both, as that would be a change."""
    a, b = (Counter(word.fixed for word in words if word.fixed) for words in (ours, theirs))
    return a["not"] == b["not"] and not (_adds(ours, theirs) and _adds(theirs, ours))


def _adds(words: list[Word], others: list[Word]) -> bool:
    known = {word.number or word.key for word in others}
    return any(
        (word.number or word.key) not in known for word in words if word.number or (word.capital and not word.stop)
    )
