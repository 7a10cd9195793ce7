"""Files kept in the database, in parts, under their SHA-256."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.store import tables
from verbale.store.database import Database, chunks

_PART = 2**21


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def keep(database: Database, files: Mapping[str, Path]) -> None:
    """`files` are given by their digests. Those that are already kept are not read."""
    blobs = tables.blobs
    for digests in chunks(files):
        kept = database.column(sa.select(blobs.c.sha256).where(blobs.c.sha256.in_(digests), blobs.c.part == 0))
        database.insert(blobs, (row for digest in set(digests) - set(kept) for row in _rows(digest, files[digest])))


def content_of(database: Database, digest: str) -> Iterator[bytes]:
    for part in count():
        content = database.value(sa.select(tables.blobs.c.content).filter_by(sha256=digest, part=part))
        if content is None:
            return
        yield content


def discard(database: Database, digests: Collection[str]) -> None:
    for some in chunks(digests):
        database.execute(tables.blobs.delete().where(tables.blobs.c.sha256.in_(some)))


def _rows(digest: str, path: Path) -> Iterator[tuple[str, int, bytes]]:
    seen = hashlib.sha256()
    with path.open("rb") as file:
        for number, part in enumerate(iter(partial(file.read, _PART), b"")):
            seen.update(part)
            yield digest, number, part
    if seen.hexdigest() != digest:
        raise InputError(f"{path} changed while it was being read. Add it again once it is complete.")
