"""Finding subjects by the names that users know them by."""

import msgspec
import sqlalchemy as sa

from verbale.core.errors import NotFoundError
from verbale.core.records import Document
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.subjects import Subject, find


def named(database: Database, table: sa.Table, name: str) -> Subject:
    """A collection or a knowledge base."""
    if found := find(database, table, name=name):
        return found
    what = "collection" if table is tables.collections else "knowledge base"
    names = database.column(sa.select(table.c.name).order_by(table.c.key).limit(20))
    raise NotFoundError(f"There is no {what} {name!r}. The project has: {', '.join(names) or 'none'}.")


def document_named(database: Database, collection: str, id: str) -> Subject:
    if found := find(database, tables.documents, collection=collection, id=id):
        return found
    named(database, tables.collections, collection)
    raise NotFoundError(f"There is no document {id!r} in the collection {collection}.")


def with_texts(database: Database, documents: list[Subject]) -> list[Document]:
    """The documents as records, with no annotations."""
    texts = tables.texts
    rows = database.rows(sa.select(texts).where(texts.c.document.in_([document.key for document in documents])))
    found = {key: {"text": text} | msgspec.json.decode(details) for key, details, text in rows}
    return [msgspec.convert(found[each.key] | {"id": each["id"], "meta": each.state}, Document) for each in documents]


def set_of(database: Database, document: Subject, name: str) -> Subject:
    """An annotation set, which is empty and unsaved if there is none of that name."""
    return find(database, tables.sets, document=document.key, name=name) or new_set(document.key, name)


def new_set(document: int, name: str) -> Subject:
    return Subject({"document": document, "name": name})
