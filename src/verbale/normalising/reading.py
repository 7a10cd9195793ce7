"""What finders know about a document, and what they give back."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from verbale.core.language import stop_words
from verbale.core.records import Document, Normalised, Section
from verbale.core.text import Range

_NEAR, _SAMPLE = 120, 3_000  # characters
_TIME = re.compile(r"(?<![\d:+-])(?:[01]\d|2[0-3]):[0-5]\d(?![:\d]*\s*[AaPp]\.?[Mm])")
_PIECE = re.compile(r"\\.|\[(?:\\.|[^]])+]|[ ']")  # of a pattern: an escape, a set, a space or an apostrophe
_SENTENCE_END = re.compile(r"(?<=\w{3})[.!?;]\s|[!?]|\n\s*\n")


class Found(NamedTuple):
    """`value` is None where the text does not settle it."""

    start: int
    end: int
    value: Normalised | None


class Reference(NamedTuple):
    """When a text was written, by the writer's clock."""

    moment: datetime
    has_time: bool
    written: str


class Reading:
    """In a text that is known to tell of the `past`, a weekday with no sign of tense is the last such day."""

    def __init__(self, document: Document, past: bool = False) -> None:
        self.document, self.text, self.past = document, document.text, past

    @cached_property
    def language(self) -> str | None:
        """Judged on slight evidence, since messages and the headings of judgments have few stop words."""
        if (given := str(self.document.meta.get("lang", ""))[:2].lower()) in ("it", "en"):
            return given
        words = re.findall(r"[^\W\d]{2,}", self.text[:_SAMPLE].lower())
        leanings = [(word in stop_words("it")) - (word in stop_words("en")) for word in words]
        italian, english = leanings.count(1), leanings.count(-1)
        return "it" if italian > 2 * english else "en" if english > 2 * italian else None

    def reference(self, at: int) -> Reference | None:
        """The date of the section at an offset, such as a message in a chat, or else of the document."""
        index = bisect_right(self._dated, at, key=lambda section: section.start) - 1
        meta = self._dated[index].meta if index >= 0 and at < self._dated[index].end else self.document.meta
        written = str(meta.get("date"))
        if len(written) == len("2024-03-02") and (time := _TIME.search(f"{meta.get('time')} {meta.get('date_text')}")):
            written += f"T{time[0]}"
        try:
            return Reference(datetime.fromisoformat(written).replace(tzinfo=None), ":" in written, written)
        except ValueError:  # none, or only a month or a year
            return None

    def before(self, at: int, length: int = 30) -> str:
        return self.text[max(at - length, 0) : at]

    def sentence(self, start: int, end: int) -> str:
        """The words around a range, as far as its sentence goes."""
        before, after = _SENTENCE_END.split(self.before(start, _NEAR)), self.text[end : end + _NEAR]
        return f"{before[-1]} {_SENTENCE_END.split(after)[0]}"

    def value(
        self, text: str, evidence: Iterable[Range] = (), reference: str | None = None, /, **parts: str | None
    ) -> Normalised:
        given = {name: part for name, part in parts.items() if part}
        return Normalised(text, "derived", given, [self.document.span(*at) for at in evidence], reference)

    @cached_property
    def _dated(self) -> list[Section]:
        return sorted((s for s in self.document.sections if "date" in s.meta), key=lambda section: section.start)


def pattern(source: str) -> re.Pattern[str]:
    """In any letter case. Outside square brackets, a space stands for a gap or a line break; `'` is any apostrophe."""

    def loosened(piece: re.Match[str]) -> str:
        return {" ": r"(?:\s{1,4})", "'": "['’]"}.get(piece[0]) or piece[0].replace("'", "'’")

    return re.compile(_PIECE.sub(loosened, source), re.IGNORECASE)
