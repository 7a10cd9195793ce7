"""Where each document stands, once what people decided has overruled what triage found."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec
import sqlalchemy as sa

from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.records import MAIN
from verbale.store.subjects import State

TRIAGE = "triage"
"""The kind of the verdicts that say whether a document is `relevant`, and that it is no `copy`."""

_UNAFFECTED = (TRIAGE, "embed")  # the stages that do not care where a document stands


def is_aside(document: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
    """For a column of documents' keys."""
    return sa.exists().where(tables.triage.c.document == document, tables.triage.c.aside)


def aside_among(database: Database, keys: Iterable[int]) -> set[int]:
    triage = tables.triage.c
    queries = (sa.select(triage.document).where(triage.aside, triage.document.in_(some)) for some in chunks(keys))
    return {key for query in queries for key in database.column(query)}


def originals_of(database: Database, keys: Iterable[int]) -> dict[int, int]:
    """For those that are copies. An original is never a copy itself."""
    duplicates = tables.duplicates.c
    query = sa.select(duplicates.document, duplicates.original).where(~duplicates.denied)
    return dict(
        row for some in chunks(keys) for row in database.pairs(query.where(duplicates.document.in_(some))).items()
    )


def decisions_on(database: Database, keys: Collection[int]) -> dict[int, State]:
    verdicts = tables.verdicts.c
    query = sa.select(verdicts.document, verdicts.state).filter_by(kind=TRIAGE).where(verdicts.document.in_(keys))
    return {key: msgspec.json.decode(state) for key, state in database.rows(query)}


def settle(database: Database, keys: Collection[int], relinked: Collection[int] = ()) -> list[int]:
    """Bring these documents and their copies up to date. Those that change, and those `relinked` to an original or from
    one, become pending again, and are returned.

    A decision on an original holds for its copies, and only a person sets aside what a person has reviewed.
    """
    triage, duplicates, sets, progress = tables.triage, tables.duplicates, tables.sets, tables.progress
    keys = {*keys, *database.column(sa.select(duplicates.c.document).where(duplicates.c.original.in_(keys)))}
    copies = {row.document: row for row in database.rows(sa.select(duplicates).where(duplicates.c.document.in_(keys)))}
    decisions = decisions_on(database, {*keys, *(row.original for row in copies.values())})
    found = {row.document: row for row in database.rows(sa.select(triage).where(triage.c.document.in_(keys)))}
    query = sa.select(sets.c.document).filter_by(name=MAIN, reviewed=True).where(sets.c.document.in_({*found, *copies}))
    reviewed, changed = set(database.column(query)), {}
    for key in sorted(keys):
        decided, row, copy = decisions.get(key, {}), found.get(key), copies.get(key)
        is_copy = copy is not None and decided.get("copy", True)
        if copy and is_copy and key not in reviewed:
            decided = decisions.get(copy.original, {}) | decided
        aside = not decided.get("relevant", not (row and row.cause) or key in reviewed)
        if aside != bool(row and row.aside) or (copy and copy.denied == is_copy) or key in relinked:
            changed[key] = row, aside, is_copy
    database.insert(triage, [(key, None, None, None, False) for key, (row, _, _) in changed.items() if not row])
    rows = [{"key": key, "is_aside": aside, "is_denied": not is_copy} for key, (_, aside, is_copy) in changed.items()]
    database.execute(
        triage.update().filter_by(document=sa.bindparam("key")).values(aside=sa.bindparam("is_aside")), rows
    )
    denial = duplicates.update().filter_by(document=sa.bindparam("key")).values(denied=sa.bindparam("is_denied"))
    database.execute(denial, rows)
    database.execute(progress.delete().where(progress.c.document.in_(changed), progress.c.stage.not_in(_UNAFFECTED)))
    return list(changed)
