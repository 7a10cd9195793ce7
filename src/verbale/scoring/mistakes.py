"""Naming what went wrong in a document. Every value that strict F1 holds against it is in exactly one mistake."""

from collections.abc import Iterator

from verbale.scoring.results import Mistake
from verbale.scoring.strings import content_words

Key = str | tuple[int, int]
"""What must be equal for a hit: a normalised string, or offsets."""

Values = dict[str, dict[Key, str]]
"""Per label, each distinct value and how it was written."""


def find_mistakes(document: str, gold: Values, predicted: Values, language: str | None) -> Iterator[Mistake]:
    missed, spurious = _unmatched(gold, predicted), _unmatched(predicted, gold)
    for label, key in list(missed):
        if partner := next((other for other in spurious if other[1] == key), None):
            yield Mistake(document, label, "wrong role", missed.pop((label, key)), spurious.pop(partner), partner[0])
    for (label, key), text in missed.items():
        overlaps = {other: _overlap(key, other[1], language) for other in spurious if other[0] == label}
        if any(overlaps.values()):
            yield Mistake(document, label, "boundary", text, spurious.pop(max(overlaps, key=overlaps.__getitem__)))
        else:
            yield Mistake(document, label, "missed", text)
    for (label, _), text in spurious.items():
        yield Mistake(document, label, "spurious", predicted=text)


def _unmatched(side: Values, other: Values) -> dict[tuple[str, Key], str]:
    return {(label, key): text for label in side for key, text in side[label].items() if key not in other[label]}


def _overlap(a: Key, b: Key, language: str | None) -> int:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return max(0, min(a[1], b[1]) - max(a[0], b[0]))
    return len(content_words(a, language) & content_words(b, language))
