"""The reports in a document."""

from typing import NamedTuple

from verbale.core.passages import add_passages, text_of
from verbale.core.records import Document, Event
from verbale.core.text import text_digest

MAX_LENGTH = 20_000  # characters of a report that are compared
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
    """One for each event, in order. An only event is told by the whole text, and one of several by its passages."""
    events = document.events or []
    if len(events) > 1:
        told = (text_of(document, event) for event in add_passages(document).events or [])
        return [
            Report(document, event, "\n".join(document.text[a:b] for a, b in ranges)[:MAX_LENGTH], ranges[0][0])
            for event, ranges in zip(events, told, strict=True)
        ]
    title, text = str(document.meta.get("title") or ""), document.text[:MAX_LENGTH]
    return [Report(document, events[0] if events else None, text if title in text[:_LEAD] else f"{title}\n{text}")]
