"""The record format: one shape for input, examples, gold data and output."""

from bisect import bisect_right
from typing import Any, Literal

import msgspec


class Record(msgspec.Struct, omit_defaults=True, repr_omit_defaults=True):
    """Fields left at their default are not written."""


class Span(Record):
    """A half-open range in code points; `text` is always `document.text[start:end]`."""

    text: str
    start: int
    end: int
    score: float | None = None
    page: int | None = None


class Mention(Span, kw_only=True):
    """A typed span, perhaps linked to an entity."""

    type: str
    entity: str | None = None


Filler = list[Span]
"""The spans about one thing, such as a person's initials, age and origin."""


class Event(Record):
    """What one document says happened."""

    type: str
    id: str | None = None
    roles: dict[str, list[Filler]] = {}
    values: dict[str, Any] = {}
    evidence: dict[str, list[Span]] = {}
    trigger: Span | None = None
    passages: list[Span] = []
    incident: str | None = None


class Reject(Record):
    """A string that was given as a value and is not in the text."""

    label: str
    text: str
    reason: str


class Page(Record):
    """Where a page of the original, counted from 1, lies in the text."""

    number: int
    start: int
    end: int


Annotation = dict[str, list[str | list[str]]]
"""Labels as people type them: per role or entity type, strings or lists of strings, with no offsets."""


class Document(Record):
    """A text that never changes, and what is known about it.

    `mentions`, `events` and `annotation` are None where nobody has looked, and empty where there is nothing.
    """

    id: str
    text: str
    meta: dict[str, Any] = {}
    status: Literal["done", "failed"] | None = None
    error: str | None = None
    warnings: list[str] = []
    parent: str | None = None
    pages: list[Page] = []
    mentions: list[Mention] | None = None
    events: list[Event] | None = None
    annotation: Annotation | None = None
    rejects: list[Reject] = []
    incidents: list[str] = []

    @classmethod
    def failure(cls, id: str, cause: str, meta: dict[str, Any] | None = None) -> "Document":
        """The record of something that could not be read."""
        return cls(id, "", meta or {}, status="failed", error=cause)

    @property
    def failed(self) -> bool:
        return self.status == "failed"

    @property
    def labelled(self) -> bool:
        return not (self.mentions is None and self.events is None and self.annotation is None)

    def span(self, start: int, end: int, score: float | None = None) -> Span:
        at = bisect_right(self.pages, start, key=lambda page: page.end)
        return Span(self.text[start:end], start, end, score, self.pages[at].number if at < len(self.pages) else None)
