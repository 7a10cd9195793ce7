"""The queue's rows. Like other derived rows, they follow each edit within its transaction."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from verbale.core.chats import SYSTEM, is_chat
from verbale.core.text import text_digest
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.records import MAIN
from verbale.store.reviewing.records import Waiting
from verbale.store.reviewing.uncertainty import uncertainty
from verbale.store.subjects import Delta, Subject
from verbale.store.triaging.standing import is_aside

FIRST, SECOND, ADJUDICATION = Waiting.__struct_fields__  # what a document awaits


def follow(database: Database, table: sa.Table, saved: Sequence[tuple[Subject, Delta]]) -> None:
    queue = tables.queue
    if table is tables.documents:
        new = [each for each, _ in saved if each.version == 1 and _has_content(each)]
        database.insert(queue, [(each.key, each["collection"], FIRST, 0.0, lot_of(each)) for each in new])
    elif table is tables.sets:
        main = [(each, delta) for each, delta in saved if each["name"] == MAIN]
        rows = [{"key": each["document"], "uncertainty": uncertainty(each.state)} for each, _ in main]
        database.execute(queue.update().where(queue.c.document == sa.bindparam("key")), rows)
        recheck(database, [each["document"] for each, delta in main if "reviewed" in delta.keys()])  # noqa: SIM118
    elif table is tables.reviews:
        recheck(database, [each["document"] for each, _ in saved])


def recheck(database: Database, documents: Iterable[int]) -> None:
    """Work out what these documents await, which is nothing once they are reviewed or set aside."""
    queue, sets, reviews = tables.queue, tables.sets.c, tables.reviews.c
    is_reviewed = sa.exists().where(sets.document == queue.c.document, sets.name == MAIN, sets.reviewed)
    opinions = sa.select(sa.func.count()).where(reviews.document == queue.c.document, reviews.pending).scalar_subquery()
    awaits = sa.case(
        (is_reviewed | is_aside(queue.c.document), None),
        (opinions == 0, FIRST),
        (opinions == 1, SECOND),
        else_=ADJUDICATION,
    )
    for keys in chunks(documents):
        database.execute(queue.update().where(queue.c.document.in_(keys)).values(awaits=awaits))


def waiting(database: Database, collection: str | None = None) -> Waiting:
    queue = tables.queue.c
    query = sa.select(queue.awaits, sa.func.count()).where(queue.awaits.is_not(None)).group_by(queue.awaits)
    return Waiting(**database.pairs(query if collection is None else query.filter_by(collection=collection)))


def lot_of(document: Subject) -> int:
    """Its place in the random order, which is the same in any copy of the project."""
    return int(text_digest(f"{document['collection']}/{document['id']}")[:15], 16)


def _has_content(document: Subject) -> bool:
    return not (is_chat(document.state) or (document["parent"] and document.state.get("kind") == SYSTEM))
