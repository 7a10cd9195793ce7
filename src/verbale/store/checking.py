"""Verifying what a project holds, and deriving its indexes anew."""

import hashlib
from collections import Counter
from collections.abc import Iterator

import sqlalchemy as sa

from verbale.core.text import text_digest
from verbale.store import blobs, derived, postings, tables
from verbale.store.database import Database, chunks
from verbale.store.entities.links import LINKS
from verbale.store.incidents.summaries import summarise
from verbale.store.layers import ANNOTATIONS, annotations_of, to_layer
from verbale.store.running.models import files_of
from verbale.store.subjects import Delta, Subject, batches, load

_OF_SETS = tables.spans, tables.events, tables.fillers, tables.event_values, tables.participants
_REBUILT = *_OF_SETS, tables.messages, tables.queue, tables.facets, tables.postings, tables.segments


def faults(database: Database) -> Iterator[str]:
    """In what cannot be derived again: the database's file, the texts, the spans and the kept files."""
    if database.file:
        with database.reading() as connection:
            found = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
        yield from (f"The database file is damaged: {line}" for line in found if line != "ok")
    for batch in batches(database, tables.documents, size=200):
        yield from _in_documents(database, {document.key: document for document in batch})
    entities, collections, spans = tables.entities.c, tables.collections.c, tables.spans.c
    is_known = sa.exists().where(entities.knowledge_base == collections.knowledge_base, entities.id == spans.entity)
    links = (
        sa.select(tables.documents.c.id, spans.entity).select_from(LINKS).where(spans.entity.is_not(None), ~is_known)
    )
    yield from (f"{id} links to the entity {entity}, which does not exist." for id, entity in database.rows(links))
    named = database.pairs(sa.select(tables.sources.c.sha256, tables.sources.c.name))
    for digest, name in (named | {digest: name for name, digest in files_of(database)}).items():
        seen = hashlib.sha256()
        for part in blobs.content_of(database, digest):
            seen.update(part)
        if seen.hexdigest() != digest:
            yield f"The kept copy of the file {name} is damaged."


def _in_documents(database: Database, documents: dict[int, Subject]) -> Iterator[str]:
    own = tables.texts.c
    texts = database.pairs(sa.select(own.document, own.text).where(own.document.in_(documents)))
    for key, document in documents.items():
        if text_digest(texts.get(key, "")) != document["digest"]:
            yield f"The text of {document['id']} is not the one that was added."
    for each in load(database, sa.select(tables.sets).where(tables.sets.c.document.in_(documents))):
        text, id = texts.get(each["document"], ""), documents[each["document"]]["id"]
        for span in to_layer(each.state).spans():
            if not 0 <= span.start <= span.end <= len(text) or text[span.start : span.end] != span.text:
                yield f"{id}, set {each['name']}: {span.text[:60]!r} is not the text from {span.start} to {span.end}."


def are_indexes_whole(database: Database) -> bool:
    """Whether each document is in the keyword index once, and has facets and a row for each annotation."""
    lengths = database.column(sa.select(tables.segments.c.lengths))
    indexed = sorted(key for segment in lengths for key in postings.lengths_of(segment)[0].tolist())
    keys = database.column(sa.select(tables.documents.c.key).order_by(tables.documents.c.key))
    states = (each.state for batch in batches(database, tables.sets) for each in batch)
    kinds = Counter(kind for state in states for kind, _ in annotations_of(state))
    rows = Counter(database.pairs(sa.select(tables.spans.c.kind, sa.func.count()).group_by(tables.spans.c.kind)))
    rows["event"] = database.count(tables.events)
    faceted = database.count(tables.facets, tables.facets.c.part == 0)
    return indexed == keys and faceted == len(keys) and all(kinds[kind] == rows[kind] for kind in ANNOTATIONS)


def rebuild(database: Database) -> None:
    """In one transaction, as if every document and set were saved for the first time. Vectors are left to `run`."""
    with database.writing():
        for table in _REBUILT:
            database.execute(table.delete())
        for table in tables.documents, tables.sets:
            for batch in batches(database, table, size=2_000):
                fresh = [Subject(each.columns, each.key, 1, each.state) for each in batch]
                derived.follow(database, table, [(each, Delta(added=list(each.state))) for each in fresh])
        keys = database.column(sa.select(tables.documents.c.key).order_by(tables.documents.c.key))
        for some in chunks(keys):
            postings.index(database, postings.texts_of(database, some))
            derived.follow_standing(database, some)
        summarise(database, database.column(sa.select(tables.incidents.c.key)))
        database.advance("erasures")  # which makes every searcher load its arrays again
