"""What a project answers about incidents."""

from typing import Any

from msgspec import Struct

from verbale.coding.reconciling import Coded
from verbale.store.records import MAIN


class IncidentSummary(Struct):
    """`date` is that of its first date variable, or else of its earliest document. `reports` counts the documents that
    are no copies, and `conflicts` the variables on which they disagree."""

    uri: str
    id: str
    version: int
    type: str | None
    title: str
    date: str | None
    place: str | None
    latitude: float | None
    longitude: float | None
    modality: str | None
    documents: int
    reports: int
    conflicts: int
    values: dict[str, Any]


class Member(Struct):
    """An event, or a document that has none. A person `placed_by` it, or else a run did, for `reasons` that add up to
    the log-odds. One that came with its incident, or that found no other report, has neither."""

    uri: str
    collection: str
    document: str
    event: str | None
    type: str | None
    title: str | None
    date: str | None
    beginning: str
    modality: str | None
    copy_of: str | None
    placed_by: str | None
    probability: float | None
    reasons: dict[str, float]


class Incident(IncidentSummary):
    """`coded` has each variable's claims. Where a source is not in the main collection, it is `COLLECTION/ID`."""

    members: list[Member]
    coded: dict[str, Coded]


class Report(Struct, forbid_unknown_fields=True):
    """Names members of an incident. With no `event`, all those of the document."""

    document: str
    event: str | None = None
    collection: str = MAIN


class IncidentDoubt(Struct):
    """Are these two one incident? `beginnings` has that of each one's first report."""

    id: int
    one: IncidentSummary
    other: IncidentSummary
    beginnings: list[str]
    probability: float
    reasons: dict[str, float]
