"""A project's events, incidents, entities and chat links as facts. They are read from the derived tables and kept
nowhere, so they follow every correction and erasure."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from verbale.store import tables
from verbale.store.chats.ties import TIES
from verbale.store.database import Database
from verbale.store.facts.sources import Source
from verbale.store.records import MAIN
from verbale.store.triaging.standing import is_aside

_MENTIONS = ("mentioned", "mentioned in")


class OwnFact(NamedTuple):
    subject: str
    relation: str
    object: str
    source: Source | None  # none for a value that a person entered


class OwnFacts:
    """Only those of some `documents`, if their keys are given. Incidents then give none, since they rest on others too.

    Who is mentioned where outnumbers all the rest, and so is read only on request.
    """

    def __init__(self, database: Database, documents: Collection[int] | None, with_mentions: bool) -> None:
        self._database, self._documents, self._with_mentions = database, documents, with_mentions
        entities = tables.entities.c
        columns = entities["knowledge_base", "id", "name", "type", "aliases"]
        is_linked = entities.id.in_(sa.select(tables.spans.c.entity).where(tables.spans.c.entity.is_not(None)))
        is_participant = entities.id.in_(sa.select(tables.participants.c.entity))
        rows = database.rows(sa.select(*columns).where(entities.name.is_not(None), is_linked | is_participant))
        names = Counter(row.name for row in rows)
        self._names = {(base, id): name if names[name] == 1 else f"{name} ({id})" for base, id, name, _, _ in rows}
        self._types = {(base, id): type for base, id, _, type, _ in rows if type}
        self.aliases = {self._names[base, id]: aliases.split("; ") for base, id, _, _, aliases in rows if aliases}
        parts = [(part, self._names[row[:2]]) for row in rows if row.type == "PER" for part in {*row.name.split()}]
        bearers = Counter(part for part, _ in parts)
        for part, name in parts:  # a first name or a surname that only one person has
            self.aliases.setdefault(name, []).extend([part] * (bearers[part] == 1))

    def __iter__(self) -> Iterator[OwnFact]:
        yield from self._events()
        yield from self._ties()
        if self._documents is None:
            yield from self._incidents()

    def _is_counted(self, document: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
        if self._documents is None:
            return ~is_aside(document)
        # They are written into the query, since a database takes only so many parameters.
        keys = sa.bindparam("keys", [*self._documents], sa.Integer, unique=True, expanding=True, literal_execute=True)
        return ~is_aside(document) & document.in_(keys)

    def _events(self) -> Iterator[OwnFact]:
        events, fillers, values, spans = tables.events, tables.fillers, tables.event_values, tables.spans
        documents, stream = tables.documents.c, self._database.stream
        rows = events.join(tables.sets).join(tables.documents).join(tables.collections)
        is_counted = tables.sets.c.name == MAIN, self._is_counted(documents.key)
        query = sa.select(documents.key, events.c.id, documents.collection, documents.id, events.c.type)
        query = query.select_from(rows).where(*is_counted, events.c.modality.is_distinct_from("denied"))

        def with_rows(table: sa.Table) -> sa.Select[*tuple[Any, ...]]:
            return query.join(table, (table.c.set == events.c.set) & (table.c.id == events.c.id))

        for key, event, *place, modality in stream(query.add_columns(events.c.modality)):
            name, source = _event_name(event, *place), Source(key, event)
            yield OwnFact(name, "type", place[-1], source)
            yield OwnFact(name, "reported in", place[1], source)
            if modality:
                yield OwnFact(name, "modality", modality, Source(key, event, "modality"))
        same = [spans.c[name] == fillers.c[name] for name in ("set", "start", "end")]
        linked = sa.select(sa.func.min(spans.c.entity)).where(*same).scalar_subquery()
        filled = with_rows(fillers).add_columns(
            fillers.c.role, fillers.c.text, tables.collections.c.knowledge_base, linked
        )
        for key, event, *place, role, text, base, entity in stream(filled):
            name = self._names.get((base, entity), text)
            yield OwnFact(_event_name(event, *place), role, name, Source(key, event, role, (text,)))
        for key, event, *place, label, value in stream(with_rows(values).add_columns(values.c.name, values.c.value)):
            yield OwnFact(_event_name(event, *place), label, value, Source(key, event, label))

    def _incidents(self) -> Iterator[OwnFact]:
        incidents, members, values, claims = tables.incidents, tables.members, tables.incident_values, tables.claims
        reports = sa.select(incidents.c.id, members.c.document, members.c.event, tables.documents.c.id)
        reports = reports.select_from(incidents.join(members).join(tables.documents))
        for id, key, event, document in self._database.stream(reports.order_by(members.c.document)):
            yield OwnFact(id, "reported in", document, Source(key, event))
        is_picked = (claims.c.incident == values.c.incident) & (claims.c.name == values.c.name) & claims.c.picked
        coded = sa.select(incidents.c.id, values.c.name, values.c.value, claims.c.document, claims.c.event)
        coded = coded.join_from(incidents, values).outerjoin(claims, is_picked).where(values.c.value.is_not(None))
        for id, label, value, key, event in self._database.stream(coded):
            yield OwnFact(id, label, value, None if key is None else Source(key, event, label))

    def _ties(self) -> Iterator[OwnFact]:
        base, target = tables.collections.c.knowledge_base, tables.documents.alias("target")
        for tie in TIES:
            is_mention = tie.kind in _MENTIONS
            if is_mention and not self._with_mentions:
                continue
            named = sa.select(sa.func.coalesce(target.c.title, target.c.id)).where(target.c.key == tie.target)
            ends = base, tie.source, tie.target
            query = tie.select(*ends, tie.target if tie.ends_in_entity else named.scalar_subquery())
            query = query.add_columns(sa.func.min(tie.evidence)).where(self._is_counted(tie.evidence)).group_by(*ends)
            for own, one, other, title, key in self._database.stream(query):
                names = self._names.get((own, one)), self._names.get((own, other)) if tie.ends_in_entity else title
                mentioned = (other if tie.ends_in_entity else one) if is_mention else None
                if names[0] and names[1]:
                    yield OwnFact(names[0], tie.kind, names[1], Source(key, entity=mentioned))
                    if tie.kind == "mentioned in" and (type := self._types.get((own, one))):
                        yield OwnFact(names[0], "type", type, Source(key, entity=one))


def _event_name(event: str, collection: str, document: str, type: str) -> str:
    place = event if event.startswith(f"{document}/") else f"{document}/{event}"
    return f"{type} {place}" if collection == MAIN else f"{type} {collection}/{place}"
