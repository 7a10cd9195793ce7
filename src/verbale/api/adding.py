"""Adding documents to a project."""

import gc
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import cast

from verbale.api.files import Inputs, SchemaSource, each_of, notes_on, with_language
from verbale.api.project import Project, ProjectSource, opened
from verbale.core.chats import ATTACHMENT
from verbale.core.errors import InputError
from verbale.core.labels import infer_schema
from verbale.core.progress import Notes, progress_bar
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.grounding import ground_typed
from verbale.readers import Columns, Names, Reading, check_document, check_paths, read_files
from verbale.store.adding.arrivals import Admission
from verbale.store.adding.intake import Entry, Intake
from verbale.store.adding.overlaps import Overlaps
from verbale.store.adding.recalling import Recall
from verbale.store.adding.sources import Sources
from verbale.store.annotating.schemas import change_schema
from verbale.store.changes import Changing
from verbale.store.collections import ensure_collection
from verbale.store.records import MAIN, Added
from verbale.store.settings import load_settings

_BATCH_CHARACTERS, _BATCH_DOCUMENTS, _BATCH_FILES = 8_000_000, 10_000, 1_000
_BATCH_SECONDS = 30  # the most transcribing that a kill can cost
_ONE_DOCUMENT = (".pdf", ".docx", ".rtf", ".html", ".htm")  # slow to read, and whole once their original is kept


def add(
    project: ProjectSource,
    inputs: Inputs,
    *,
    collection: str = MAIN,
    knowledge_base: str | None = None,
    set: str = MAIN,
    schema: SchemaSource | None = None,
    reviewed: bool | None = None,
    columns: Columns | None = None,
    message: str = "",
) -> Added:
    """Add documents, with any labels that they have, and index their words. The project is created if need be.

    Labels go into the annotation `set`. They count as `reviewed` unless a model made them.
    """
    items, given = each_of(inputs), None if schema is None else load_schema(schema)
    if isinstance(items, list | tuple):  # before a project is made for nothing
        check_paths(item for item in items if not isinstance(item, Document))
    with opened(project, create=True) as target:
        database = target.database
        change = Changing(database, target.author, "add", message or "Add documents")
        current = load_settings(database).schema or given
        if given not in (None, current):
            raise InputError("The project has another schema. Leave --schema out, or change it with `verbale schema`.")
        intake = Intake(change, collection, Admission(target.author, set, current, reviewed))
        with database.writing():
            ensure_collection(change, collection, knowledge_base)
            if given:
                change_schema(Changing(database, target.author, "change schema", message), given, {})
        # With no schema, a column that happens to quote the text must not be taken for people's labels.
        reading = Reading(columns or Columns(), current, examples=current is not None, recall=Recall(database))
        entries = _entries(target, items, reading, Sources(database, collection), intake)
        with _collecting_seldom(), Notes() as notes, progress_bar(iterable=entries, unit=" documents") as counted:
            for batch in _batches(counted, Overlaps(database, collection)):
                known = len(intake.failures)
                intake.put(grounded := _grounded(batch, current))
                notes.add(f"Failed: {failure.cause}" for failure in intake.failures[known:])
                notes.add(note for document, _ in grounded if not document.failed for note in notes_on(document))
    return Added(intake.counts["added"], intake.counts["updated"], intake.counts["unchanged"], intake.failures)


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A batch is a million small objects with no cycles, and searching them for some would take a third of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(2_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class _LastingNames(Names):
    """A file keeps the name that it was first added under, by whatever path it is reached."""

    def __init__(self, sources: Sources) -> None:
        super().__init__()
        self._sources = sources

    def name(self, path: Path, short: str) -> str:
        return self._sources.former_name(path) or super().name(path, short)

    def is_free(self, path: Path, name: str) -> bool:
        return super().is_free(path, name) and self._sources.is_free(path, name)


def _entries(
    project: Project, items: Iterable[str | Path | Document], reading: Reading, sources: Sources, intake: Intake
) -> Iterator[Entry]:
    names, own_folder = _LastingNames(sources), [project.database.file.parent] if project.database.file else []
    for are_documents, run in groupby(items, key=lambda item: isinstance(item, Document)):
        if are_documents:
            yield from ((with_language(check_document(cast(Document, item))), None) for item in run)
            continue
        paths = [Path(cast(str, item)) for item in run]
        sources.forget_failures(paths)
        for file in read_files(paths, reading, own_folder, names):
            source = sources.source(file.path, file.name)
            if source.key and file.path.suffix.lower() in _ONE_DOCUMENT:
                intake.counts["unchanged"] += 1
                continue
            for document in file.documents:
                own = (
                    reading.claimed
                    and document.meta.get("kind") == ATTACHMENT
                    and Path(str(document.meta.get("source")))
                )
                beside = own and os.path.realpath(own) in reading.claimed  # and so not kept with the export
                yield with_language(document), sources.source(own, own.name) if own and beside else source


def _batches(entries: Iterable[Entry], overlaps: Overlaps) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    characters, files, due = 0, 0, time.monotonic() + _BATCH_SECONDS
    for entry in overlaps.resolved(entries):
        if entry:
            characters += len(entry[0].text)
            files += not batch or entry[1] is not batch[-1][1]
            batch.append(entry)
        is_full = characters >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS or files >= _BATCH_FILES
        if is_full or not entry or time.monotonic() > due:
            yield batch
            overlaps.saved()
            batch, characters, files, due = [], 0, 0, time.monotonic() + _BATCH_SECONDS
    if batch:
        yield batch


def _grounded(batch: list[Entry], schema: Schema | None) -> list[Entry]:
    """With typed strings as spans."""
    if schema is None and any(document.annotation for document, _ in batch):
        schema = infer_schema([document for document, _ in batch if document.annotation])

    def grounded(document: Document) -> Document:
        try:
            return ground_typed(document, schema) if schema else document
        except InputError as error:
            return Document.failure(document.id, str(error))

    return [(grounded(document), source) for document, source in batch]
