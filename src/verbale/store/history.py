"""The list of changes, and undoing one."""

import builtins
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from verbale.core.errors import ConflictError, InputError, NotFoundError
from verbale.store import limits, tables
from verbale.store.changes import Part
from verbale.store.database import chunks
from verbale.store.entities.links import LINKS, is_live, save_sets
from verbale.store.records import Change, Listing, Touched
from verbale.store.subjects import Delta, State, Subject, kind_of, load, state_at

# Entities come before the sets that link to them.
_VERSIONED = (
    *(tables.project, tables.knowledge_bases, tables.collections, tables.documents),
    *(tables.entities, tables.sets, tables.incidents),
)
_WITHOUT_URI = tables.verdicts, tables.reviews
_ONLY_ERASED = tables.knowledge_bases, tables.collections, tables.documents


class History(Part):
    def list(self, *, author: str | None = None, offset: int = 0, limit: int = limits.PAGE_SIZE) -> Listing[Change]:
        """Newest first."""
        query = sa.select(tables.changes).order_by(tables.changes.c.key.desc())
        with self._database.reading():
            page, total = self._page(query if author is None else query.filter_by(author=author), offset, limit)
            return Listing([Change(*row) for row in self._database.rows(page)], total, offset)

    def get(self, id: int) -> Change:
        for row in self._database.rows(sa.select(tables.changes).filter_by(key=id)):
            return Change(*row)
        raise NotFoundError(f"There is no change {id}.")

    def touched(self, id: int, *, offset: int = 0, limit: int = limits.PAGE_SIZE) -> Listing[str]:
        """The URIs of what a change touched."""
        revisions = tables.revisions.c
        with self._database.reading():
            query = sa.select(revisions.kind, revisions.subject).filter_by(change=self.get(id).id).distinct()
            query = query.where(revisions.kind.not_in(map(kind_of, _WITHOUT_URI)))
            page, total = self._page(query.order_by(revisions.kind, revisions.subject), offset, limit)
            rows = self._database.rows(page)
            keys = {table: [key for kind, key in rows if kind == kind_of(table)] for table in _VERSIONED}
            uris = [uri for table in _VERSIONED for uri in self._uris_of(table, keys[table])]
        return Listing(uris, total, offset)

    def undo(self, id: int, *, message: str = "") -> Touched:
        """Take a change back, as a new change. It is a conflict if the same values were changed again since."""
        database, revisions = self._database, tables.revisions.c
        with self._changing("undo", message or f"Undo change {id}", undoes=id) as change:
            if self.get(id).action.startswith("erase"):
                raise InputError("Erasing cannot be undone.")
            uris, removed = builtins.list[str](), []
            for table in (*_VERSIONED, *_WITHOUT_URI):
                versions = sa.select(revisions.subject, sa.func.min(revisions.version), sa.func.max(revisions.version))
                versions = versions.filter_by(change=id, kind=kind_of(table)).group_by(revisions.subject)
                for rows in chunks(database.rows(versions.order_by(revisions.subject)), 500):
                    query = sa.select(table).where(table.c.key.in_([row.subject for row in rows])).order_by(table.c.key)
                    pairs = zip(load(database, query), rows, strict=True)
                    edits = [(each, self._undone(table, each, first, last)) for each, (_, first, last) in pairs]
                    saved = save_sets(change, edits, True) if table is tables.sets else change.save(table, edits)
                    uris += self._uris_of(table, [subject.key for subject in saved]) if table in _VERSIONED else []
                    removed += [subject for subject in saved if table is tables.entities and not is_live(subject)]
            self._check_unmentioned(removed)
            return Touched(change.id, uris)

    def _undone(self, table: sa.Table, subject: Subject, first: int, last: int) -> State:
        if first == 1 and table in _ONLY_ERASED:
            raise InputError("That change added documents or a collection. Only erasing removes those.")
        before, after = (state_at(self._database, table, subject, version) for version in (first - 1, last))
        delta, state = Delta.between(before, after), dict(subject.state)
        since = set(Delta.between(after, state).keys())
        # An entity or a set that comes or goes does so whole.
        is_whole = (table is tables.entities and not ("name" in before and "name" in after and "name" in state)) or (
            table is tables.sets and not (after and state)
        )
        if since and (is_whole or since & set(delta.keys())):
            what = self._uris_of(table, [subject.key])[0] if table in _VERSIONED else "One of its decisions"
            raise ConflictError(f"{what} was changed again since. Undo that first.")
        delta.revert(state)
        return {"meta": {}} | state if state and table is tables.sets else state

    def _check_unmentioned(self, entities: Sequence[Subject]) -> None:
        for entity in entities:
            base, id = entity["knowledge_base"], entity["id"]
            if self._database.count(LINKS, tables.spans.c.entity == id, tables.collections.c.knowledge_base == base):
                raise ConflictError(f"Mentions were linked to the entity {id} since. Undo that first, or delete it.")

    def _uris_of(self, table: sa.Table, keys: Sequence[int]) -> Sequence[str]:
        uris, documents = self._uris, tables.documents.c
        ways: dict[sa.Table, Any] = {
            tables.project: (lambda _: uris.project, [tables.project.c.key]),
            tables.knowledge_bases: (uris.knowledge_base, [tables.knowledge_bases.c.name]),
            tables.collections: (uris.collection, [tables.collections.c.name]),
            tables.documents: (uris.document, [documents.collection, documents.id]),
            tables.entities: (uris.entity, [tables.entities.c.knowledge_base, tables.entities.c.id]),
            tables.incidents: (uris.incident, [tables.incidents.c.id]),
            tables.sets: (uris.set, [documents.collection, documents.id, tables.sets.c.name]),
        }
        uri, columns = ways[table]
        query = sa.select(*columns).select_from(table.join(tables.documents) if table is tables.sets else table)
        return [uri(*row) for row in self._database.rows(query.where(table.c.key.in_(keys)).order_by(table.c.key))]
