"""Describing the records behind a number."""

from collections.abc import Collection
from itertools import chain
from typing import Any

import msgspec
import sqlalchemy as sa

from verbale.core.records import Event
from verbale.store import tables
from verbale.store.database import Database, Row
from verbale.store.quotes import quotes
from verbale.store.records import MAIN
from verbale.store.statistics.records import Counted, Unit
from verbale.store.uris import Uris


class Describer:
    """An event is quoted at the spans of some `fields`, or else at all its spans."""

    def __init__(self, database: Database, uris: Uris, fields: Collection[str]) -> None:
        self._database, self._uris, self._fields = database, uris, fields

    def describe(self, unit: Unit, *identity: Any) -> Counted:
        makers: dict[Unit, Any] = {
            "documents": self._document,
            "mentions": self._mention,
            "events": self._event,
            "incidents": self._incident,
        }
        counted: Counted = makers[unit](*identity)
        return counted

    def _document(self, key: int) -> Counted:
        row = self._one(sa.select(*_ABOUT).where(tables.documents.c.key == key))
        uri, beginning = self._uris.document(row.collection, row.id), quotes(self._database, key, [])
        return Counted(uri, row.id, None, row.title, row.date, row.collection, row.id, {}, beginning)

    def _mention(self, set: int, id: str) -> Counted:
        type, *span = self._one(sa.select(*tables.spans.c["type", "start", "end"]).filter_by(set=set, id=id))
        return self._annotation(set, id, type, {}, [tuple(span)])

    def _event(self, set: int, id: str) -> Counted:
        database, values = self._database, tables.event_values.c
        state = database.value(sa.select(tables.sets.c.state).filter_by(key=set))
        event = msgspec.json.decode(msgspec.json.decode(state, type=dict[str, msgspec.Raw])[f"event:{id}"], type=Event)
        spans = {f"role.{role}": list(chain(*fillers)) for role, fillers in event.roles.items()}
        spans |= {f"value.{name}": evidence for name, evidence in event.evidence.items()}
        shown = [span for name in self._fields for span in spans.get(name, [])] or chain(*spans.values())
        coded = database.pairs(sa.select(values.name, values.value).filter_by(set=set, id=id).order_by(values.name))
        return self._annotation(set, id, event.type, coded, [(span.start, span.end) for span in shown])

    def _annotation(self, set: int, id: str, type: str, values: dict[str, str], ranges: list[Any]) -> Counted:
        row = self._one(sa.select(*_ABOUT).join(tables.sets).where(tables.sets.c.key == set))
        uri = self._uris.annotation(self._uris.set(row.collection, row.id, MAIN), id)
        quoted = quotes(self._database, row.key, ranges)
        return Counted(uri, id, type, row.title, row.date, row.collection, row.id, values, quoted)

    def _incident(self, key: int) -> Counted:
        summaries, values = tables.incident_summaries, tables.incident_values.c
        about = sa.select(tables.incidents.c.id, *summaries.c["type", "title", "date"]).join(summaries)
        row = self._one(about.where(summaries.c.incident == key))
        picked = sa.select(values.name, values.value).where(values.incident == key, values.value.is_not(None))
        coded = self._database.pairs(picked.order_by(values.name))
        return Counted(self._uris.incident(row.id), *row, None, None, coded, [])  # type: ignore[call-arg]

    def _one(self, query: sa.Select[Any]) -> Row:
        return self._database.rows(query)[0]


_ABOUT = tables.documents.c["key", "collection", "id", "title", "date"]
