"""CoNLL: a token and its BIO tag on each line, and a blank line after each sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from verbale.core.records import Mention
from verbale.core.text import Range, is_boundary

_PIECE = re.compile(r"[^\W_]+|\S")
_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?]+[\"”»)]*(?=\s+[\"“«(]?[A-ZÀ-Þ])|\n")


def to_conll(text: str, spans: list[Mention]) -> tuple[str, int]:
    """One document, and how many spans were left out because a longer or earlier one overlaps them."""
    tokens = list(_tokens(text, {edge for span in spans for edge in (span.start, span.end)}))
    starts = [start for start, _ in tokens]
    tags, left_out = ["O"] * len(tokens), 0
    for span in sorted(spans, key=lambda span: span.start - span.end):
        first, last = bisect_left(starts, span.start), bisect_left(starts, span.end)
        if set(tags[first:last]) == {"O"}:
            label = "_".join(span.type.split())
            tags[first:last] = [f"B-{label}", *[f"I-{label}"] * (last - first - 1)]
        else:
            left_out += 1
    lines = [f"{text[start:end]}\t{tag}\n" for (start, end), tag in zip(tokens, tags, strict=True)]
    for opening in {bisect_left(starts, match.end()) for match in _SENTENCE_END.finditer(text)}:
        if 0 < opening < len(lines) and not tags[opening].startswith("I-"):
            lines[opening - 1] += "\n"
    return "".join(["-DOCSTART-\tO\n\n", *lines, "\n"]), left_out


def _tokens(text: str, edges: set[int]) -> Iterator[Range]:
    """Words and marks, cut also wherever a span begins or ends. Accents and emoji stay whole."""
    words: list[Range] = []
    for match in _PIECE.finditer(text):
        start, end = match.span()
        if words and words[-1][1] == start and not is_boundary(text, start):
            start = words.pop()[0]
        words.append((start, end))
    cuts = sorted(edges - {edge for word in words for edge in word})
    for start, end in words:
        inner = cuts[bisect_left(cuts, start) : bisect_left(cuts, end)] if cuts else None
        yield from pairwise([start, *inner, end]) if inner else [(start, end)]
