"""The files that a collection's documents came from."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from verbale.store import blobs, limits, tables
from verbale.store.database import Database, chunks


@dataclass(eq=False)
class Source:
    """`name` is what the ids of its documents derive from. It has no digest if it could not be opened."""

    path: str
    name: str
    sha256: str
    content: Path
    key: int | None = None


class Sources:
    """What a collection knew of files when adding began."""

    def __init__(self, database: Database, collection: str) -> None:
        self._database, self._collection = database, collection
        self._keys: dict[tuple[str, str], int] = {}
        self._names: dict[str, str] = {}
        self._digests: dict[str, set[str]] = defaultdict(set)
        for key, _, path, name, sha256 in database.rows(sa.select(tables.sources).filter_by(collection=collection)):
            self._keys[path, sha256], self._names[path] = key, name
            self._digests[name].add(sha256)

    def former_name(self, path: Path) -> str | None:
        return self._names.get(_real(path)) if self._names else None

    def is_free(self, path: Path, name: str) -> bool:
        """A name that is taken is still free for a copy of the file that has it."""
        return name not in self._digests or _digest(path) in self._digests[name]

    def source(self, path: Path, name: str) -> Source:
        real, digest = _real(path), _digest(path)
        return Source(real, limits.storable(name), digest, path, self._keys.get((real, digest)))

    def forget_failures(self, within: Iterable[Path]) -> None:
        """Of files and folders that are about to be read again."""
        unread, roots = tables.unread, {_real(path) for path in within}
        failed = sa.select(unread.c.key, unread.c.path).filter_by(collection=self._collection)
        rows = self._database.rows(failed.where(unread.c.path.is_not(None)))
        for keys in chunks(key for key, path in rows if roots & {path, *map(str, Path(path).parents)}):
            self._database.execute(unread.delete().where(unread.c.key.in_(keys)))


def _real(path: Path) -> str:
    return limits.storable(os.path.realpath(path))


def _digest(path: Path) -> str:
    try:
        return blobs.digest_of(path) if path.is_file() else ""
    except OSError:  # reading it will fail too, with the cause
        return ""
