"""The record format: one shape for input, examples, gold data and output."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, Literal

import msgspec


class Record(msgspec.Struct, omit_defaults=True, repr_omit_defaults=True):
    """Fields left at their default are not written."""


Match = Literal["exact", "normalised", "aligned", "meaning"]
"""How a string was found in the text, from the strictest way to the loosest."""


class Span(Record):
    """A half-open range in code points; `text` is always `document.text[start:end]`.

    A span that was given as a string says how it `match`ed, and is `ambiguous` if its place is a guess among several.
    A committee names the members that gave it `votes`, and marks it `disputed` unless they all did.
    In a transcript, `time` is the second of the audio at which its phrase begins.
    """

    text: str
    start: int
    end: int
    score: float | None = None
    page: int | None = None
    match: Match | None = None
    ambiguous: bool = False
    votes: list[str] = []
    disputed: bool = False
    time: float | None = None


class Normalised(Record):
    """What a mention means, in a standard form and in `parts`. It is never a quotation, as `origin` says.

    It rests on the mention, on any further `evidence` and, for a relative date, on the `reference` that it counts from.
    """

    value: str
    origin: Literal["derived"]
    parts: dict[str, str] = {}
    evidence: list[Span] = []
    reference: str | None = None


ROLE = "for_role"
"""The key of a mention's `meta` that says that it was made for a filler, and of which role."""


class Mention(Span, kw_only=True):
    """A typed span, perhaps linked to an entity."""

    type: str
    entity: str | None = None
    id: str | None = None
    meta: dict[str, Any] = {}
    normalised: Normalised | None = None


class Section(Span, kw_only=True):
    """A typed part of a document, such as the reasons of a judgment."""

    type: str
    id: str | None = None
    meta: dict[str, Any] = {}


Filler = list[Span]
"""The spans about one thing, such as a person's initials, age and origin."""


Modality = Literal["attempted", "alleged", "denied"]


class Place(Record):
    """An entry of a gazetteer. `country` is an ISO code, and `id` the entry's own, such as its number in GeoNames."""

    name: str
    level: Literal["country", "region", "town"]
    country: str | None = None
    region: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    id: str | None = None


class Detail(Record):
    """What stands behind a value. It is `quoted` from its evidence, `derived` from it, or `entered` `by` a person.

    An integer that is not exact lies between `low` and `high`, of which one may be open, or is `approximate`.
    """

    origin: Literal["quoted", "derived", "entered"]
    low: int | None = None
    high: int | None = None
    approximate: bool = False
    place: Place | None = None
    by: str | None = None


class Event(Record):
    """What one document says happened. With a `modality`, it does not say that it simply did.

    A value that is not known is absent. `evidence` and `details` have the same names as `values`.
    """

    type: str
    id: str | None = None
    roles: dict[str, list[Filler]] = {}
    values: dict[str, Any] = {}
    evidence: dict[str, list[Span]] = {}
    trigger: Span | None = None
    passages: list[Span] = []
    incident: str | None = None
    meta: dict[str, Any] = {}
    summary: str | None = None
    modality: Modality | None = None
    details: dict[str, Detail] = {}

    def spans(self) -> Iterator[Span]:
        fillers = [filler for role in self.roles.values() for filler in role]
        for spans in (*fillers, *self.evidence.values(), self.passages, [self.trigger] if self.trigger else []):
            yield from spans


class Layer(Record):
    """The content of one annotation set."""

    mentions: list[Mention] = []
    events: list[Event] = []
    sections: list[Section] = []

    def spans(self) -> Iterator[Span]:
        yield from self.mentions
        yield from self.sections
        for event in self.events:
            yield from event.spans()


class Reject(Record):
    """A string that was given as a value and is not one. `reason` completes the sentence "It is ...".

    One that a committee outvoted has the `span` where it stands, for a reviewer to accept.
    """

    label: str
    text: str
    reason: str
    span: Span | None = None


class Page(Record):
    """Where a page of the original, counted from 1, lies in the text, and whether `ocr` read it."""

    number: int
    start: int
    end: int
    ocr: bool = False


class Cue(Record):
    """Where a phrase of a transcript lies in the text, and from which second of the audio `until` which."""

    start: int
    end: int
    time: float
    until: float


Annotation = dict[str, list[str | list[str]]]
"""Labels as people type them: per role or entity type, strings or lists of strings, with no offsets."""


class Document(Record):
    """A text that never changes, and what is known about it.

    `mentions`, `events` and `annotation` are None where nobody has looked, and empty where there is nothing.
    `unchecked` names the labels that nobody has looked for. `sets` holds further annotation sets, by name.
    `made_by` names the models that made the labels, and is empty where people did. `abstained` has the cause for
    each member of a committee that could not read the text, and `repairs` counts the kinds of fault in an LLM's
    replies. `source` is the text that this one cites, and `same_event` whether that tells of the same event.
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
    sections: list[Section] = []
    unchecked: list[str] = []
    sets: dict[str, Layer] = {}
    made_by: list[str] = []
    abstained: dict[str, str] = {}
    repairs: dict[str, int] = {}
    source: "Document | None" = None
    same_event: bool | None = None
    same_event_score: float | None = None
    cues: list[Cue] = []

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

    @property
    def own_mentions(self) -> list[Mention]:
        """Without those that only carry the link of a role's filler."""
        return [mention for mention in self.mentions or [] if ROLE not in mention.meta]

    @property
    def layer(self) -> Layer:
        """Its main annotation set."""
        return Layer(self.mentions or [], self.events or [], self.sections)

    def spans(self) -> Iterator[Span]:
        """Every span, in all of its sets."""
        for layer in (self.layer, *self.sets.values()):
            yield from layer.spans()

    def span(self, start: int, end: int, score: float | None = None) -> Span:
        at = bisect_right(self.pages, start, key=lambda page: page.end)
        span = Span(self.text[start:end], start, end, score, self.pages[at].number if at < len(self.pages) else None)
        if self.cues and (at := bisect_right(self.cues, start, key=lambda cue: cue.end)) < len(self.cues):
            span.time = self.cues[at].time
        return span
