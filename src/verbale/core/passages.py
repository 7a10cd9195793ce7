"""Sentences, and the passages of a text that tell of each of its events."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import sentencex
from msgspec.structs import replace

from verbale.core.language import detect_language
from verbale.core.records import Document, Event
from verbale.core.text import Range

_PARAGRAPH_GAP = re.compile(r"[\n\t]|\s{3}")


@lru_cache(maxsize=8)
def sentences(text: str) -> list[Range]:
    """In order, without the space around them."""
    found = []
    for sentence in sentencex.get_sentence_boundaries(detect_language(text) or "en", text):
        own = text[sentence["start_index"] : sentence["end_index"]]
        if trimmed := own.strip():
            start = sentence["end_index"] - len(own.lstrip())
            found.append((start, start + len(trimmed)))
    return found


def touched(ranges: Sequence[Range], start: int, end: int) -> range:
    """The numbers of the ranges, which are in order and apart, that overlap `start:end`."""
    return range(bisect_right(ranges, start, key=lambda at: at[1]), bisect_left(ranges, end, key=lambda at: at[0]))


class Layout:
    """A text's sentences, each known by its number, and the number of the paragraph that each is in."""

    def __init__(self, text: str) -> None:
        self.text, self.sentences = text, sentences(text)
        breaks = (bool(_PARAGRAPH_GAP.search(text, one[1], other[0])) for one, other in pairwise(self.sentences))
        self.paragraphs = list(accumulate(breaks, initial=0))

    def touched(self, at: Range) -> range:
        return touched(self.sentences, *at)

    def sentence(self, at: Range) -> int:
        """The one in which a place begins."""
        return min(self.touched(at).start, len(self.sentences) - 1)

    def distance(self, one: int, other: int) -> tuple[int, int]:
        """Between two sentences: in paragraphs, and in sentences."""
        return abs(self.paragraphs[one] - self.paragraphs[other]), abs(one - other)

    def distance_to(self, ordered: Sequence[int], number: int) -> tuple[int, int]:
        """From a sentence to the nearest of some others."""
        at = bisect_left(ordered, number)
        return min((self.distance(number, other) for other in ordered[max(0, at - 1) : at + 1]), default=(0, 0))


def passages_around(text: str, events: Sequence[Iterable[Range]]) -> list[list[Range]]:
    """For each event, the sentences that hold its places; and those of their paragraphs that no other event holds.

    Such a sentence goes with the nearest held one before it in its paragraph, or else the nearest after it.
    """
    layout = Layout(text)
    held: dict[int, set[int]] = {}
    for event, places in enumerate(events):
        for number in (number for at in places for number in layout.touched(at)):
            held.setdefault(number, set()).add(event)
    numbers = range(len(layout.sentences))
    for neighbour, number in (*pairwise(numbers), *pairwise(reversed(numbers))):
        if number not in held and neighbour in held and layout.paragraphs[number] == layout.paragraphs[neighbour]:
            held[number] = held[neighbour]
    passages: list[list[Range]] = [[] for _ in events]
    for number in sorted(held):
        start, end = layout.sentences[number]
        for event in held[number]:
            passages[event].append((passages[event].pop()[0] if event in held.get(number - 1, ()) else start, end))
    return passages


def add_passages(document: Document, widen: bool = False) -> Document:
    """Events that have no passages get those around their spans. With `widen`, so do the others."""
    if not document.events:
        return document
    places = [[(span.start, span.end) for span in event.spans()] for event in document.events]
    events = [
        event if event.passages and not widen else replace(event, passages=[document.span(*at) for at in own])
        for event, own in zip(document.events, passages_around(document.text, places), strict=True)
    ]
    return replace(document, events=events)


def text_of(document: Document, event: Event) -> list[Range]:
    """What tells of the event: its passages, or the whole text if it has none."""
    return [(span.start, span.end) for span in event.passages] or [(0, len(document.text))]
