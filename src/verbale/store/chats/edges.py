"""Counting ties into edges, and naming the nodes at their ends. A node's key is an entity's id or a document's key."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypedDict, get_args

import sqlalchemy as sa

from verbale.core.chats import is_chat
from verbale.core.errors import InputError, NotFoundError
from verbale.core.words import words_of
from verbale.store import tables
from verbale.store.chats.company import Company, Pair
from verbale.store.chats.graph_records import Node
from verbale.store.chats.messages import during, unindexed
from verbale.store.chats.participants import IN_BASE, meant_by
from verbale.store.chats.ties import APPEARS_WITH, TIES, Kind, Tie
from verbale.store.database import Database, chunks
from verbale.store.entities.links import entities_named, is_live
from verbale.store.lookup import document_named, named
from verbale.store.records import MAIN
from verbale.store.subjects import load
from verbale.store.uris import Uris

Key = str | int


class Scope(TypedDict, total=False):
    """Which edges count: those of some `kinds`, by default all but `appears with`, whose entities are of one `type`.

    `since` and `until` are times such as 2024-03 or 2024-03-02T21:35, both included.
    """

    knowledge_base: str
    kinds: Sequence[Kind]
    type: str | None
    since: str | None
    until: str | None


class Count(NamedTuple):
    source: Key
    target: Key
    kind: Kind
    ties: int
    first: str | None
    last: str | None


class Edges:
    """The graph of one knowledge base, as far as it lies within a scope."""

    def __init__(self, database: Database, uris: Uris, scope: Scope) -> None:
        base, kinds, type = scope.get("knowledge_base", MAIN), scope.get("kinds", ()), scope.get("type")
        since, until = scope.get("since"), scope.get("until")
        if unknown := [kind for kind in kinds if kind not in get_args(Kind)]:
            raise InputError(f"There is no kind of edge {unknown[0]!r}. There are: {', '.join(get_args(Kind))}.")
        self._database, self._uris = database, uris
        self._base = named(database, tables.knowledge_bases, base)["name"]
        self._in_base = unindexed(tables.collections.c.knowledge_base) == base
        self.ties = [
            tie._replace(where=(*tie.where, self._in_base, *during(tie.time, since, until)))
            for tie in TIES
            if tie.kind in kinds or not kinds
        ]
        typed = sa.select(tables.entities.c.id).filter_by(knowledge_base=base, type=type)
        self._among = set(database.column(typed)) if type else None
        # A document has a day and no hour.
        days = during(tables.documents.c.date, since and since.strip()[:10], until and until.strip()[:10])
        self.company = Company(database, [self._in_base, *days], self._among) if APPEARS_WITH in kinds else None

    def heaviest(self, limit: int) -> list[Count]:
        counts = [count for tie in self.ties for count in self._counts(tie)]
        return _summed([*counts, *map(_counted, self.company.heaviest(limit) if self.company else [])])[:limit]

    def touching(self, keys: Collection[Key], limit: int) -> list[Count]:
        """The `limit` heaviest, and perhaps more."""
        entities, documents = [key for key in keys if isinstance(key, str)], [k for k in keys if isinstance(k, int)]
        counts = list(map(_counted, self.company.touching(entities, limit) if self.company else []))
        for tie in self.ties:
            counts += (count for some in chunks(entities) for count in self._counts(tie, tie.source.in_(some)))
            for some in chunks(entities if tie.ends_in_entity else documents):
                counts += (count for count in self._counts(tie, tie.target.in_(some)) if count.source not in keys)
        return _summed(counts)

    def _counts(self, tie: Tie, *where: Any) -> Iterator[Count]:
        totals = sa.func.count(), sa.func.min(tie.time), sa.func.max(tie.time)
        query = tie.select(tie.source, tie.target, *totals).where(*where).group_by(tie.source, tie.target)
        for source, target, *rest in self._database.rows(query):
            if self._among is None or (source in self._among and (isinstance(target, int) or target in self._among)):
                yield Count(source, target, tie.kind, *rest)

    def nodes(self, keys: Collection[Key]) -> dict[Key, Node]:
        found: dict[Key, Node] = {}
        for id, each in entities_named(self._database, self._base, [k for k in keys if isinstance(k, str)]).items():
            found[id] = Node(self._uris.entity(self._base, id), "entity", id, each["name"] or id, each["type"], None)
        for some in chunks(key for key in keys if isinstance(key, int)):
            for each in load(self._database, sa.select(tables.documents).where(tables.documents.c.key.in_(some))):
                uri, id = self._uris.document(each["collection"], each["id"]), each["id"]
                kind: Any = "chat" if is_chat(each.state) else "document"
                found[each.key] = Node(uri, kind, id, each["title"] or id, None, each["collection"])
        return {key: found[key] for key in keys}

    def key(self, given: str) -> Key:
        """Of the one node with that URI, id, phone number or name."""
        if re.match("verbale://", given):
            match self._uris.parts(given):
                case ["collections", collection, "documents", id]:
                    return document_named(self._database, collection, id).key
                case ["knowledge-bases", self._base, "entities", id]:
                    given = id
        if (entity := entities_named(self._database, self._base, [given]).get(given)) and entity.state:
            return given if is_live(entity) else self.key(entity.state["merged_into"])
        if len(found := self._candidates(given)) == 1:
            return found[0]
        if not found:
            raise NotFoundError(f"No entity, participant or chat has the id, number or whole name {given[:80]!r}.")
        listed = ", ".join(f"{node.name} ({node.id})" for node in self.nodes(found[:10]).values())
        raise InputError(f"{given!r} could be any of: {listed}. Give the id.")

    def _candidates(self, given: str) -> list[Key]:
        database, entities, documents = self._database, tables.entities.c, tables.documents.c
        own = sa.select(documents.key).join(tables.collections).where(tables.collections.c.knowledge_base == self._base)
        if found := database.column(own.where(documents.id == given)):
            return found
        try:
            people = sa.select(tables.participants.c.entity).select_from(IN_BASE).where(meant_by(database, given))
            found = database.column(people.where(self._in_base).distinct())
        except NotFoundError:
            found = []
        spelling = "".join(f" {word}" for word in words_of(given))
        alike = sa.select(entities.id, entities.name).filter_by(knowledge_base=self._base)
        alike = alike.where(entities.spellings.startswith(spelling, autoescape=True), entities.name.is_not(None))
        found += [id for id, name in database.rows(alike) if words_of(name) == words_of(given)] if spelling else []
        return sorted(set(found) - {None}) or database.column(own.where(documents.title == given))


def _counted(pair: Pair) -> Count:
    one, other, ties, since, until = pair
    return Count(one, other, APPEARS_WITH, ties, since, until)


def _summed(counts: Iterable[Count]) -> list[Count]:
    """Heaviest first, and in one order on every database."""
    edges: dict[tuple[Key, Key, Kind], Count] = {}
    for count in counts:
        if other := edges.get(count[:3]):
            times = [time for time in (*other[4:], *count[4:]) if time]
            count = Count(*count[:3], other.ties + count.ties, min(times, default=None), max(times, default=None))
        edges[count[:3]] = count
    return sorted(edges.values(), key=lambda count: (-count.ties, str(count.source), str(count.target), count.kind))
