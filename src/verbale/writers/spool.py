"""Documents parked on disk, for formats whose first lines depend on all of them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from verbale.core.labels import Labels, infer_schema, labels_of, short_headings
from verbale.core.records import Document, Event
from verbale.core.schema import Schema
from verbale.writers.jsonl import write_jsonl

MAX_META_KEYS = 200


class Spool:
    """Can be read any number of times, and knows which labels and metadata its documents have."""

    def __init__(self, documents: Iterable[Document], schema: Schema | None, folder: Path) -> None:
        self.folder = folder
        self.meta_keys: dict[str, None] = {}
        self.has_more_meta = self.has_warnings = self.has_several_events = self.has_passages = False
        self.has_modality = False
        self.has_incidents = False
        self._path = folder / "documents.jsonl"
        with self._path.open("wb") as file:
            write_jsonl(documents, file)
        witnesses: dict[tuple[object, ...], Document] = {}
        for document in self:
            self._note(document)
            for shape in () if schema else _shapes(document):
                witnesses.setdefault(shape, document)
        self.schema = schema or (infer_schema(list(witnesses.values())) if witnesses else Schema("none"))
        self.names = short_headings(self.schema)

    def __iter__(self) -> Iterator[Document]:
        with self._path.open("rb") as file:
            yield from map(msgspec.json.Decoder(Document).decode, file)

    def parts(self, document: Document) -> Iterator[tuple[Event | None, Labels]]:
        """The labels of each event, or of the document if it has none. Mentions go with the first."""
        if not document.events:
            yield None, labels_of(document, self.schema)
        for number, event in enumerate(document.events or []):
            part = Document(document.id, "", mentions=None if number else document.mentions, events=[event])
            yield event, labels_of(part, self.schema)

    def _note(self, document: Document) -> None:
        for key in document.meta:
            if len(self.meta_keys) < MAX_META_KEYS:
                self.meta_keys[key] = None
            self.has_more_meta |= key not in self.meta_keys
        self.has_warnings |= bool(document.warnings)
        self.has_incidents |= bool(document.incidents)
        self.has_modality |= any(event.modality for event in document.events or [])
        self.has_several_events |= len(document.events or []) > 1
        self.has_passages |= any(event.passages for event in document.events or [])


def _shapes(document: Document) -> Iterator[tuple[object, ...]]:
    """One document for each of these implies the same labels as all documents would."""
    yield from ((mention.type,) for mention in document.own_mentions)
    events = document.events or []
    yield from ((event.type, name) for event in events for name in (None, *event.roles, *event.values))
    if len({event.type for event in events}) < len(events):
        yield ()
    if not document.events and not document.mentions:
        for name, items in (document.annotation or {}).items():
            yield name, len(items) > 1, any(isinstance(item, list) for item in items)
