"""Files of facts, and lessons on how to read questions. Each is kept whole, in the form in which it is used.

The project's settings say which are active, so an import can be undone like any change. Only erasing removes one.
"""

import builtins
import hashlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import replace

from verbale.core.errors import NotFoundError
from verbale.store import limits, tables
from verbale.store.changes import Part, now
from verbale.store.database import Database
from verbale.store.settings import load_settings, save_settings

Kind = Literal["facts", "lessons"]
_PART = 2**21


class Import(Struct):
    """`size` counts its facts or lessons. It is not `active` if its import was undone."""

    id: int
    kind: Kind
    name: str
    size: int
    author: str
    time: str
    active: bool


class Content(NamedTuple):
    name: str
    size: int
    data: bytes


class Imports(Part):
    def list(self, kind: Kind) -> builtins.list[Import]:
        """Oldest first."""
        return imports_of(self._database, kind)

    def add(self, kind: Kind, contents: Sequence[Content], *, message: str = "") -> None:
        """What the project has already, under any name, is not kept again."""
        database, imports = self._database, tables.imports
        with self._changing(f"import {kind}", message) as change:
            settings = load_settings(database)
            active = builtins.list(settings.imports)
            for name, size, data in contents:
                digest = hashlib.sha256(data).hexdigest()
                if (key := database.value(sa.select(imports.c.key).filter_by(sha256=digest))) is None:
                    key = database.advance(imports.name)
                    database.insert(imports, [(key, kind, limits.storable(name), digest, self._author, now(), size)])
                    parts = ((key, at // _PART, data[at : at + _PART]) for at in range(0, len(data), _PART))
                    database.insert(tables.import_parts, parts)
                active += [key] * (key not in active)
            save_settings(change, replace(settings, imports=active))


def imports_of(database: Database, kind: Kind) -> list[Import]:
    columns = tables.imports.c
    query = sa.select(*columns["key", "kind", "name", "size", "author", "time"]).filter_by(kind=kind)
    with database.reading():
        active = load_settings(database).imports
        return [Import(*row, active=row.key in active) for row in database.rows(query.order_by(columns.key))]  # type: ignore[misc]


def data_of(database: Database, id: int) -> bytes:
    parts = tables.import_parts.c
    return b"".join(database.column(sa.select(parts.content).filter_by(owner=id).order_by(parts.part)))


def delete_imports(database: Database, kind: Kind, ids: Sequence[int]) -> None:
    """Their keys are never used again, so those that the settings still list do no harm."""
    imports = tables.imports
    for id in ids:
        if not database.rows(imports.delete().filter_by(key=id, kind=kind).returning(imports.c.key)):
            raise NotFoundError(f"The project has no file of {kind} with the number {id}.")
