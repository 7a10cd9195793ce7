"""Adding documents, batch by batch. A document that is already there is never overwritten."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from verbale.core.chats import is_chat, is_for_file
from verbale.core.errors import ConflictError, InputError
from verbale.core.records import Document
from verbale.store import blobs, limits, postings, tables
from verbale.store.adding.arrivals import Admission, Arrival
from verbale.store.adding.enrolling import enrol
from verbale.store.adding.sources import Source
from verbale.store.changes import Changing
from verbale.store.chats.messages import completed
from verbale.store.database import chunks
from verbale.store.entities.links import save_sets
from verbale.store.incidents.membership import incidents_of
from verbale.store.layers import labels_of_state
from verbale.store.lookup import new_set
from verbale.store.records import Failure
from verbale.store.subjects import State, Subject, load

Entry = tuple[Document, Source | None]
_Placed = list[tuple[Arrival, Subject]]


class Intake:
    """Each document is counted as added, updated or unchanged, or is listed among the failures."""

    def __init__(self, change: Changing, collection: str, admission: Admission) -> None:
        self._change, self._database, self._collection, self._admission = change, change.database, collection, admission
        self.counts: Counter[str] = Counter()
        self.failures: list[Failure] = []
        self._unread: list[tuple[str, str | None, str]] = []  # the failures that are yet to be saved

    def put(self, batch: Sequence[Entry]) -> None:
        """Save a batch, whole or not at all."""
        arrivals = [arrival for entry in batch if (arrival := self._checked(*entry))]  # before the lock is taken
        with self._database.writing():
            placed = self._place(arrivals)
            new, described = self._save_documents(placed)
            if chats := [(arrival, subject) for arrival, subject in placed if is_chat(arrival.meta)]:
                enrol(self._change, self._collection, chats)
                latest = [{"chat": row.key, "details": each.details} for each, row in chats if row.key not in new]
                same = tables.texts.c.document == sa.bindparam("chat")
                self._database.execute(tables.texts.update().where(same), latest)  # its warnings are the last export's
            labelled, refused = self._save_labels(placed, new)
            self._keep_originals(placed, new)
            self._save_failures([subject["id"] for _, subject in placed])
        updated = (described | labelled) - new
        unchanged = len(placed) - len(new | updated | refused)
        self.counts.update(added=len(new), updated=len(updated), unchanged=unchanged)

    def _checked(self, document: Document, source: Source | None) -> Arrival | None:
        try:
            if not document.failed:
                return self._admission.check(document, source)
            self._fail(document.id, source, document.error or "It is marked as failed.")
        except InputError as error:
            self._fail(document.id, source, f"{document.id}: {error}")
        return None

    def _place(self, arrivals: list[Arrival]) -> _Placed:
        """Each arrival with its row, but for those whose id belongs to another text."""
        documents, known, placed = tables.documents, dict[str, Subject](), []
        for ids in chunks(arrival.document.id for arrival in arrivals):
            query = sa.select(documents).filter_by(collection=self._collection).where(documents.c.id.in_(ids))
            known |= {subject["id"]: subject for subject in load(self._database, query)}
        for arrival in arrivals:
            id, parent = arrival.document.id, arrival.document.parent
            columns = {"collection": self._collection, "id": id, "parent": parent, "digest": arrival.digest}
            subject = known.setdefault(id, Subject(columns))
            # A message for a file is one message, whether an export has the file's name or only a placeholder.
            if subject["digest"] == arrival.digest or (is_for_file(arrival.meta) and not arrival.layers):
                placed.append((arrival, subject))
            else:
                cause = "the collection already has another text with this id. Give it another id, or erase that one."
                self._fail(id, arrival.source, f"{id}: {cause}")
        return placed

    def _save_documents(self, placed: _Placed) -> tuple[set[int], set[int]]:
        """The keys of the new documents, and of all that were saved. One that returns brings only missing metadata."""
        first: dict[str, tuple[Arrival, Subject]] = {}
        states: dict[str, State] = {}
        for arrival, subject in placed:
            first.setdefault(id := subject["id"], (arrival, subject))
            states[id] = completed(states.get(id, subject.state), arrival.meta)
        new = [(arrival, subject) for arrival, subject in first.values() if not subject.version]
        saved = self._change.save(tables.documents, [(row, states[id]) for id, (_, row) in first.items()])
        self._database.insert(tables.texts, [(row.key, each.details, each.document.text) for each, row in new])
        texts = [postings.Text(row.key, row["lang"], row["title"], each.document.text) for each, row in new]
        postings.index(self._database, texts)
        return {row.key for _, row in new}, {row.key for row in saved}

    def _save_labels(self, placed: _Placed, new: set[int]) -> tuple[set[int], set[int]]:
        """The keys of the documents whose sets changed, and of those whose labels were refused."""
        sets, edits, refused = dict[tuple[int, str], Subject](), {}, set()
        for keys in chunks(row.key for arrival, row in placed if arrival.layers and row.key not in new):
            found = load(self._database, sa.select(tables.sets).where(tables.sets.c.document.in_(keys)))
            sets |= {(subject["document"], subject["name"]): subject for subject in found}
        states = (state for arrival, _ in placed for _, state in arrival.layers.values())
        in_use = set().union(*map(labels_of_state, states))
        grouped = incidents_of(self._database, {key for key, _ in sets})
        for arrival, row in placed:
            for name in arrival.layers:
                subject = sets.setdefault((row.key, name), new_set(row.key, name))
                try:
                    if state := self._admission.labelled(arrival, subject, in_use, row.key in grouped):
                        edits[row.key, name] = subject, state
                except ConflictError as error:
                    refused.add(row.key)
                    self._fail(row["id"], arrival.source, f"{row['id']}: {error}")
        return {subject["document"] for subject in save_sets(self._change, list(edits.values()))}, refused

    def _keep_originals(self, placed: _Placed, new: set[int]) -> None:
        database, copies = self._database, tables.copies
        held = dict.fromkeys((subject.key, arrival.source) for arrival, subject in placed if arrival.source)
        unsaved = [source for source in dict.fromkeys(source for _, source in held) if source.key is None]
        for key, source in enumerate(unsaved, database.advance(tables.sources.name, len(unsaved))):
            source.key = key
        database.insert(tables.sources, [(s.key, self._collection, s.path, s.name, s.sha256) for s in unsaved])
        blobs.keep(database, {source.sha256: source.content for source in unsaved})
        rows: set[Any] = {(document, source.key) for document, source in held}
        for keys in chunks({document for document, _ in held} - new):
            rows -= set(map(tuple, database.rows(sa.select(copies).where(copies.c.document.in_(keys)))))
        database.insert(copies, sorted(rows))

    def _fail(self, id: str, source: Source | None, cause: str) -> None:
        id, cause = limits.storable(id)[: limits.ID_LENGTH], limits.storable(cause)
        self.failures.append(Failure(self._collection, id, "read", cause))
        self._unread.append((id, source.path if source else None, cause))

    def _save_failures(self, added: list[str]) -> None:
        """A document's failure is kept until it is added, or fails again."""
        database, unread = self._database, tables.unread
        if database.count(unread):
            for some in chunks([*added, *(id for id, _, _ in self._unread)]):
                database.execute(unread.delete().filter_by(collection=self._collection).where(unread.c.id.in_(some)))
        first = database.advance(unread.name, len(self._unread))
        database.insert(unread, [(key, self._collection, *row) for key, row in enumerate(self._unread, first)])
        self._unread = []
