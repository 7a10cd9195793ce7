"""Adding documents, batch by batch. A document that is already there is never overwritten."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.core.records import Document, Layer
from verbale.core.schema import Schema
from verbale.core.text import text_digest
from verbale.store import blobs, limits, postings, tables
from verbale.store.changes import Changing
from verbale.store.corrections import Corrections, merged
from verbale.store.database import chunks
from verbale.store.layers import (
    ALL_ENTITIES,
    ALL_EVENTS,
    DETAILS,
    Label,
    from_layer,
    labels_of_state,
    layers_of,
    relabelled,
    remarks_of,
    unchecked_in,
    with_annotations,
)
from verbale.store.links import save_sets
from verbale.store.lookup import new_set
from verbale.store.records import Failure
from verbale.store.schemas import as_spelt_in, reviewable
from verbale.store.sources import Source
from verbale.store.subjects import State, Subject, load

Entry = tuple[Document, Source | None]


@dataclass(slots=True)
class _Arrival:
    document: Document
    source: Source | None
    digest: str
    meta: State
    details: str
    layers: dict[str, tuple[Layer, State]]


class Intake:
    """`reviewed` says whether labels are people's work; if None, they are unless they bear a model's name or scores."""

    def __init__(
        self, change: Changing, collection: str, set: str, schema: Schema | None, reviewed: bool | None
    ) -> None:
        self._change, self._database, self._collection = change, change.database, collection
        self._set, self._schema, self._reviewed = limits.check_name(set, "A set's name"), schema, reviewed
        self._spelt = as_spelt_in(schema) if schema else None
        self.counts: Counter[str] = Counter()
        self.failures: list[Failure] = []

    def put(self, batch: Sequence[Entry]) -> None:
        """Save a batch, whole or not at all. Each document counts as added, updated, unchanged or failed."""
        self._unread: list[tuple[str, str | None, str]] = []
        arrivals = list(self._checked(batch))  # before the lock is taken
        with self._database.writing():
            placed, changed = self._place(arrivals)
            changed |= self._label(placed)
            self._keep_originals(placed)
            self._note_failures([subject["id"] for _, subject in placed])
        for _, subject in placed:
            self.counts[changed.pop(subject.key, "unchanged") if subject.key not in self._new else "added"] += 1
            self._new.discard(subject.key)

    def _checked(self, batch: Sequence[Entry]) -> Iterator[_Arrival]:
        for document, source in batch:
            try:
                if document.failed:
                    self._fail(document, source, document.error or "It is marked as failed.")
                else:
                    yield self._arrival(document, source)
            except InputError as error:
                self._fail(document, source, f"{document.id}: {error}")

    def _arrival(self, document: Document, source: Source | None) -> _Arrival:
        document = limits.without_nul(document)
        for id in (document.id, document.parent or document.id):
            limits.check_name(id, "A document's id", limits.ID_LENGTH)
        if not document.text.strip():
            raise InputError("the text is empty.")
        layers = layers_of(document, self._set) if document.labelled or document.sections else document.sets
        checked = {
            limits.check_name(name, "A set's name"): (layer, self._state(layer, document, 0))
            for name, layer in layers.items()
        }
        details = limits.to_json({name: value for name in DETAILS if (value := getattr(document, name))})
        return _Arrival(
            document, source, text_digest(document.text), limits.plain_meta(document.meta), details, checked
        )

    def _state(self, layer: Layer, document: Document, version: int) -> State:
        state = from_layer(layer, document, version)
        return relabelled(state, self._spelt) if self._spelt else state

    def _place(self, arrivals: list[_Arrival]) -> tuple[list[tuple[_Arrival, Subject]], dict[int, str]]:
        """Each arrival that is not refused, with its row. One that returns brings only the metadata that is missing."""
        documents, known = tables.documents, dict[str, Subject]()
        for ids in chunks(arrival.document.id for arrival in arrivals):
            query = sa.select(documents).filter_by(collection=self._collection).where(documents.c.id.in_(ids))
            known |= {subject["id"]: subject for subject in load(self._database, query)}
        placed, first = [], dict[str, tuple[_Arrival, Subject]]()
        for arrival in arrivals:
            id, parent = arrival.document.id, arrival.document.parent
            columns = {"collection": self._collection, "id": id, "parent": parent, "digest": arrival.digest}
            subject = known.setdefault(id, Subject(columns))
            if subject["digest"] == arrival.digest:
                placed.append((arrival, subject))
                first.setdefault(id, (arrival, subject))
            else:
                cause = "the collection already has another text with this id. Give it another id, or erase that one."
                self._fail(arrival.document, arrival.source, f"{id}: {cause}")
        new = [(arrival, subject) for arrival, subject in first.values() if not subject.version]
        saved = self._change.save(
            documents, [(subject, arrival.meta | subject.state) for arrival, subject in first.values()]
        )
        self._database.insert(
            tables.texts, [(each.key, arrival.details, arrival.document.text) for arrival, each in new]
        )
        texts = [postings.Text(each.key, each["lang"], each["title"], arrival.document.text) for arrival, each in new]
        postings.index(self._database, texts)
        self._new = {subject.key for _, subject in new}
        return placed, {subject.key: "updated" for subject in saved}

    def _label(self, placed: list[tuple[_Arrival, Subject]]) -> dict[int, str]:
        sets: dict[tuple[int, str], Subject] = {}
        for keys in chunks(
            subject.key for arrival, subject in placed if arrival.layers and subject.key not in self._new
        ):
            query = sa.select(tables.sets).where(tables.sets.c.document.in_(keys))
            sets |= {(subject["document"], subject["name"]): subject for subject in load(self._database, query)}
        in_use = {
            label for arrival, _ in placed for _, state in arrival.layers.values() for label in labels_of_state(state)
        }
        edits: dict[tuple[int, str], tuple[Subject, State]] = {}
        for arrival, document in placed:
            for name in arrival.layers:
                subject = sets.setdefault((document.key, name), new_set(document.key, name))
                if state := self._labelled(arrival, subject, in_use):
                    edits[document.key, name] = subject, state
        return {subject["document"]: "updated" for subject in save_sets(self._change, list(edits.values()))}

    def _labelled(self, arrival: _Arrival, subject: Subject, in_use: set[Label]) -> State | None:
        """A set's new state, or None where it stays as it is."""
        document, name = arrival.document, subject["name"]
        layer, annotations = arrival.layers[name]
        by_people = self._reviewed
        if by_people is None:
            by_people = not (document.made_by and name == self._set) and all(
                span.score is None for span in layer.spans()
            )
        digest, imported = text_digest(f"{by_people} {limits.to_json(annotations)}"), subject.state.get("imported", [])
        is_same = bool(subject.state) and with_annotations(subject.state, annotations) == subject.state
        if digest in imported or (is_same and (not by_people or "reviewed" in subject.state)):
            return None
        if subject.version and not is_same:
            annotations = self._state(layer, document, subject.version)
        if is_same or not subject.state or (by_people and Corrections.of(subject) == Corrections()):
            state = with_annotations(subject.state, annotations)
        elif not by_people:
            state = merged(subject, annotations, in_use | labels_of_state(annotations))
        else:
            cause = f"its set {name} was corrected in the project. Add these labels under another name, with --set."
            self._fail(document, arrival.source, f"{document.id}: {cause}")
            return None
        state["imported"] = [*imported, digest]
        if name == self._set:
            state["remarks"] = remarks_of(document)
        if by_people:
            state["reviewed"] = {"by": self._change.author, "labels": self._covered(document, name, in_use)}
        return state

    def _covered(self, document: Document, name: str, in_use: set[Label]) -> list[list[str]]:
        given = (ALL_ENTITIES, document.mentions), (ALL_EVENTS, document.events)
        kinds = [kind for kind, labels in given if labels is not None or name != self._set]
        if not self._schema:
            return list(map(list, kinds))
        unchecked = unchecked_in(document, self._schema)
        return [label for label in reviewable(self._schema, kinds, in_use) if tuple(label) not in unchecked]

    def _keep_originals(self, placed: list[tuple[_Arrival, Subject]]) -> None:
        database, copies = self._database, tables.copies
        held = dict.fromkeys((subject.key, arrival.source) for arrival, subject in placed if arrival.source)
        new = [source for source in dict.fromkeys(source for _, source in held) if source.key is None]
        for key, source in enumerate(new, database.advance(tables.sources.name, len(new))):
            source.key = key
        database.insert(tables.sources, [(s.key, self._collection, s.path, s.name, s.sha256) for s in new])
        blobs.keep(database, {source.sha256: source.content for source in new})
        rows: set[Any] = {(document, source.key) for document, source in held}
        for keys in chunks({document for document, _ in held} - self._new):
            rows -= set(map(tuple, database.rows(sa.select(copies).where(copies.c.document.in_(keys)))))
        database.insert(copies, sorted(rows))

    def _fail(self, document: Document, source: Source | None, cause: str) -> None:
        id, cause = limits.storable(document.id)[: limits.ID_LENGTH], limits.storable(cause)
        self.counts["failed"] += 1
        self.failures.append(Failure(self._collection, id, "read", cause))
        self._unread.append((id, source.path if source else None, cause))

    def _note_failures(self, ids: list[str]) -> None:
        """A document's failure is kept until it is added, or fails again."""
        unread = tables.unread
        if self._database.count(unread):
            for some in chunks([*ids, *(id for id, _, _ in self._unread)]):
                self._database.execute(
                    unread.delete().filter_by(collection=self._collection).where(unread.c.id.in_(some))
                )
        first = self._database.advance(unread.name, len(self._unread))
        self._database.insert(unread, [(key, self._collection, *row) for key, row in enumerate(self._unread, first)])
