"""The documents that a question is put to."""

import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.retrieval.facets import Filters
from verbale.retrieval.searcher import Searcher
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.lookup import document_named, named
from verbale.store.records import MAIN

Scope = frozenset[int] | None
"""Their keys. None is the whole project, with its imported facts."""


def scope_of(
    database: Database,
    searcher: Searcher,
    document: str | None = None,
    search: str | None = None,
    where: Filters | None = None,
    collection: str | None = None,
) -> Scope:
    """One `document` with its messages and attachments, or the hits of a `search`, or all that pass the filters."""
    if document is not None:
        if search or where:
            raise InputError("Ask about one document or about a search's results, not both.")
        return _with_children(database, collection or MAIN, document)
    if collection is not None:
        where = {**(where or {}), "collection": named(database, tables.collections, collection)["name"]}
    return frozenset(searcher.keys(search or "", where or {})) if search or where else None


def _with_children(database: Database, collection: str, id: str) -> frozenset[int]:
    columns, keys, parents = tables.documents.c, {document_named(database, collection, id).key}, [id]
    query = sa.select(columns.key, columns.id).filter_by(collection=collection)
    while parents:
        children = [row for some in chunks(parents) for row in database.rows(query.where(columns.parent.in_(some)))]
        parents = [child for key, child in children if key not in keys]
        keys.update(key for key, _ in children)
    return frozenset(keys)
