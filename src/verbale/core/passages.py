"""Sentences, and the passages of a text that tell of each of its events."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache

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


def opens_paragraph(text: str, ranges: Sequence[Range], number: int) -> bool:
    return number == 0 or bool(_PARAGRAPH_GAP.search(text, ranges[number - 1][1], ranges[number][0]))


def passages_around(text: str, events: Sequence[Iterable[Range]]) -> list[list[Range]]:
    """For each event, the sentences that hold its places; and those of their paragraphs that no other event holds.

    Such a sentence goes with the nearest held one before it in its paragraph, or else the nearest after it.
    """
    ranges = sentences(text)
    held: dict[int, set[int]] = {}
    for event, places in enumerate(events):
        for number in (number for at in places for number in touched(ranges, *at)):
            held.setdefault(number, set()).add(event)
    for number in range(len(ranges)):
        if number not in held and number - 1 in held and not opens_paragraph(text, ranges, number):
            held[number] = held[number - 1]
    for number in reversed(range(len(ranges))):
        if number not in held and number + 1 in held and not opens_paragraph(text, ranges, number + 1):
            held[number] = held[number + 1]
    passages: list[list[Range]] = [[] for _ in events]
    for number in sorted(held):
        for event in held[number]:
            start = passages[event].pop()[0] if event in held.get(number - 1, ()) else ranges[number][0]
            passages[event].append((start, ranges[number][1]))
    return passages


def add_passages(document: Document) -> Document:
    """Events that have no passages get those around their spans."""
    if not document.events:
        return document
    places = [[(span.start, span.end) for span in event.spans()] for event in document.events]
    events = [
        event if event.passages else replace(event, passages=[document.span(*at) for at in own])
        for event, own in zip(document.events, passages_around(document.text, places), strict=True)
    ]
    return replace(document, events=events)


def text_of(document: Document, event: Event) -> list[Range]:
    """What tells of the event: its passages, or the whole text if it has none."""
    return [(span.start, span.end) for span in event.passages] or [(0, len(document.text))]
