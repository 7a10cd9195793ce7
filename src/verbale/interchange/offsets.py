"""Offsets as other tools count them, to and from code points."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import Literal, NamedTuple

from verbale.core.errors import InputError
from verbale.core.records import Span

OffsetType = Literal["p", "j"]
"""GATE's names for code points, as Python counts, and UTF-16 units, as Java and JavaScript do."""

# Each rule gives the characters that count for more, or less, than one.
Rule = tuple[re.Pattern[str], int]
_UTF16: Rule = re.compile("[\U00010000-\U0010ffff]"), 1
_CRLF_AS_ONE: Rule = re.compile("\r(?=\n)"), -1
_LF_AS_TWO: Rule = re.compile("(?<!\r)\n"), 1
_SPACING = re.compile(r"\s+|\\n")  # Label Studio quotes a line break as a backslash and an n


class Counting:
    """One way to count the characters of a text. `first` is the offset of its first character."""

    def __init__(self, text: str, rules: Sequence[Rule] = (), first: int = 0) -> None:
        marks = sorted((match.start(), extra) for pattern, extra in rules for match in pattern.finditer(text))
        self.text = text
        self._marks = [at for at, _ in marks]
        self._shifts = list(accumulate((extra for _, extra in marks), initial=first))

    @classmethod
    def of(cls, text: str, offsets: OffsetType) -> "Counting":
        return cls(text, [_UTF16] if offsets == "j" else [])

    def offset(self, at: int) -> int:
        """What this counting calls the code point `at`."""
        return at + self._shifts[bisect_left(self._marks, at)]

    def range(self, span: Span) -> tuple[int, int]:
        return self.offset(span.start), self.offset(span.end)

    def span(self, start: int, end: int) -> Span | None:
        """None if the range is reversed, leaves the text or cuts a character in two."""
        first, last = self._code_point(start), self._code_point(end)
        return None if first is None or last is None or first > last else Span(self.text[first:last], first, last)

    def _code_point(self, offset: int) -> int | None:
        size = len(self.text)
        at = bisect_left(range(size + 1), offset, key=self.offset) if self._marks else offset - self._shifts[0]
        return at if 0 <= at <= size and self.offset(at) == offset else None


class Quote(NamedTuple):
    """What a file says lies in some ranges; `text` is None where it does not say."""

    name: str
    ranges: Sequence[tuple[int, int]]
    text: str | None


def locate(text: str, quotes: Sequence[Quote]) -> list[list[Span]]:
    """The spans of each quote, under the first counting that fits them all. Raises InputError if none does."""
    reached = 0
    for counting in _countings(text):
        found = []
        for quote in quotes:
            spans = [span for start, end in quote.ranges if (span := counting.span(start, end)) and span.text]
            if len(spans) < len(quote.ranges) or not _says(quote, spans):
                break
            found.append(spans)
        else:
            return found
        reached = max(reached, len(found))
    quote = quotes[reached]
    start, end = quote.ranges[0][0], quote.ranges[-1][1]
    fault = f"is empty or outside the text's {len(text)} characters"
    if 0 <= start < end <= len(text):
        fault = f"quotes {quote.text!r:.80}, but the text there is {text[start:end]!r:.80}"
    raise InputError(f"{quote.name}, from {start} to {end}, {fault}. Use the very text that was annotated.")


def _countings(text: str) -> Iterator[Counting]:
    """Code points first. A tool may have counted a byte-order mark, or seen other line endings than the file has."""
    for first, lines, units in product((0, 1), ([], [_CRLF_AS_ONE], [_LF_AS_TWO]), ([], [_UTF16])):
        yield Counting(text, [*lines, *units], first)


def _says(quote: Quote, spans: list[Span]) -> bool:
    covered = " ".join(span.text for span in spans)
    if quote.text in (None, covered):
        return True
    # Spacing may differ inside, but not at the edges, where it would let a count that is off by one pass.
    quoted = quote.text or ""
    same_edges = all(covered[at].isspace() <= quoted.replace("\\n", " ")[at:][:1].isspace() for at in (0, -1))
    return same_edges and _SPACING.sub("", covered) == _SPACING.sub("", quoted)
