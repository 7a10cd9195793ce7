"""Subjects are the rows that have a history: documents, annotation sets, entities and so on.

Each has a state, a JSON object that edits change key by key. A delta holds what one change replaced, so that any
earlier state can be worked out from the current one.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
import sqlalchemy as sa

from verbale.core.errors import ConflictError, NotFoundError
from verbale.core.records import Record
from verbale.store import tables
from verbale.store.database import Database

State = dict[str, Any]


class Subject(msgspec.Struct):
    """`columns` has the row's other columns. Version 0 has not been saved yet."""

    columns: dict[str, Any]
    key: int = 0
    version: int = 0
    state: State = {}

    def __getitem__(self, column: str) -> Any:
        return self.columns[column]

    def expect(self, version: int, what: str) -> None:
        if version != self.version:
            raise ConflictError(
                f"{what} is at version {self.version}, not {version}. Read it again, and redo the edit."
            )


class Delta(Record):
    replaced: State = {}
    added: list[str] = []

    @classmethod
    def between(cls, before: State, after: State) -> "Delta":
        replaced = {key: value for key, value in before.items() if key not in after or differ(value, after[key])}
        return cls(replaced, [key for key in after if key not in before])

    def keys(self) -> list[str]:
        return [*self.replaced, *self.added]

    def revert(self, state: State) -> None:
        """Turn `state` back, in place."""
        for key in self.added:
            del state[key]
        state.update(self.replaced)


def differ(one: Any, other: Any) -> bool:
    """As JSON, in which 1 is not true."""
    return one is not other and msgspec.json.encode(one, order="sorted") != msgspec.json.encode(other, order="sorted")


def kind_of(table: sa.Table) -> str:
    return table.name.removeprefix("verbale_")


def load(database: Database, query: sa.Select[Any]) -> list[Subject]:
    """The subjects that a query on a versioned table finds."""
    found = [row._asdict() for row in database.rows(query)]
    return [Subject(row, row.pop("key"), row.pop("version"), msgspec.json.decode(row.pop("state"))) for row in found]


def find(database: Database, table: sa.Table, **columns: Any) -> Subject | None:
    return next(iter(load(database, sa.select(table).filter_by(**columns))), None)


def batches(
    database: Database, table: sa.Table, *where: sa.ColumnElement[bool], size: int = 500
) -> Iterator[list[Subject]]:
    """All matching subjects, oldest first. They may be changed along the way."""
    last = 0
    while batch := load(database, sa.select(table).where(table.c.key > last, *where).order_by(table.c.key).limit(size)):
        last = batch[-1].key
        yield batch


def revisions_of(table: sa.Table, subject: Subject) -> sa.ColumnElement[bool]:
    return (tables.revisions.c.kind == kind_of(table)) & (tables.revisions.c.subject == subject.key)


def state_at(database: Database, table: sa.Table, subject: Subject, version: int) -> State:
    if not 0 <= version <= subject.version:
        raise NotFoundError(f"There is no version {version}; the latest is {subject.version}.")
    state, revisions = dict(subject.state) if version else {}, tables.revisions
    if 0 < version < subject.version:
        later = sa.select(revisions.c.before).where(revisions_of(table, subject), revisions.c.version > version)
        for before in database.column(later.order_by(revisions.c.version.desc())):
            msgspec.json.decode(before, type=Delta).revert(state)
    return state
