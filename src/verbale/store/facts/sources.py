"""Where in the documents a fact or a row comes from."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from verbale.core.records import Document, Event, Span
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.lookup import with_texts
from verbale.store.records import MAIN
from verbale.store.subjects import State, load


class Source(NamedTuple):
    """A document by its key. Within it: an entity's first mention, or a span of an event, if it can be under that role
    or value (`label`) and with one of those `texts`."""

    document: int
    event: str | None = None
    label: str | None = None
    texts: Collection[str] = ()
    entity: str | None = None


class Quotation(NamedTuple):
    """With no `span`, it is the whole document."""

    collection: str
    document: Document
    span: Span | None


def quote(database: Database, sources: Sequence[Source]) -> Iterator[Quotation]:
    documents, sets = tables.documents, tables.sets
    for some in chunks(sources, 200):
        keys = {source.document for source in some}
        subjects = load(database, sa.select(documents).where(documents.c.key.in_(keys)))
        texts = {
            each.key: (each["collection"], own)
            for each, own in zip(subjects, with_texts(database, subjects), strict=True)
        }
        main = load(database, sa.select(sets).where(sets.c.document.in_(keys), sets.c.name == MAIN))
        states = {each["document"]: each.state for each in main}
        for source in some:
            collection, document = texts[source.document]
            span = _span(source, states.get(source.document, {}))
            yield Quotation(collection, document, span and document.span(span.start, span.end))


def keys_of(database: Database, documents: Collection[tuple[str, str]]) -> dict[tuple[str, str], int]:
    """By collection and id."""
    columns = tables.documents.c
    query = sa.select(columns.collection, columns.id, columns.key)
    rows = (
        database.rows(query.where(sa.tuple_(columns.collection, columns.id).in_(some))) for some in chunks(documents)
    )
    return {(collection, id): key for some in rows for collection, id, key in some}


def _span(source: Source, state: State) -> Span | None:
    if source.entity:
        linked = [
            item for key, item in state.items() if key.startswith("mention:") and item.get("entity") == source.entity
        ]
        return min(msgspec.convert(linked, list[Span]), key=lambda span: span.start, default=None)
    if (item := state.get(f"event:{source.event}")) is None:
        return None
    event, label = msgspec.convert(item, Event), source.label or ""
    spans = event.evidence.get(label) or [span for filler in event.roles.get(label, []) for span in filler]
    return max(spans or event.spans(), key=lambda span: span.text in source.texts, default=None)
