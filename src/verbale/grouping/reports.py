"""The reports in a document."""

from collections.abc import Iterator
from typing import NamedTuple

from verbale.core.passages import add_passages, text_of
from verbale.core.records import Document, Event
from verbale.core.text import Range

_MAX_LENGTH = 20_000  # characters of a report that are compared
_LEAD = 600


class Report(NamedTuple):
    """`event` is None for a whole document, and `start` is where its `text` begins there.

    Of the document's metadata, only the title, the date and the language are read.
    """

    document: Document
    event: Event | None
    text: str
    start: int = 0

    @property
    def lead(self) -> str:
        return self.text[:_LEAD]


def reports_of(document: Document) -> list[Report]:
    """One for each event, in order. Each has its passages, and the first also the title and the rest of the text."""
    events = document.events or []
    told = [text_of(document, event) for event in add_passages(document).events or []] if len(events) > 1 else [[]]
    untold = _between(sorted(at for ranges in told for at in ranges), len(document.text))
    main, title = _joined(document, [*told[0], *untold]), str(document.meta.get("title") or "")
    first = Report(document, events[0] if events else None, main if title in main[:_LEAD] else f"{title}\n{main}")
    others = zip(events[1:], told[1:], strict=True)
    return [first, *(Report(document, event, _joined(document, ranges), ranges[0][0]) for event, ranges in others)]


def _between(ranges: list[Range], length: int) -> Iterator[Range]:
    reached = 0
    for start, end in [*ranges, (length, length)]:
        if start > reached:
            yield reached, start
        reached = max(reached, end)


def _joined(document: Document, ranges: list[Range]) -> str:
    return "\n".join(document.text[start:end] for start, end in sorted(ranges))[:_MAX_LENGTH]
