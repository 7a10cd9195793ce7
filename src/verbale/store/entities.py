"""Entities: one identity across documents. Merging, splitting and deleting relink mentions in the same change."""

import builtins
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from verbale.core.errors import ConflictError, InputError, NotFoundError
from verbale.core.words import words_of
from verbale.store import limits, tables
from verbale.store.changes import Changing, Part
from verbale.store.corrections import Corrections
from verbale.store.database import Row, chunks
from verbale.store.links import LINKS, QUOTED, entities_named, is_live, linked
from verbale.store.lookup import named
from verbale.store.records import MAIN, Entity, Link, Listing, Meta, Touched, Version
from verbale.store.subjects import State, Subject, load

_KEEP: Any = object()


class Entities(Part):
    def list(
        self,
        *,
        knowledge_base: str = MAIN,
        query: str = "",
        type: str | None = None,
        offset: int = 0,
        limit: int = limits.PAGE_SIZE,
    ) -> Listing[Entity]:
        """Each word of `query` must begin a word of the name or of an alias."""
        entities = tables.entities
        where = [entities.c.spellings.contains(f" {word}", autoescape=True) for word in words_of(query)[:20]]
        where += [entities.c.name.is_not(None), *([] if type is None else [entities.c.type == type])]
        with self._database.reading():
            named(self._database, tables.knowledge_bases, knowledge_base)
            found = sa.select(entities).filter_by(knowledge_base=knowledge_base).where(*where).order_by(entities.c.key)
            page, total = self._page(found, offset, limit)
            return Listing([self._record(entity) for entity in load(self._database, page)], total, offset)

    def get(self, id: str, *, knowledge_base: str = MAIN) -> Entity:
        with self._database.reading():
            return self._record(self._live(knowledge_base, id, NotFoundError))

    def mentions(
        self, id: str, *, knowledge_base: str = MAIN, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[Link]:
        """In every annotation set."""
        with self._database.reading():
            self._live(knowledge_base, id, NotFoundError)
            page, total = self._page(_links(knowledge_base, [id]), offset, limit)
            return Listing([Link(self._uri(row), *row[1:]) for row in self._database.rows(page)], total, offset)

    def versions(
        self, id: str, *, knowledge_base: str = MAIN, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[Version]:
        """Newest first; also of an entity that was merged or deleted."""
        return self._versions(tables.entities, self._any(knowledge_base, id), offset, limit)

    def create(
        self,
        name: str,
        *,
        id: str | None = None,
        type: str | None = None,
        aliases: Sequence[str] = (),
        description: str = "",
        meta: Meta | None = None,
        knowledge_base: str = MAIN,
        message: str = "",
    ) -> Entity:
        """With no `id`, it gets one that starts with `new:`."""
        state = _state(name=name, type=type, aliases=aliases, description=description, meta=meta)
        with self._changing("create entity", message) as change:
            return self._record(self._create(change, knowledge_base, id, state))

    def update(
        self,
        id: str,
        *,
        version: int,
        name: str = _KEEP,
        type: str | None = _KEEP,
        aliases: Sequence[str] = _KEEP,
        description: str = _KEEP,
        meta: Meta = _KEEP,
        knowledge_base: str = MAIN,
        message: str = "",
    ) -> Entity:
        """Rename it, or change whichever fields are given."""
        fields = {"name": name, "type": type, "aliases": aliases, "description": description, "meta": meta}
        with self._changing("edit entity", message) as change:
            entity = self._live(knowledge_base, id)
            entity.expect(version, f"The entity {id}")
            given = {field: value for field, value in fields.items() if value is not _KEEP}
            change.save(tables.entities, [(entity, _state(**entity.state | given))])
            return self._record(entity)

    def merge(self, ids: Sequence[str], *, into: str, knowledge_base: str = MAIN, message: str = "") -> Touched:
        """`into` gets their mentions, their names as aliases, and whatever other fields it lacks."""
        if not ids or into in ids:
            raise InputError("Name one or more entities to merge, apart from the one to merge them into.")
        with self._changing("merge entities", message) as change:
            target, *others = [self._live(knowledge_base, id) for id in dict.fromkeys([into, *ids])]
            states = [entity.state for entity in (target, *others)]
            names = dict.fromkeys(name for state in states for name in (state["name"], *state.get("aliases", [])))
            fields = {key: value for state in reversed(states) for key, value in state.items() if key != QUOTED}
            meta = {key: value for state in reversed(states) for key, value in state.get("meta", {}).items()}
            merged = _state(**fields | target.state | {"aliases": [*names][1:], "meta": meta})
            change.save(tables.entities, [(target, merged), *((other, {"merged_into": into}) for other in others)])
            return self._relink(change, [target, *others], self._database.rows(_links(knowledge_base, ids)), into)

    def split(
        self,
        id: str,
        mentions: Sequence[str],
        *,
        name: str | None = None,
        knowledge_base: str = MAIN,
        message: str = "",
    ) -> Touched:
        """Move some mentions, given by URI, to a new entity. Its URI comes first in the result."""
        if not mentions:
            raise InputError("Name one or more mentions to split off.")
        with self._changing("split entity", message) as change:
            entity = self._live(knowledge_base, id)
            links = {self._uri(row): row for row in self._database.rows(_links(knowledge_base, [id]))}
            if foreign := [uri for uri in mentions if uri not in links]:
                raise ConflictError(f"{foreign[0]} is not, or is no longer, a mention of {id}.")
            moved = [links[uri] for uri in dict.fromkeys(mentions)]
            quoted = " ".join(max((row.text for row in moved), key=len).split())[: limits.ID_LENGTH]
            state = _state(name=name or quoted or entity["name"], type=entity["type"], **{QUOTED: not name})
            new = self._create(change, knowledge_base, None, state)
            return self._relink(change, [new, entity], moved, new["id"])

    def delete(
        self, id: str, *, version: int, reassign_to: str | None = None, knowledge_base: str = MAIN, message: str = ""
    ) -> Touched:
        """Its mentions stay, linked to `reassign_to` or to nothing."""
        if reassign_to == id:
            raise InputError("The mentions cannot be reassigned to the entity that is being deleted.")
        with self._changing("delete entity", message) as change:
            entity = self._live(knowledge_base, id)
            entity.expect(version, f"The entity {id}")
            heirs = [] if reassign_to is None else [self._live(knowledge_base, reassign_to)]
            change.save(tables.entities, [(entity, {"merged_into": reassign_to} if heirs else {})])
            return self._relink(
                change, [entity, *heirs], self._database.rows(_links(knowledge_base, [id])), reassign_to
            )

    def _create(self, change: Changing, base: str, id: str | None, state: State) -> Subject:
        named(self._database, tables.knowledge_bases, base)
        while id is None:
            id = f"new:{self._database.advance('new entities')}"
            id = None if entities_named(self._database, base, [id]) else id
        limits.check_name(id, "An entity's id", limits.ID_LENGTH)
        entity = entities_named(self._database, base, [id]).get(id) or Subject({"knowledge_base": base, "id": id})
        if is_live(entity):
            raise ConflictError(f"There already is an entity {id} in the knowledge base {base}.")
        return change.save(tables.entities, [(entity, state)])[0]

    def _relink(self, change: Changing, entities: Sequence[Subject], links: Sequence[Row], to: str | None) -> Touched:
        by_set = defaultdict(builtins.list)
        for link in links:
            by_set[link.key].append(f"mention:{link.id}")
        for keys in chunks(by_set, 500):
            edits = []
            for subject in load(self._database, sa.select(tables.sets).where(tables.sets.c.key.in_(keys))):
                state = subject.state | {key: linked(subject.state[key], to) for key in by_set[subject.key]}
                Corrections.note(subject, state)
                edits.append((subject, state))
            change.save(tables.sets, edits)
        uris = [self._uris.entity(entity["knowledge_base"], entity["id"]) for entity in entities]
        return Touched(change.id, [*uris, *map(self._uri, links)])

    def _any(self, base: str, id: str) -> Subject:
        if entity := entities_named(self._database, base, [id]).get(id):
            return entity
        named(self._database, tables.knowledge_bases, base)
        raise NotFoundError(f"There is no entity {id!r} in the knowledge base {base}.")

    def _live(self, base: str, id: str, error: Any = ConflictError) -> Subject:
        if is_live(entity := self._any(base, id)):
            return entity
        raise error(
            f"The entity {id} was " + (f"merged into {entity.state['merged_into']}." if entity.state else "deleted.")
        )

    def _uri(self, link: Row) -> str:
        return self._uris.annotation(self._uris.set(link.collection, link.document, link.set), link.id)

    def _record(self, entity: Subject) -> Entity:
        base, id, state = entity["knowledge_base"], entity["id"], entity.state
        in_main = _links(base, [id]).where(tables.sets.c.name == MAIN).order_by(None)
        fields = (
            state["name"],
            state.get("type"),
            state.get("aliases", []),
            state.get("description", ""),
            state.get("meta", {}),
        )
        return Entity(
            self._uris.entity(base, id), base, id, entity.version, *fields, self._database.count(in_main.subquery())
        )


def _links(base: str, ids: Sequence[str]) -> sa.Select[Any]:
    spans, sets, documents = tables.spans.c, tables.sets.c, tables.documents.c
    place = sets.key, documents.collection, documents.id.label("document"), sets.name.label("set")
    query = sa.select(*place, spans.id, spans.text, spans.start, spans.end).select_from(LINKS)
    query = query.where(spans.entity.in_(ids), tables.collections.c.knowledge_base == base)
    return query.order_by(sets.key, spans.start, spans.end)


def _state(**fields: Any) -> State:
    if isinstance(fields.get("aliases"), str):
        raise InputError("The aliases must be a list of names.")
    for name in (fields["name"], *fields.get("aliases", ())):
        limits.check_name(name, "An entity's name", limits.MESSAGE_LENGTH)
    if fields.get("type"):
        limits.check_name(fields["type"], "A type")
    return limits.plain_meta({field: value for field, value in fields.items() if value})
