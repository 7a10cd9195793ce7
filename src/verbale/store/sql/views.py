"""The views that users' SQL sees. They are made for each query, so they always fit the schema and the data."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from verbale.store import tables
from verbale.store.chats.chat_views import CHAT_VIEWS
from verbale.store.database import Database
from verbale.store.incidents import views as incident_views
from verbale.store.records import MAIN, View
from verbale.store.settings import load_settings
from verbale.store.sql.names import MAX_COLUMNS, Columns, free_name
from verbale.store.triaging.standing import is_aside


class Views:
    """Each view's query, and a description of it."""

    def __init__(self, database: Database, wanted: str | None = None) -> None:
        """With `wanted`, a text such as a query, only the views whose names occur in it."""
        self._database, self._wanted = database, wanted and wanted.lower()
        self._taken: set[str] = set()
        self.queries: dict[str, sa.Select[Any]] = {}
        self.orders: dict[str, list[Any]] = {}  # that of adding
        self.described: list[View] = []
        self._add_fixed()
        for definition in (*CHAT_VIEWS, *incident_views.long_views()):
            self._add(*definition)
        self._add_incidents("incidents", None)
        self._add_wide()

    def _add_fixed(self) -> None:
        documents, sets, spans, entities = tables.documents, tables.sets, tables.spans, tables.entities
        events, fillers, changes = tables.events, tables.fillers, tables.changes
        is_main = sets.c.name == MAIN
        reviewed = sa.exists().where(sets.c.document == documents.c.key, is_main, sets.c.reviewed)
        text = sa.select(tables.texts.c.text).where(tables.texts.c.document == documents.c.key).scalar_subquery()
        self._add("documents", "One row for each document.", documents, {
            "collection": (documents.c.collection, "Its collection."),
            "id": (documents.c.id, "Its id in the collection."),
            "title": (documents.c.title, "From its metadata."),
            "date": (documents.c.date, "From its metadata, as text: YYYY-MM-DD, YYYY-MM or YYYY."),
            "lang": (documents.c.lang, "Its language."),
            "parent": (documents.c.parent, "The id of the document that it is an attachment of, or of its chat."),
            "reviewed": (sa.cast(reviewed, sa.Integer), "1 if a person has reviewed its annotations, else 0."),
            "set_aside": (sa.cast(is_aside(documents.c.key), sa.Integer), "1 if triage has set it aside, else 0."),
            "copy_of": (_ORIGINAL.scalar_subquery(), "The id of the document that it is a copy of."),
            "meta": (self._json(documents.c.state), "All its metadata, as JSON."),
            "text": (text, "Its text."),
        })  # fmt: skip

        in_sets = spans.join(sets).join(documents)
        typed = {"id": (spans.c.id, "Its id in the annotation set."), "type": (spans.c.type, "Its type.")} | _span(
            spans
        )
        meta = {"meta": (self._json(spans.c.meta), "Its metadata, as JSON.")}
        mention = _PLACE | typed | meta | {
            "knowledge_base": (tables.collections.c.knowledge_base, "The knowledge base of its collection."),
            "entity": (spans.c.entity, "The id of the entity that it is linked to."),
            "value": (spans.c.value, "For a date, a sum, a law or an identifier, what it means, in a standard form."),
            "normalised": (self._json(spans.c.normalised), "That value with its parts and its evidence, as JSON."),
        }  # fmt: skip
        linkable, is_mention = in_sets.join(tables.collections), spans.c.kind == "mention"
        self._add("mentions", "One row for each mention.", linkable, mention, is_main & is_mention)
        named = {"annotation_set": (sets.c.name, "The annotation set that it is in.")}
        self._add("all_mentions", "The mentions of every annotation set.", linkable, named | mention, is_mention)
        self._add("sections", "One row for each section.", in_sets, _PLACE | typed | meta, is_main & ~is_mention)

        self._add("events", "One row for each event.", _EVENTS, _EVENT | {
            "type": (events.c.type, "Its type."),
            **incident_views.OF_EVENT,
            "meta": (self._json(events.c.meta), "Its metadata, as JSON."),
        }, is_main)  # fmt: skip
        typed_value = {"type": (events.c.type, "The event's type.")} | incident_views.typed_columns(tables.event_values)
        valued = _EVENTS.join(tables.event_values, _VALUE_OF_EVENT)
        self._add("event_values", "One row for each value of an event.", valued, _EVENT | typed_value, is_main)
        same = [spans.c[name] == fillers.c[name] for name in ("set", "start", "end")]
        entity, filled = sa.select(sa.func.min(spans.c.entity)).where(*same), _EVENTS.join(fillers, _OF_EVENT)
        self._add("fillers", "One row for each span of each role of an event.", filled, _EVENT | {
            "type": (events.c.type, "The event's type."),
            "role": (fillers.c.role, "The role."),
            "filler": (fillers.c.filler, "Counts the role's fillers from 1. Spans with one number belong together."),
            **_span(fillers),
            "entity": (entity.scalar_subquery(), "That of a mention on the same span."),
        }, is_main)  # fmt: skip

        self._add("entities", "One row for each entity.", entities, {
            "knowledge_base": (entities.c.knowledge_base, "Its knowledge base."),
            "id": (entities.c.id, "Its id in the knowledge base."),
            "name": (entities.c.name, "Its name."),
            "type": (entities.c.type, "Its type."),
            "aliases": (entities.c.aliases, "Its other names, with `; ` between them."),
            "description": (entities.c.description, "Its description."),
            "meta": (self._json(entities.c.meta), "Its metadata, as JSON."),
        }, entities.c.name.is_not(None))  # fmt: skip
        self._add("changes", "One row for each change in the history.", changes, {
            "id": (changes.c.key, "Its number."),
            "author": (changes.c.author, "Who made it."),
            "time": (changes.c.time, "When, in UTC."),
            "action": (changes.c.action, "What kind of change it is."),
            "message": (changes.c.message, "Why."),
        })  # fmt: skip

    def _add_wide(self) -> None:
        database, events, fillers = self._database, tables.events, tables.fillers
        schema = load_settings(database).schema
        defined = schema.events if schema else {}
        for type in dict.fromkeys([*defined, *sorted(database.column(sa.select(events.c.type).distinct()))]):
            name = free_name(type, self._taken, "events")
            self._add_incidents(free_name(f"{name}_incidents", self._taken, "view"), type)
            if not self._is_wanted(name):
                self._taken.add(name)
                continue
            if type in defined:
                roles = {role: definition.definition for role, definition in defined[type].roles.items()}
                variables = defined[type].values
            else:
                used = sa.select(fillers.c.role).where(_OF_EVENT, events.c.type == type).distinct()
                roles = dict.fromkeys(sorted(database.column(used))[:MAX_COLUMNS], "")
                variables = incident_views.variables_in(
                    database, tables.event_values, _VALUE_OF_EVENT, events.c.type == type
                )
            columns = _EVENT | {
                "title": (tables.documents.c.title, "The document's title."),
                "date": (tables.documents.c.date, "The document's date."),
            }
            for role, definition in roles.items():
                cell = sa.select(fillers.c.cell).where(_OF_EVENT, fillers.c.role == role, fillers.c.position == 0)
                columns[free_name(role, columns, "role")] = (
                    cell.scalar_subquery(),
                    f"The role {role}. {definition}".strip(),
                )
            incident_views.add_values(columns, variables, tables.event_values, _VALUE_OF_EVENT)
            columns |= {free_name(label, columns, "own"): column for label, column in incident_views.OF_EVENT.items()}
            about = (
                f"One row for each event of the type {type}, with `; ` between fillers and ` | ` between their spans."
            )
            self._add(name, about, _EVENTS, columns, (tables.sets.c.name == MAIN) & (events.c.type == type))

    def _add_incidents(self, name: str, type: str | None) -> None:
        self._taken.add(name)
        if self._is_wanted(name):
            self._add(name, *incident_views.wide_view(self._database, type))

    def _add(self, name: str, about: str, source: sa.FromClause, columns: Columns, *where: Any) -> None:
        self._taken.add(name)
        if self._is_wanted(name):
            labelled = [column.label(label) for label, (column, _) in columns.items()]
            self.queries[name] = sa.select(*labelled).select_from(source).where(*where)
            joined = (part for part in sa.sql.util.surface_selectables(source) if isinstance(part, sa.Table))
            keys = [key for table in joined for key in table.primary_key]
            self.orders[name] = labelled if isinstance(source, sa.Subquery) else keys
            self.described.append(View(name, about, {label: text for label, (_, text) in columns.items()}))

    def _is_wanted(self, name: str) -> bool:
        return self._wanted is None or name in self._wanted

    def _json(self, column: sa.Column[Any]) -> Any:
        return column if self._database.file or self._wanted is None else sa.cast(column, JSONB)


_EVENTS = tables.events.join(tables.sets).join(
    tables.documents, (tables.sets.c.document == tables.documents.c.key) & ~is_aside(tables.documents.c.key)
)
_ORIGINALS = tables.documents.alias()
_ORIGINAL = sa.select(_ORIGINALS.c.id).where(
    _ORIGINALS.c.key == tables.duplicates.c.original,
    tables.duplicates.c.document == tables.documents.c.key,
    ~tables.duplicates.c.denied,
)
_OF_EVENT = (tables.fillers.c.set == tables.events.c.set) & (tables.fillers.c.id == tables.events.c.id)
_VALUE_OF_EVENT = (tables.event_values.c.set == tables.events.c.set) & (tables.event_values.c.id == tables.events.c.id)
_PLACE: Columns = {
    "collection": (tables.documents.c.collection, "The document's collection."),
    "document": (tables.documents.c.id, "The document's id."),
}
_EVENT: Columns = _PLACE | {"event": (tables.events.c.id, "The event's id in the document.")}


def _span(table: sa.Table) -> Columns:
    return {
        "text": (table.c.text, "The text that it covers."),
        "start": (table.c.start, "Where it starts, in code points from 0."),
        "end": (table.c.end, 'Where it ends, exclusive. Write it as "end" in a query.'),
        "score": (table.c.score, "The model's confidence; empty if it came from a person."),
    }
