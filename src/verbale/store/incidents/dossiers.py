"""All that is known of an incident, read from the store and reconciled."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from verbale.coding.reconciling import Coded, Report, reconcile
from verbale.coding.rows import commonest_type
from verbale.core.records import Event
from verbale.core.schema import EventType, Schema
from verbale.store import tables
from verbale.store.database import Database, Row, chunks
from verbale.store.incidents.states import overrulings_of
from verbale.store.records import MAIN
from verbale.store.subjects import Subject, load

_BEGINNING = 300  # characters


class Told(NamedTuple):
    """A member: its `row`, with its document's details, and its event."""

    row: Row
    event: Event | None

    @property
    def source(self) -> str:
        return source_name(self.row.collection, self.row.id)

    @property
    def beginning(self) -> str:
        text = self.event.passages[0].text[:_BEGINNING] if self.event and self.event.passages else self.row.beginning
        return " ".join(text.split())


class Dossier(NamedTuple):
    """`members` are in the order of their dates, with copies last."""

    incident: Subject
    members: list[Told]
    type: str | None
    kind: EventType | None
    coded: dict[str, Coded]


def source_name(collection: str, id: str) -> str:
    return id if collection == MAIN else f"{collection}/{id}"


def dossiers_of(database: Database, keys: Collection[int], schema: Schema) -> list[Dossier]:
    """Of those incidents that have members."""
    members, documents, originals = tables.members.c, tables.documents.c, tables.documents.alias()
    beginning = sa.func.substr(tables.texts.c.text, 1, _BEGINNING).label("beginning")
    details = *documents["collection", "id", "title", "date"], originals.c.id.label("copy_of"), beginning
    rows = database.rows(
        sa.select(tables.members, *details)
        .join(tables.documents, members.document == documents.key)
        .join(tables.texts, members.document == tables.texts.c.document)
        .outerjoin(originals, members.original == originals.c.key)
        .where(members.incident.in_(keys))
    )
    events, told = _events(database, {row.document for row in rows if row.event}), defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.original is not None, row.date or "~", row.document, row.number)):
        raw = events[row.document][f"event:{row.event}"] if row.event else None
        told[row.incident].append(Told(row, None if raw is None else msgspec.json.decode(raw, type=Event)))
    incidents = load(database, sa.select(tables.incidents).where(tables.incidents.c.key.in_(told)).order_by("key"))
    return [_dossier(incident, told[incident.key], schema) for incident in incidents]


def _dossier(incident: Subject, members: list[Told], schema: Schema) -> Dossier:
    reports = [
        Report(
            each.source,
            each.event,
            each.row.date,
            each.row.copy_of and source_name(each.row.collection, each.row.copy_of),
        )
        for each in members
        if each.event
    ]
    type = commonest_type([report for report in reports if not report.copy_of] or reports)
    kind = schema.events.get(type or "")
    return Dossier(incident, members, type, kind, reconcile(reports, kind, overrulings_of(incident.state)))


def _events(database: Database, documents: Collection[int]) -> dict[int, dict[str, msgspec.Raw]]:
    """The main sets' states, with each annotation left undecoded."""
    sets, decode = tables.sets.c, msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
    query = sa.select(sets.document, sets.state).filter_by(name=MAIN)
    rows = (row for some in chunks(documents) for row in database.rows(query.where(sets.document.in_(some))))
    return {key: decode(state) for key, state in rows}
