"""Handing documents out. A hold keeps one from other people for a while, and says on what terms it was given."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from verbale.core.errors import ConflictError
from verbale.store import tables
from verbale.store.database import Database, Row
from verbale.store.records import MAIN
from verbale.store.reviewing.plan import Plan
from verbale.store.reviewing.queue import ADJUDICATION, FIRST, SECOND
from verbale.store.reviewing.records import Task

HOLD_SECONDS, SKIP_SECONDS = 30 * 60, 24 * 60 * 60
_HOLDS, _DRAWS = "holds", "draws"  # counters


class Hold(NamedTuple):
    """A row of `tables.holds`. It outlasts its time, so that work which comes back late is judged on its terms."""

    document: int
    reviewer: str
    number: int
    awaits: str
    version: int
    blind: bool
    double: bool
    audit: bool
    skipped: bool
    until: int


class Holds:
    """One person's. Use them within a transaction that writes."""

    def __init__(self, database: Database, reviewer: str, plan: Plan) -> None:
        self._database, self._reviewer, self._plan, self._now = database, reviewer, plan, int(time.time())

    def take(self, count: int, task: Task, collection: str | None) -> list[Hold]:
        """Those that the person holds, in the order in which they were taken, and then new ones."""
        holds, queue = tables.holds.c, tables.queue.c
        within = [] if collection is None else [queue.collection == collection]
        held = sa.select(tables.holds).join(tables.queue, queue.document == holds.document).where(*within)
        held = held.where(holds.reviewer == self._reviewer, holds.until > self._now, ~holds.skipped)
        held = held.where(holds.awaits == queue.awaits, (holds.awaits == ADJUDICATION) == (task == ADJUDICATION))
        taken = [self._renewed(Hold(*row)) for row in self._database.rows(held.order_by(holds.number).limit(count))]
        while len(taken) < count and (drawn := next(self._draw(task, within), None)):
            taken.append(self._renewed(self._new(*drawn)))
        return taken

    def take_one(self, entry: Row) -> Hold:
        """The document of that entry of the queue, whatever its place."""
        if self._database.count(tables.queue, tables.queue.c.document == entry.document, self._is_held_by_another()):
            raise ConflictError("Somebody else is reviewing that document.")
        return self._renewed(self.earlier(entry) or self._new(entry, audit=False))

    def earlier(self, entry: Row) -> Hold | None:
        """The terms on which the person was given that document, for what it awaits now."""
        query = sa.select(tables.holds).filter_by(document=entry.document, reviewer=self._reviewer, awaits=entry.awaits)
        return next((Hold(*row) for row in self._database.rows(query)), None)

    def unheld(self, entry: Row) -> Hold:
        """The terms for a document that the person found in some other way, and so may have seen with its labels."""
        return self._new(entry, audit=False)._replace(blind=False)

    def skip(self, entry: Row) -> None:
        self._save((self.earlier(entry) or self.unheld(entry))._replace(skipped=True, until=self._now + SKIP_SECONDS))

    def release(self, **which: int | bool) -> None:
        """Those with these columns: one `document`, or all that are not `skipped`."""
        own = tables.holds.update().filter_by(reviewer=self._reviewer).where(tables.holds.c.until > 0).values(until=0)
        self._database.execute(own.filter_by(**which))

    def _draw(self, task: Task, within: list[Any]) -> Iterator[tuple[Row, bool]]:
        """The next entry, and whether it is for the audit. Second reviews come first, so that pairs get finished."""
        queue, reviews = tables.queue.c, tables.reviews.c
        if task == ADJUDICATION:
            yield from ((entry, False) for entry in self._first(ADJUDICATION, within, queue.lot))
            return
        is_own = sa.exists().where(
            reviews.document == queue.document, reviews.reviewer == self._reviewer, reviews.pending
        )
        yield from ((entry, False) for entry in self._first(SECOND, [*within, ~is_own], queue.lot))
        at_random = self._plan.is_audit(self._database.advance(_DRAWS))
        order = [queue.lot] if at_random else [queue.uncertainty.desc(), queue.lot]
        yield from ((entry, at_random and not within) for entry in self._first(FIRST, within, *order))

    def _first(self, awaits: str, where: list[Any], *order: Any) -> list[Row]:
        holds, queue = tables.holds.c, tables.queue.c
        is_own = sa.exists().where(
            holds.document == queue.document,
            holds.reviewer == self._reviewer,
            holds.awaits == awaits,
            holds.until > self._now,
        )
        query = sa.select(tables.queue).where(queue.awaits == awaits, ~is_own, ~self._is_held_by_another(), *where)
        return list(self._database.rows(query.order_by(*order).limit(1)))

    def _is_held_by_another(self) -> sa.ColumnElement[bool]:
        holds = tables.holds.c
        others = holds.reviewer != self._reviewer, holds.until > self._now, ~holds.skipped
        return sa.exists().where(holds.document == tables.queue.c.document, *others)

    def _new(self, entry: Row, audit: bool) -> Hold:
        blind, double = self._plan.conditions(entry.lot)
        version, _ = self._main_set(entry.document)
        terms = version, blind and entry.awaits != ADJUDICATION, double or entry.awaits != FIRST, audit, False
        return Hold(entry.document, self._reviewer, self._database.advance(_HOLDS), entry.awaits, *terms, 0)

    def _renewed(self, hold: Hold) -> Hold:
        """What people have corrected does not go blind, since the review would replace it unseen."""
        version, is_corrected = self._main_set(hold.document)
        blind, until = hold.blind and not is_corrected, self._now + HOLD_SECONDS
        return self._save(hold._replace(version=version, blind=blind, skipped=False, until=until))

    def _save(self, hold: Hold) -> Hold:
        self._database.execute(tables.holds.delete().filter_by(document=hold.document, reviewer=hold.reviewer))
        self._database.insert(tables.holds, [hold])
        return hold

    def _main_set(self, document: int) -> tuple[int, bool]:
        """Its version, and whether people have corrected it."""
        query = sa.select(tables.sets.c.version, tables.sets.c.corrections).filter_by(document=document, name=MAIN)
        version, corrections = next(iter(self._database.rows(query)), (0, None))
        return version, corrections not in (None, "{}")
