"""What `run` has done, and saving what it finds.

A stage is done for a document when it ended with no error under today's recipe: a digest of all that it depends on.
"""

import sys
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec
import sqlalchemy as sa

from verbale.core.errors import ConflictError, InputError
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.text import text_digest
from verbale.store import limits, tables
from verbale.store.annotating.corrections import merged
from verbale.store.annotating.schemas import as_spelt_in
from verbale.store.changes import Changing
from verbale.store.database import Database
from verbale.store.entities.links import save_sets
from verbale.store.layers import Label, from_layer, labels_in, relabelled, remarks_of, reviewed_labels, unchecked_in
from verbale.store.lookup import new_set, with_texts
from verbale.store.records import MAIN
from verbale.store.settings import Settings, load_settings
from verbale.store.subjects import State, Subject, batches, load
from verbale.store.triaging.standing import aside_among

Stage = Literal["triage", "extract", "link", "embed", "group"]
IMPORTS = "imports"  # a counter of the knowledge bases that were imported


class Embedded(NamedTuple):
    passages: bytes
    vectors: bytes


class Task:
    """One stage, under the settings that it began with."""

    def __init__(self, database: Database, stage: Stage, settings: Settings) -> None:
        self.database, self.stage, self.settings = database, stage, settings
        self.recipe = recipe_of(database, stage, settings)

    def counts(self) -> tuple[int, int]:
        """How many documents are done, and how many failed."""
        error = tables.progress.c.error
        query = sa.select(sa.func.count(), sa.func.count(error)).where(self.is_current())
        tried, failed = self.database.rows(query)[0]
        return tried - failed, failed

    def remaining(self) -> int:
        return self.database.count(tables.documents) - self.counts()[0]

    def is_current(self) -> sa.ColumnElement[bool]:
        return (tables.progress.c.stage == self.stage) & (tables.progress.c.recipe == self.recipe)

    def is_done(self) -> sa.ColumnElement[bool]:
        progress = tables.progress.c
        return sa.exists().where(
            progress.document == tables.documents.c.key, self.is_current(), progress.error.is_(None)
        )

    def pending(self) -> Iterator[list[tuple[int, Document]]]:
        """The documents that are not done, failed ones among them, each with its key."""
        for batch in batches(self.database, tables.documents, ~self.is_done(), size=100):
            with self.database.reading():
                kept = self._still_there([subject.key for subject in batch])
                batch = [subject for subject in batch if subject.key in kept]
                found = with_texts(self.database, batch)
            yield [(subject.key, document) for subject, document in zip(batch, found, strict=True)]

    def mark(self, errors: dict[int, str | None]) -> None:
        """Record that documents were tried, and with what error."""
        progress = tables.progress
        with self.database.writing():
            if recipe_of(self.database, self.stage, load_settings(self.database)) != self.recipe:
                raise ConflictError(
                    "The project's model, schema or knowledge base changed during this run. Run it again."
                )
            self.database.execute(progress.delete().filter_by(stage=self.stage).where(progress.c.document.in_(errors)))
            rows = [
                (key, self.stage, self.recipe, errors[key] and limits.storable(errors[key] or ""))
                for key in self._still_there([*errors])
            ]
            self.database.insert(progress, rows)

    def main_sets(self, keys: list[int]) -> dict[int, Subject]:
        query = sa.select(tables.sets).filter_by(name=MAIN).where(tables.sets.c.document.in_(keys))
        return {subject["document"]: subject for subject in load(self.database, query)}

    def _still_there(self, keys: Sequence[int]) -> set[int]:
        return set(self.database.column(sa.select(tables.documents.c.key).where(tables.documents.c.key.in_(keys))))


class Extraction(Task):
    """`schema` is the extractor's own, whose labels the project may since have renamed or dropped."""

    def __init__(self, change: Changing, settings: Settings, schema: Schema) -> None:
        super().__init__(change.database, "extract", settings)
        self._change, self._schema, self._labels = change, schema, todays_labels(settings, schema)

    def unreviewed(self, batch: list[tuple[int, Document]]) -> list[tuple[int, Document]]:
        """Those in which there is something left for a model to find, less those set aside. The others are done."""
        sets = self.main_sets([key for key, _ in batch])
        settled = [key for key, each in sets.items() if reviewed_labels(each.state).issuperset(self._labels.values())]
        settled += aside_among(self.database, (key for key, _ in batch))
        if settled:
            self.mark(dict.fromkeys(settled))
        return [(key, document) for key, document in batch if key not in settled]

    def save(self, results: Sequence[tuple[int, Document]]) -> list[Document]:
        """Returns those that failed."""
        with self.database.writing():
            keys = [key for key, _ in results]
            sets, kept, edits, failed = self.main_sets(keys), self._still_there(keys), [], {}
            for key, document in results:
                subject = sets.get(key) or new_set(key, MAIN)
                try:
                    if document.failed:
                        failed[key] = document
                    elif key in kept:
                        edits.append((subject, self._merged(subject, document)))
                except InputError as error:
                    failed[key] = Document.failure(document.id, f"{document.id}: {error}")
            self.mark(dict.fromkeys(keys) | {key: document.error or "It failed." for key, document in failed.items()})
            save_sets(self._change, edits)
        return list(failed.values())

    def _merged(self, subject: Subject, document: Document) -> State:
        found = relabelled(from_layer(document.layer, document, subject.version), self._labels.get)
        unchecked = unchecked_in(document, self._schema)
        checked = {new for old, new in self._labels.items() if old not in unchecked}
        state = merged(subject, found, checked | {("", section.type) for section in document.sections})
        looked = {name: value for name, value in state.get("remarks", {}).items() if value == []}
        return state | {"remarks": looked | remarks_of(document)}


class Embedding(Task):
    def __init__(self, database: Database, settings: Settings) -> None:
        super().__init__(database, "embed", settings)

    def save(self, results: dict[int, Embedded]) -> None:
        vectors = tables.vectors
        with self.database.writing():
            self.mark(dict.fromkeys(results))
            self.database.execute(vectors.delete().where(vectors.c.document.in_(results)))
            clock = self.database.advance("clock")
            self.database.insert(
                vectors, [(key, clock, *results[key]) for key in sorted(self._still_there([*results]))]
            )


def todays_labels(settings: Settings, schema: Schema) -> dict[Label, Label]:
    """The project's name for each label in its extractor's `schema` that it still has."""
    assert settings.schema
    wanted, spelt = labels_in(settings.schema), as_spelt_in(settings.schema)
    renamed = settings.renamed_after(sys.maxsize if schema == settings.schema else settings.since)
    today = {label: spelt(renamed(label) or label) for label in labels_in(schema)}
    return {old: new for old, new in today.items() if new and new in wanted}


def recipe_of(database: Database, stage: Stage, settings: Settings) -> str | None:
    """None for a stage that the project does not have."""
    if stage == "triage":
        return text_digest(msgspec.json.encode((settings.triage, settings.relevance)).decode())
    if stage == "embed":
        return settings.embedder and text_digest(settings.embedder)
    if stage == "group":
        has_events = (settings.schema and settings.schema.events) or database.value(
            sa.select(tables.events.c.id).limit(1)
        )
        basis = msgspec.json.encode((settings.group, settings.embedder, settings.schema)).decode()
        return text_digest(basis) if (has_events if settings.group is None else settings.group) else None
    if stage == "link":
        anything = sa.exists().where(tables.spans.c.end > tables.spans.c.start) | sa.exists(tables.fillers.select())
        basis = msgspec.json.encode((database.counters().get(IMPORTS), settings.schema)).decode()
        return text_digest(basis) if settings.link and database.value(sa.select(anything)) else None
    parts = settings.extractor, settings.schema, settings.renames
    return text_digest(msgspec.json.encode(parts, order="sorted").decode()) if settings.extractor else None
