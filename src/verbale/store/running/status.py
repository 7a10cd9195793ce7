"""How far a project has come, and what failed."""

from typing import Any, get_args

import sqlalchemy as sa

from verbale.store import limits, tables
from verbale.store.changes import Part
from verbale.store.records import MAIN, Failure, Listing, Progress, Status
from verbale.store.running.progress import Stage, Task
from verbale.store.settings import load_settings


class Statuses(Part):
    def get(self) -> Status:
        database, progress, sets = self._database, tables.progress.c, tables.sets
        with database.reading():
            settings, tasks = load_settings(database), self._tasks()
            documents, unread = database.count(tables.documents), database.count(tables.unread)
            stages = {"read": Progress(documents, unread, 0)}
            for task in tasks:
                done, failed = task.counts()
                stages[task.stage] = Progress(done, failed, documents - done - failed)
            tried = sa.select(sa.func.count().label("stages"), sa.func.count(progress.error).label("errors"))
            behind = [task for task in tasks if stages[task.stage].done < documents]  # the others rule nothing out
            each = tried.where(_any_of(behind)).group_by(progress.document).subquery()
            done = database.count(each, each.c.stages == len(behind), each.c.errors == 0) if behind else documents
            failed = sum(stage.failed for name, stage in stages.items() if name != "read")  # only extraction can fail
            reviewed = database.count(sets, sets.c.reviewed, sets.c.name == MAIN)
        extractor = settings.extractor and settings.extractor["name"]
        counts = done, failed + unread, documents - done - failed
        return Status(self._uris.project, documents, reviewed, *counts, stages, extractor or None, settings.embedder)

    def failures(self, *, offset: int = 0, limit: int = limits.PAGE_SIZE) -> Listing[Failure]:
        """What could not be read stays listed until it is added again or erased. The rest is retried by each run."""
        unread, documents, progress = tables.unread.c, tables.documents.c, tables.progress.c
        with self._database.reading():
            both = sa.union_all(
                sa.select(unread.collection, unread.id, sa.literal("read").label("stage"), unread.cause, unread.key),
                sa.select(documents.collection, documents.id, progress.stage, progress.error, documents.key).where(
                    progress.document == documents.key, _any_of(self._tasks()), progress.error.is_not(None)
                ),
            ).subquery()
            page, total = self._page(sa.select(both).order_by(both.c.stage.desc(), both.c.key), offset, limit)
            return Listing([Failure(*row[:-1]) for row in self._database.rows(page)], total, offset)

    def _tasks(self) -> list[Task]:
        settings = load_settings(self._database)
        return [task for stage in get_args(Stage) if (task := Task(self._database, stage, settings)).recipe]


def _any_of(tasks: list[Task]) -> Any:
    return sa.or_(sa.false(), *(task.is_current() for task in tasks))
