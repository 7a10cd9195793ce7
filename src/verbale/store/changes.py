"""Saving subjects under an author, a time and a message. Nothing versioned is written in any other way."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, TypeVar

import sqlalchemy as sa

from verbale.store import derived, limits, tables
from verbale.store.database import Database, Row
from verbale.store.records import Change, Listing, Version
from verbale.store.subjects import Delta, State, Subject, kind_of, revisions_of
from verbale.store.uris import Uris

T = TypeVar("T")


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Changing:
    """One entry of the history, in the making. It may span transactions, and exists only once something is saved."""

    def __init__(self, database: Database, author: str, action: str, message: str, undoes: int | None = None) -> None:
        self.database, self.author = database, author
        self._details = action, limits.check_message(message) or action.capitalize(), undoes
        self.id: int | None = None

    def record(self) -> int:
        changes = tables.changes
        if self.id is None or not self.database.count(changes, changes.c.key == self.id):
            self.id = self.database.advance(changes.name)
            self.database.insert(changes, [(self.id, self.author, now(), *self._details)])
        return self.id

    def save(self, table: sa.Table, edits: Iterable[tuple[Subject, State]]) -> list[Subject]:
        """Give each subject its new state, in place and in the database. Returns those that this changed."""
        deltas = ((subject, state, Delta.between(subject.state, state)) for subject, state in edits)
        changed = [(subject, state, delta) for subject, state, delta in deltas if delta.keys() or not subject.version]
        if not changed:
            return []
        database, change, kind = self.database, self.record(), kind_of(table)
        new = [subject for subject, _, _ in changed if not subject.version]
        for key, subject in enumerate(new, database.advance(table.name, len(new)) if new else 0):
            subject.key = key
        inserts, updates, revisions, names = [], [], [], table.c.keys()
        for subject, state, delta in changed:
            subject.version, subject.state = subject.version + 1, state
            subject.columns |= derived.columns(table, state)
            row = {"version": subject.version, "state": limits.to_json(state), **subject.columns}
            if subject.version == 1:
                inserts.append([subject.key, *map(row.get, names[1:])])
            else:
                updates.append({"subject": subject.key} | row)
            before = limits.to_json(delta) if subject.version > 1 else None
            revisions.append((kind, subject.key, subject.version, change, before))
        database.insert(table, inserts)
        database.execute(table.update().where(table.c.key == sa.bindparam("subject")), updates)
        database.insert(tables.revisions, revisions)
        derived.follow(database, table, [(subject, delta) for subject, _, delta in changed])
        return [subject for subject, _, _ in changed]


class Part:
    """The operations on one kind of thing in a project, as one author."""

    def __init__(self, database: Database, author: str, uris: Uris) -> None:
        self._database, self._author, self._uris = database, author, uris

    @contextmanager
    def _changing(self, action: str, message: str, undoes: int | None = None) -> Iterator[Changing]:
        with self._database.writing():
            yield Changing(self._database, self._author, action, message, undoes)

    def _page(self, query: sa.Select[Any], offset: int, limit: int) -> tuple[sa.Select[Any], int]:
        """The query for one page, and the number of rows in all."""
        limits.check_page(offset, limit)
        return query.offset(offset).limit(limit), self._database.count(query.order_by(None).subquery())

    def _versions(self, table: sa.Table, subject: Subject, offset: int, limit: int) -> Listing[Version]:
        revisions = tables.revisions
        query = sa.select(revisions.c.version, tables.changes).join(tables.changes).where(revisions_of(table, subject))
        page, total = self._page(query.order_by(revisions.c.version.desc()), offset, limit)
        rows: Iterable[Row] = self._database.rows(page)
        return Listing([Version(version, Change(*change)) for version, *change in rows], total, offset)
