"""One file out of a zip archive that the project keeps, without reading the rest of it."""

import io
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import sqlalchemy as sa

from verbale.store import tables
from verbale.store.database import Database


class _Blob(io.RawIOBase):
    """All its parts but the last are of one size."""

    def __init__(self, database: Database, digest: str) -> None:
        self._database, self._at = database, 0
        self._query = sa.select(tables.blobs.c.content).filter_by(sha256=digest)
        sizes = database.column(self._query.with_only_columns(sa.func.length(tables.blobs.c.content)))
        self._size, self.part = sum(sizes), max(sizes, default=1)

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._size)[whence])
        return self._at

    def readinto(self, buffer: Any) -> int:
        part, start = divmod(self._at, self.part)
        data = (self._database.value(self._query.filter_by(part=part)) or b"")[start : start + len(buffer)]
        buffer[: len(data)], self._at = data, self._at + len(data)
        return len(data)


def member_of(database: Database, digest: str, path: str) -> Iterator[bytes] | None:
    """The file with whose name `path` ends, also in an archive within the archive. None if there is none."""
    blob = _Blob(database, digest)
    file = _opened(io.BufferedReader(blob, blob.part), path)
    return file and iter(partial(file.read, blob.part), b"")


def _opened(stream: IO[bytes], path: str) -> IO[bytes] | None:
    archive = zipfile.ZipFile(stream)
    for name in sorted(archive.namelist(), key=len, reverse=True):
        if path.lower().endswith(f".zip/{name}".lower()) and path.endswith(name):
            return archive.open(name)
        if name.lower().endswith(".zip") and f"/{name}/" in path:
            return _opened(archive.open(name), path)
    return None
