"""Entities: one identity across documents. Merging, splitting and deleting relink mentions in the same change."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

import sqlalchemy as sa

from verbale.core.errors import ConflictError, InputError, NotFoundError
from verbale.core.words import words_of
from verbale.store import limits, tables
from verbale.store.chats.messages import during
from verbale.store.entities.entity_part import EntityPart, as_edited, entity_state
from verbale.store.entities.links import QUOTED, links_to
from verbale.store.entities.occurrences import Occurrence, mention_counts
from verbale.store.entities.verdicts import ENTITY, Question, record, verdict
from verbale.store.lookup import named
from verbale.store.quotes import quotes
from verbale.store.records import MAIN, Entity, Listing, Meta, Touched, Version
from verbale.store.subjects import load

Order = Literal["added", "name", "mentions"]
_KEEP: Any = object()


class Entities(EntityPart):
    def list(
        self,
        *,
        knowledge_base: str = MAIN,
        query: str = "",
        type: str | None = None,
        order: Order = "added",
        offset: int = 0,
        limit: int = limits.PAGE_SIZE,
    ) -> Listing[Entity]:
        """Each word of `query` must begin a word of the name or of an alias. The most `mentions` may come first."""
        if order not in get_args(Order):
            raise InputError(f"The order must be one of {', '.join(get_args(Order))}, not {order!r}.")
        limits.check_page(offset, limit)
        database, entities = self._database, tables.entities.c
        where = [entities.spellings.contains(f" {word}", autoescape=True) for word in words_of(query)[:20]]
        where += [*_live_in(knowledge_base), *([] if type is None else [entities.type == type])]
        found = sa.select(tables.entities).where(*where)
        if order == "mentions":
            counts = mention_counts(knowledge_base).subquery()
            mentions = sa.func.coalesce(counts.c.mentions, 0).label("mentions")
            found = (
                found.add_columns(mentions).outerjoin(counts, counts.c.entity == entities.id).order_by(mentions.desc())
            )
        found = found.order_by(*([entities.spellings] if order == "name" else []), entities.key)
        with database.reading():
            named(database, tables.knowledge_bases, knowledge_base)
            page = load(database, found.offset(offset).limit(limit))
            items = (
                [self._record(each, each["mentions"]) for each in page] if order == "mentions" else self._records(page)
            )
            return Listing(items, database.count(tables.entities, *where), offset)

    def types(self, *, knowledge_base: str = MAIN) -> dict[str, int]:
        """How many entities each type has, the commonest first."""
        type, count = tables.entities.c.type, sa.func.count()
        query = sa.select(type, count).where(*_live_in(knowledge_base), type.is_not(None)).group_by(type)
        with self._database.reading():
            named(self._database, tables.knowledge_bases, knowledge_base)
            return self._database.pairs(query.order_by(count.desc(), type))

    def get(self, id: str, *, knowledge_base: str = MAIN) -> Entity:
        with self._database.reading():
            return self._records([self._live(knowledge_base, id, NotFoundError)])[0]

    def mentions(
        self,
        id: str,
        *,
        knowledge_base: str = MAIN,
        sets: Sequence[str] = (),
        since: str | None = None,
        until: str | None = None,
        offset: int = 0,
        limit: int = limits.PAGE_SIZE,
    ) -> Listing[Occurrence]:
        """In some annotation `sets`, or in all. The latest documents come first, and those with no date last."""
        database, documents, spans = self._database, tables.documents.c, tables.spans.c
        found = links_to(knowledge_base, [id]).add_columns(
            documents.title, documents.date, documents.key.label("within")
        )
        found = found.where(*during(documents.date, since, until), *([tables.sets.c.name.in_(sets)] if sets else []))
        found = found.order_by(None).order_by(documents.date.desc().nulls_last(), spans.set, spans.start, spans.end)
        with database.reading():
            self._live(knowledge_base, id, NotFoundError)
            total, items = self._page(found.with_only_columns(spans.set), offset, limit)[1], []
            for row in database.rows(found.offset(offset).limit(limit)):
                quote = quotes(database, row.within, [(row.start, row.end)])[0] if row.text else None
                items.append(Occurrence(self._uri(row), *row[1:-1], quote))  # type: ignore[call-arg]
        return Listing(items, total, offset)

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
        state = entity_state(name=name, type=type, aliases=aliases, description=description, meta=meta)
        with self._changing("create entity", message) as change:
            return self._record(self._create(change, knowledge_base, id, as_edited({}, state)), 0)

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
            change.save(tables.entities, [(entity, as_edited(entity.state, entity_state(**entity.state | given)))])
            return self._records([entity])[0]

    def merge(self, ids: Sequence[str], *, into: str, knowledge_base: str = MAIN, message: str = "") -> Touched:
        """`into` gets their mentions, their names as aliases, and whatever other fields it lacks."""
        if not ids or into in ids:
            raise InputError("Name one or more entities to merge, apart from the one to merge them into.")
        with self._changing("merge entities", message) as change:
            return self._merge(change, knowledge_base, ids, into)

    def split(
        self,
        id: str,
        mentions: Sequence[str],
        *,
        name: str | None = None,
        into: str | None = None,
        knowledge_base: str = MAIN,
        message: str = "",
    ) -> Touched:
        """Move some mentions, given by URI, to a new entity or `into` another. Its URI comes first in the result."""
        if not mentions:
            raise InputError("Name one or more mentions to split off.")
        if into == id or (into and name):
            raise InputError("Give the name of a new entity, or the id of another one to move the mentions into.")
        with self._changing("split entity", message) as change:
            entity = self._live(knowledge_base, id)
            links = {self._uri(row): row for row in self._database.rows(links_to(knowledge_base, [id]))}
            if foreign := [uri for uri in mentions if uri not in links]:
                raise ConflictError(f"{foreign[0]} is not, or is no longer, a mention of {id}.")
            moved = [links[uri] for uri in dict.fromkeys(mentions)]
            if into:
                new = self._live(knowledge_base, into)
            elif name or not any(link.text.strip() for link in moved):  # a chat's participant has no text
                state = entity_state(name=name or entity["name"], type=entity["type"], **{QUOTED: not name})
                new = self._create(change, knowledge_base, None, state)
            else:
                new = self._quoting(change, knowledge_base, moved, entity["type"])
            record(change, {Question.of_pair(ENTITY, knowledge_base, id, new["id"]): verdict(False)})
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
            change.save(tables.entities, [(entity, {"merged_into": reassign_to} if heirs else {"deleted": True})])
            return self._relink(
                change, [entity, *heirs], self._database.rows(links_to(knowledge_base, [id])), reassign_to
            )


def _live_in(base: str) -> list[Any]:
    return [tables.entities.c.knowledge_base == base, tables.entities.c.name.is_not(None)]
