"""What OCR and Whisper have already made of files, so that neither reads one twice."""

from functools import cached_property

import sqlalchemy as sa

from verbale.core.records import Document
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.lookup import with_texts
from verbale.store.subjects import batches, load

_OF_THE_FILE = ("title", "ocr", "machine_transcript", "transcriber", "seconds", "lang")


class Recall:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __call__(self, sha256: str) -> Document | None:
        query = sa.select(tables.documents).filter_by(key=self._keys.get(sha256, 0))
        for document in with_texts(self._database, load(self._database, query)):
            document.meta = {name: document.meta[name] for name in _OF_THE_FILE if name in document.meta}
            return document
        return None

    @cached_property
    def _keys(self) -> dict[str, int]:
        state = tables.documents.c.state
        found = batches(self._database, tables.documents, state.contains('"transcriber":') | state.contains('"ocr":'))
        return {str(each.state.get("sha256")): each.key for batch in found for each in batch}
