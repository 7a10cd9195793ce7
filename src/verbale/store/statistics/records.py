"""What statistics answer with."""

from typing import Literal

from msgspec import Struct

from verbale.store.records import Quote

Unit = Literal["documents", "mentions", "events", "incidents"]
Step = Literal["year", "month", "day"]
FieldKind = Literal["category", "text", "entity", "date", "integer", "money", "place"]


class FieldSummary(Struct):
    """A record may have `several` of its values. If it names `types`, only their events and incidents have it."""

    name: str
    kind: FieldKind
    several: bool
    types: list[str]
    definition: str


class Figure(Struct):
    """`count` records, of which `known` give a number to add up. With none that do, the `sum` is unknown."""

    count: int = 0
    known: int = 0
    sum: float | None = None


class Share(Figure, kw_only=True):
    """The records with one `value`, which a filter takes as it is. It is null for those whose value is unknown."""

    value: str | None
    label: str | None


class Group(Share, kw_only=True):
    """`shares` divides it by the field that it was split by."""

    shares: list[Share] = []
    latitude: float | None = None
    longitude: float | None = None


class Tally(Struct):
    """Dates and numbers come in their order, anything else with the largest first, and the unknown last.

    `by` and `split` name the fields as a filter needs them: a date with its step, as in `date:month`. `omitted` values
    were past the limit. Only sums in `currency` are added up, though there may be other `currencies`.
    """

    total: Figure
    by: str | None
    split: str | None
    groups: list[Group]
    omitted: int
    currency: str | None
    currencies: list[str]


class Counted(Struct):
    """One record behind a number. An incident has no `document`, and a document has its own id as `id`."""

    uri: str
    id: str
    type: str | None
    title: str | None
    date: str | None
    collection: str | None
    document: str | None
    values: dict[str, str]
    quotes: list[Quote]
