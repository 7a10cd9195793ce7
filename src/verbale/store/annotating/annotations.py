"""Annotation sets: reading any version, editing, comparing and rolling back."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
import sqlalchemy as sa

from verbale.coding.typed import entered
from verbale.core.errors import InputError, NotFoundError
from verbale.core.records import Detail, Document, Layer
from verbale.core.schema import EventType, Variable
from verbale.store import limits, tables
from verbale.store.annotating.corrections import Corrections
from verbale.store.annotating.edits import Edit, Editor, Relink
from verbale.store.changes import Changing, Part
from verbale.store.entities.links import entities_named, is_live, save_sets
from verbale.store.entities.verdicts import record_relinks
from verbale.store.incidents.membership import incidents_of
from verbale.store.layers import (
    from_layer,
    key_of,
    layers_of,
    relabelled,
    to_layer,
    with_annotations,
    with_stored_incidents,
)
from verbale.store.lookup import document_named, named, set_of, with_texts
from verbale.store.records import MAIN, Annotation, AnnotationSet, Difference, Listing, Version
from verbale.store.settings import Settings, load_settings
from verbale.store.subjects import Delta, State, Subject, revisions_of, state_at

_Rewrite = Callable[[Subject, Document, Settings], State]


class Annotations(Part):
    """Each edit names the `version` that it was made on, which is 0 for a set that does not exist yet."""

    def get(
        self, document: str, *, set: str = MAIN, collection: str = MAIN, version: int | None = None
    ) -> AnnotationSet:
        """The set as it is, or as it was at `version`."""
        with self._database.reading():
            subject = self._set(collection, document, set, deleted_too=version is not None)
            version = subject.version if version is None else version
            state = state_at(self._database, tables.sets, subject, version)
        return _record(self._uris.set(collection, document, set), set, version, state)

    def one(self, document: str, id: str, *, set: str = MAIN, collection: str = MAIN) -> Annotation:
        state = self._set(collection, document, set, deleted_too=False).state
        if annotation := self._annotation(self._uris.set(collection, document, set), state, id):
            return annotation
        raise NotFoundError(f"The set {set} of {document} has no annotation {id!r}.")

    def versions(
        self, document: str, *, set: str = MAIN, collection: str = MAIN, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[Version]:
        """Newest first."""
        with self._database.reading():
            return self._versions(tables.sets, self._set(collection, document, set), offset, limit)

    def compare(
        self, document: str, old: int, new: int, *, set: str = MAIN, collection: str = MAIN
    ) -> list[Difference]:
        with self._database.reading():
            subject, uri = self._set(collection, document, set), self._uris.set(collection, document, set)
            states = [state_at(self._database, tables.sets, subject, version) for version in (old, new)]
        ids = dict.fromkeys(key.partition(":")[2] for key in Delta.between(*states).keys() if ":" in key)  # noqa: SIM118
        return [Difference(id, *(self._annotation(uri, state, id) for state in states)) for id in ids]

    def entity_names(self, document: str, *, collection: str = MAIN) -> dict[str, str]:
        """By id, of the entities that any of a document's sets links to."""
        spans, entities = tables.spans, tables.entities.c
        with self._database.reading():
            own = sa.select(tables.sets.c.key).filter_by(
                document=document_named(self._database, collection, document).key
            )
            ids = sa.select(spans.c.entity).where(spans.c.set.in_(own))
            query = sa.select(entities.id, entities.name).filter_by(knowledge_base=self._base_of(collection))
            return self._database.pairs(query.where(entities.id.in_(ids), entities.name.is_not(None)))

    def read_value(self, type: str, name: str, typed: str) -> tuple[Any, Detail]:
        """What a person typed, as a value of a type of event and its details. One that the schema lacks is text."""
        schema = load_settings(self._database).schema
        kind = (schema.events if schema else {}).get(type, EventType())
        return entered(typed, kind.values.get(name, Variable()), self._author)

    def edit(
        self,
        document: str,
        edits: Iterable[Edit],
        *,
        version: int,
        set: str = MAIN,
        collection: str = MAIN,
        message: str = "",
    ) -> AnnotationSet:
        """Make all the edits as one new version, or none of them."""

        def edited(subject: Subject, record: Document, settings: Settings) -> State:
            editor = Editor(subject, record, settings.schema, self._author)
            for edit in edits:
                if isinstance(edit, Relink) and edit.entity is not None:
                    self._check_entity(collection, edit.entity)
                editor.apply(edit)
            return editor.state

        with self._changing("edit annotations", message) as change:
            return self._rewrite(change, collection, document, set, version, edited)

    def write(
        self, document: str, layer: Layer, *, version: int, set: str = MAIN, collection: str = MAIN, message: str = ""
    ) -> AnnotationSet:
        """Replace all the annotations. Those that keep their id and content do not count as corrected."""
        with self._changing("write annotations", message) as change:
            return self._rewrite(change, collection, document, set, version, _written(layer))

    def write_back(
        self, document: Document, *, versions: Mapping[str, int], collection: str = MAIN, message: str = ""
    ) -> None:
        """Write all the sets of a document that was read at `versions` and annotated elsewhere, as one change."""
        with self._changing("write annotations", message) as change:
            stored = document_named(self._database, collection, document.id)
            if with_texts(self._database, [stored])[0].text != document.text:
                raise InputError(f"The text differs from that of {document.id}, and a document's text never changes.")
            for name, layer in layers_of(document, MAIN).items():
                current = set_of(self._database, stored, name)
                if name in versions or name != MAIN or layer != Layer():  # GateNLP always has a default set
                    version = versions.get(name, 0)
                    earlier = state_at(self._database, tables.sets, current, min(version, current.version))
                    if name == MAIN and incidents_of(self._database, [stored.key]):
                        layer = with_stored_incidents(layer, earlier)
                    if to_layer(earlier) != layer or not (earlier or name == MAIN):
                        self._rewrite(change, collection, document.id, name, version, _written(layer))

    def rollback(
        self, document: str, to: int, *, version: int, set: str = MAIN, collection: str = MAIN, message: str = ""
    ) -> AnnotationSet:
        """Make a new version that equals version `to`, under today's names for labels renamed since."""

        def earlier(subject: Subject, _: Document, settings: Settings) -> State:
            revisions = tables.revisions
            made = sa.select(revisions.c.change).where(revisions_of(tables.sets, subject), revisions.c.version == to)
            state = state_at(self._database, tables.sets, subject, to)
            return relabelled(state, settings.renamed_after(self._database.value(made) or 0))

        self._set(collection, document, set)
        with self._changing("roll back", message or f"Roll back to version {to}") as change:
            return self._rewrite(change, collection, document, set, version, earlier, restoring=True)

    def delete(
        self, document: str, *, version: int, set: str = MAIN, collection: str = MAIN, message: str = ""
    ) -> AnnotationSet:
        """Remove the set. Its versions stay, so it can be rolled back."""
        self._set(collection, document, set, deleted_too=False)
        with self._changing("delete annotations", message) as change:
            return self._rewrite(change, collection, document, set, version, lambda *_: {})

    def _rewrite(
        self,
        change: Changing,
        collection: str,
        document: str,
        name: str,
        version: int,
        rewrite: _Rewrite,
        restoring: bool = False,
    ) -> AnnotationSet:
        stored = document_named(self._database, collection, document)
        subject = set_of(self._database, stored, limits.check_name(name, "A set's name"))
        if subject.state or version:
            subject.expect(version, f"The set {name} of {document}")
        settings = load_settings(self._database)
        state = rewrite(subject, with_texts(self._database, [stored])[0], settings)
        Corrections.note(subject, state, settings.schema)
        if state or subject.version:
            before = subject.state
            save_sets(change, [(subject, state)], restoring)
            if name == MAIN:
                record_relinks(change, self._base_of(collection), subject, before)
        return _record(self._uris.set(collection, document, name), name, subject.version, subject.state)

    def _set(self, collection: str, document: str, name: str, deleted_too: bool = True) -> Subject:
        subject = set_of(self._database, document_named(self._database, collection, document), name)
        if not (subject.state or name == MAIN or (deleted_too and subject.version)):
            raise NotFoundError(f"The document {document} has no annotation set {name!r}.")
        return subject

    def _annotation(self, set_uri: str, state: State, id: str) -> Annotation | None:
        if (key := key_of(state, id)) is None:
            return None
        return msgspec.convert(
            {"uri": self._uris.annotation(set_uri, id), key.partition(":")[0]: state[key]}, Annotation
        )

    def _base_of(self, collection: str) -> str:
        return str(named(self._database, tables.collections, collection)["knowledge_base"])

    def _check_entity(self, collection: str, id: str) -> None:
        base = self._base_of(collection)
        entity = entities_named(self._database, base, [id]).get(id)
        if not (entity and is_live(entity)):
            raise NotFoundError(f"There is no entity {id!r} in the knowledge base {base}.")


def _written(layer: Layer) -> _Rewrite:
    return lambda subject, document, _: with_annotations(subject.state, from_layer(layer, document, subject.version))


def _record(uri: str, name: str, version: int, state: State) -> AnnotationSet:
    layer, reviewer = to_layer(state), state.get("reviewed", {}).get("by")
    return AnnotationSet(
        uri, name, version, state.get("meta", {}), reviewer, layer.mentions, layer.events, layer.sections
    )
