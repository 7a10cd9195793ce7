"""Reading documents back, and editing their metadata. `intake` adds them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from verbale.core.errors import NotFoundError
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.store import blobs, limits, tables
from verbale.store.changes import Part
from verbale.store.database import Database
from verbale.store.incidents.membership import incidents_of, with_incidents
from verbale.store.layers import is_covered, label_of, labels_in, relabelled, reviewed_labels, to_layer
from verbale.store.lookup import document_named, named, with_texts
from verbale.store.members import member_of
from verbale.store.records import MAIN, DocumentSummary, Listing, Meta, StoredDocument, Version
from verbale.store.settings import load_settings
from verbale.store.subjects import State, Subject, batches, load


class Original(NamedTuple):
    name: str
    sha256: str
    content: Iterator[bytes]


class Documents(Part):
    def list(
        self,
        collection: str | None = None,
        *,
        parent: str | None = None,
        offset: int = 0,
        limit: int = limits.PAGE_SIZE,
    ) -> Listing[DocumentSummary]:
        """In the order in which they were added."""
        documents = tables.documents
        with self._database.reading():
            where = self._within(collection) + ([] if parent is None else [documents.c.parent == parent])
            page, total = self._page(sa.select(documents).where(*where).order_by(documents.c.key), offset, limit)
            found = [(each["collection"], each["id"], each.version, each.state) for each in load(self._database, page)]
        return Listing([DocumentSummary(self._uris.document(*each[:2]), *each) for each in found], total, offset)

    def get(self, id: str, *, collection: str = MAIN) -> StoredDocument:
        """A document with all its annotation sets."""
        with self._database.reading():
            subject = document_named(self._database, collection, id)
            sets = load(self._database, sa.select(tables.sets).filter_by(document=subject.key).order_by("key"))
            states = {each["name"]: each.state for each in sets if each.state}
            source, schema = self._source(subject), load_settings(self._database).schema
            document = _annotated(with_texts(self._database, [subject])[0], states, schema)
            return StoredDocument(
                self._uris.document(collection, id),
                collection,
                subject.version,
                {MAIN: 0} | {each["name"]: each.version for each in sets if each.state or each["name"] == MAIN},
                states.get(MAIN, {}).get("reviewed", {}).get("by"),
                source and PurePath(source.path).name,
                with_incidents(document, incidents_of(self._database, [subject.key]).get(subject.key)),
            )

    def original(self, id: str, *, collection: str = MAIN) -> Original:
        """The file that a document was read from: for a voice note or a PDF in an archive, that file alone."""
        if not (source := self._source(document := document_named(self._database, collection, id))):
            raise NotFoundError(f"The document {id} did not come from a file, or that file was erased.")
        path, digest = str(document.state.get("source")), document.state.get("sha256")
        is_packed = digest and source.path.lower().endswith(".zip")
        if is_packed and (content := member_of(self._database, source.sha256, path)):
            return Original(PurePath(path).name, str(digest), content)
        return Original(PurePath(source.path).name, source.sha256, blobs.content_of(self._database, source.sha256))

    def describe(
        self, id: str, meta: Meta, *, version: int, collection: str = MAIN, message: str = ""
    ) -> StoredDocument:
        """Replace its metadata."""
        with self._changing("edit metadata", message) as change:
            subject = document_named(self._database, collection, id)
            subject.expect(version, f"The metadata of {id}")
            change.save(tables.documents, [(subject, limits.plain_meta(meta))])
            return self.get(id, collection=collection)

    def versions(
        self, id: str, *, collection: str = MAIN, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[Version]:
        """Of its metadata, newest first. The first says who added it."""
        return self._versions(tables.documents, document_named(self._database, collection, id), offset, limit)

    def stream(
        self,
        collection: str | None = None,
        *,
        set: str | None = None,
        reviewed: bool = False,
        schema: Schema | None = None,
    ) -> Iterator[Document]:
        """Every document, or the `reviewed` ones, with all sets or with only `set`, in the place of the main one.

        With a `schema`, other labels are left out. Ids get their collection as a prefix where several are mixed.
        """
        database, documents, sets = self._database, tables.documents, tables.sets
        where = self._within(collection)
        if set not in (None, MAIN) and not database.count(sets, sets.c.name == set, sets.c.present):
            raise NotFoundError(f"No document has an annotation set {set!r}.")
        if reviewed:
            where.append(documents.c.key.in_(sa.select(sets.c.document).filter_by(name=set or MAIN, reviewed=True)))
        is_mixed = collection is None and database.count(sa.select(documents.c.collection).distinct().subquery()) > 1
        known = {label: label for label in labels_in(schema)} if schema else {}
        in_force = schema or load_settings(database).schema

        def streamed() -> Iterator[Document]:
            for batch in batches(database, documents, *where, size=200):
                query = sa.select(sets).where(sets.c.document.in_([each.key for each in batch]), sets.c.present)
                states: dict[int, dict[str, State]] = defaultdict(dict)
                for each in load(database, (query.filter_by(name=set) if set else query).order_by(sets.c.key)):
                    state = relabelled(each.state, known.get) if schema else each.state
                    states[each["document"]][MAIN if set else each["name"]] = state
                incidents = incidents_of(database, [each.key for each in batch] if set in (None, MAIN) else ())
                for subject, document in zip(batch, with_texts(database, batch), strict=True):
                    if is_mixed:
                        document.id = f"{subject['collection']}/{document.id}"
                        document.parent = document.parent and f"{subject['collection']}/{document.parent}"
                    yield with_incidents(
                        _annotated(document, states[subject.key], in_force), incidents.get(subject.key)
                    )

        return streamed()

    def _within(self, collection: str | None) -> Any:
        if collection is None:
            return []
        return [tables.documents.c.collection == named(self._database, tables.collections, collection)["name"]]

    def _source(self, document: Subject) -> Any:
        query = sa.select(tables.sources).join(tables.copies).where(tables.copies.c.document == document.key)
        return next(iter(self._database.rows(query.order_by(tables.sources.c.key).limit(1))), None)


def annotated_documents(database: Database, keys: Collection[int]) -> dict[int, Document]:
    """By key, each with its main annotation set."""
    documents, sets = tables.documents, tables.sets
    subjects = load(database, sa.select(documents).where(documents.c.key.in_(keys)).order_by(documents.c.key))
    main = load(database, sa.select(sets).filter_by(name=MAIN).where(sets.c.document.in_(keys)))
    states, schema = {each["document"]: {MAIN: each.state} for each in main}, load_settings(database).schema
    pairs = zip(subjects, with_texts(database, subjects), strict=True)
    return {subject.key: _annotated(document, states.get(subject.key, {}), schema) for subject, document in pairs}


def _annotated(document: Document, states: dict[str, State], schema: Schema | None) -> Document:
    document.sets = {name: to_layer(state) for name, state in states.items() if name != MAIN}
    if not (main := states.get(MAIN)):
        return document
    remarks = msgspec.convert({"id": "", "text": ""} | main.get("remarks", {}), Document)
    for name in main.get("remarks", {}):
        setattr(document, name, getattr(remarks, name))
    layer = to_layer(main)
    document.mentions, document.events = layer.mentions or document.mentions, layer.events or document.events
    document.sections = layer.sections
    if "reviewed" in main:  # it is people's work now, even where it is empty
        covered, labels = reviewed_labels(main), schema.labels() if schema else {}
        document.rejects = [] if document.made_by else document.rejects  # the review has settled a model's
        document.made_by, document.events = [], document.events if document.labelled else []
        document.unchecked = [heading for heading, label in labels.items() if not is_covered(label_of(label), covered)]
    return document
