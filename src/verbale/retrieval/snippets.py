"""The stretch of a document that best shows why it was found."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping

from verbale.core.records import Document, Span
from verbale.core.words import WORD, plain

_LENGTH, _LEAD = 240, 60  # characters in all, and before the first match
_MAX_MATCHES = 500


def snippet(document: Document, words: Mapping[str, str], passage: int | None) -> tuple[Span, list[Span]]:
    """The snippet and the matching words in it. `words` maps each form to its term in the query.

    It is the stretch with the most different terms or, with none, the `passage` that starts there.
    """
    text, matches = document.text, sorted(_matches(document.text, words))
    starts = [start for start, _, _ in matches]

    def merit(first: int) -> tuple[int, int]:
        within = matches[first : bisect_right(starts, starts[first] + _LENGTH - _LEAD)]
        return len({term for _, _, term in within}), len(within)

    start = passage or 0
    if matches:
        first = starts[max(range(len(matches)), key=merit)]
        start = max(0, min(first - _LEAD, len(text) - _LENGTH))
        start = start and (text.find(" ", start, first) + 1 or first)
    end = start + _LENGTH
    end = len(text) if end >= len(text) else max(text.rfind(" ", start, end), end - _LEAD)
    return document.span(start, end), [document.span(a, b) for a, b, _ in matches if start <= a and b <= end]


def _matches(text: str, words: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    """Only the text's different words are compared with the query's, which is what keeps long texts quick."""
    for spelling in sorted({word for word in set(WORD.findall(text)) if plain(word) in words} if words else ()):
        at, count = text.find(spelling), 0
        while at >= 0 and count < _MAX_MATCHES:
            whole = next(
                found for found in WORD.finditer(text, max(at - 1, 0), at + len(spelling) + 1) if found.end() > at
            )
            if whole.span() == (at, at + len(spelling)):
                count += 1
                yield at, whole.end(), words[plain(spelling)]
            at = text.find(spelling, at + 1)
