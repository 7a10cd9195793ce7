"""Collections of documents, and the knowledge bases that hold their entities."""

import sqlalchemy as sa

from verbale.core.errors import ConflictError
from verbale.store import limits, tables
from verbale.store.changes import Changing, Part
from verbale.store.lookup import named
from verbale.store.records import Collection, KnowledgeBase, Listing, Meta
from verbale.store.subjects import Subject, find, load


def ensure_collection(change: Changing, name: str, knowledge_base: str | None = None, meta: Meta | None = None) -> None:
    """A new collection gets the knowledge base of its own name, unless another is named."""
    database = change.database
    if existing := find(database, tables.collections, name=limits.check_name(name, "A collection's name")):
        if knowledge_base not in (None, existing["knowledge_base"]):
            raise ConflictError(f"The collection {name} already has the knowledge base {existing['knowledge_base']}.")
        return
    base = limits.check_name(name if knowledge_base is None else knowledge_base, "A knowledge base's name")
    if not find(database, tables.knowledge_bases, name=base):
        change.save(tables.knowledge_bases, [(Subject({"name": base}), {})])
    change.save(tables.collections, [(Subject({"name": name, "knowledge_base": base}), limits.plain_meta(meta or {}))])


class _Named(Part):
    _table: sa.Table

    def _listed(self, offset: int, limit: int) -> tuple[list[Subject], int]:
        page, total = self._page(sa.select(self._table).order_by(self._table.c.key), offset, limit)
        return load(self._database, page), total

    def _describe(self, name: str, meta: Meta, version: int, message: str) -> None:
        with self._changing("edit metadata", message) as change:
            subject = named(self._database, self._table, name)
            subject.expect(version, name)
            change.save(self._table, [(subject, limits.plain_meta(meta))])


class Collections(_Named):
    _table = tables.collections

    def list(self, *, offset: int = 0, limit: int = limits.PAGE_SIZE) -> Listing[Collection]:
        with self._database.reading():
            found, total = self._listed(offset, limit)
            return Listing([self._record(subject) for subject in found], total, offset)

    def get(self, name: str) -> Collection:
        return self._record(named(self._database, self._table, name))

    def create(
        self, name: str, *, knowledge_base: str | None = None, meta: Meta | None = None, message: str = ""
    ) -> Collection:
        with self._changing("create collection", message) as change:
            if find(self._database, self._table, name=name):
                raise ConflictError(f"There already is a collection {name}.")
            ensure_collection(change, name, knowledge_base, meta)
            return self.get(name)

    def describe(self, name: str, meta: Meta, *, version: int, message: str = "") -> Collection:
        """Replace its metadata."""
        self._describe(name, meta, version, message)
        return self.get(name)

    def _record(self, subject: Subject) -> Collection:
        name = subject["name"]
        size = self._database.count(tables.documents, tables.documents.c.collection == name)
        return Collection(
            self._uris.collection(name), name, subject.version, subject.state, subject["knowledge_base"], size
        )


class KnowledgeBases(_Named):
    _table = tables.knowledge_bases

    def list(self, *, offset: int = 0, limit: int = limits.PAGE_SIZE) -> Listing[KnowledgeBase]:
        with self._database.reading():
            found, total = self._listed(offset, limit)
            return Listing([self._record(subject) for subject in found], total, offset)

    def get(self, name: str) -> KnowledgeBase:
        return self._record(named(self._database, self._table, name))

    def describe(self, name: str, meta: Meta, *, version: int, message: str = "") -> KnowledgeBase:
        """Replace its metadata."""
        self._describe(name, meta, version, message)
        return self.get(name)

    def _record(self, subject: Subject) -> KnowledgeBase:
        name, entities = subject["name"], tables.entities
        size = self._database.count(entities, entities.c.knowledge_base == name, entities.c.name.is_not(None))
        return KnowledgeBase(self._uris.knowledge_base(name), name, subject.version, subject.state, size)
