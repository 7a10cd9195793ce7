"""A whole project as one file and back. The file is an SQLite database, so old ones are upgraded like projects."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.migrations import connect, create_tables, is_empty, upgrade

_LARGE_ROWS = tables.blobs, tables.texts, tables.vectors, tables.segments, tables.import_parts


def back_up(database: Database, file: Path) -> None:
    """A snapshot of one moment, whatever else is going on. The file appears whole or not at all."""
    if file.exists():
        raise InputError(f"{file} exists, and will not be replaced. Name a new file.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".part", ".verbale-", file.parent) as scratch:
        work = Path(scratch, file.name)
        work.touch(0o600)
        with closing(Database(work)) as copy:
            _copy(database, copy)
        work.replace(file)


def restore(file: Path, location: str | Path) -> None:
    if not file.is_file():
        raise InputError(f"No such file: {file}.")
    with (
        tempfile.TemporaryDirectory(prefix="verbale-") as scratch,
        closing(Database(shutil.copyfile(file, Path(scratch, "backup")))) as source,
    ):
        source.name = str(file)
        if is_empty(source):
            raise InputError(f"{file} was not made by `verbale backup`.")
        upgrade(source)
        with closing(connect(location, create=True)) as target:
            _copy(source, target)


def _copy(source: Database, target: Database) -> None:
    with source.reading(), target.writing() as connection:
        if not is_empty(target):
            raise InputError(f"{target.name} already holds a project. Restore into a new folder or an empty database.")
        create_tables(target)
        for table in tables.metadata.sorted_tables:
            query = sa.select(table).order_by(*table.primary_key)
            target.insert(table, map(tuple, source.stream(query, 20 if table in _LARGE_ROWS else 2_000)))
        if not target.file:
            connection.exec_driver_sql(f"ANALYZE {', '.join(tables.metadata.tables)}")
