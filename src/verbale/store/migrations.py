"""Creating a project's tables, and bringing older ones up to date."""

import uuid
from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from verbale.core.errors import InputError, NotFoundError, StoreError
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.limits import to_json
from verbale.store.location import FILE, is_project, is_url
from verbale.store.settings import Settings

UPGRADES: list[Callable[[sa.Connection], None]] = []
"""Entry n turns format n + 1 into format n + 2. All that a project needs run in one transaction."""


def current_format() -> int:
    return len(UPGRADES) + 1


def open_database(location: str | Path, create: bool = False) -> Database:
    """The database of the project in a folder or at a URL, in the current format."""
    database = connect(location, create)
    if is_empty(database):
        if not create:
            raise NotFoundError(f"There is no project in {database.name}. `verbale add` makes one.")
        with database.writing():
            if is_empty(database):
                create_tables(database)
                database.insert(tables.counters, [("format", current_format())])
                database.insert(tables.project, [(1, 1, to_json(Settings()), str(uuid.uuid4()))])
    upgrade(database)
    return database


def connect(location: str | Path, create: bool) -> Database:
    if is_url(location):
        return Database(str(location))
    folder = Path(location).expanduser().absolute()
    if is_project(folder):
        return Database(folder / FILE)
    if not create:
        raise NotFoundError(f"There is no project in {location}. `verbale add` makes one.")
    if folder.exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
        if is_project(folder):  # another process has just made it
            return Database(folder / FILE)
        raise InputError(f"{location} exists and is not a project. Name a new or empty folder.")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    (folder / FILE).touch(0o600)
    return Database(folder / FILE)


def is_empty(database: Database) -> bool:
    with database.reading() as connection:
        return not sa.inspect(connection).has_table(tables.counters.name)


def create_tables(database: Database) -> None:
    with database.writing() as connection:
        if not database.file and (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
            raise InputError(f"The database {database.name} has the encoding {encoding}. Create one with UTF8.")
        tables.metadata.create_all(connection)


def upgrade(database: Database) -> None:
    found = database.counters()["format"]
    if found > current_format():
        raise StoreError(
            f"The project {database.name} has format {found}, and this Verbale reads up to {current_format()}. "
            "Upgrade Verbale."
        )
    if found < current_format():
        with database.writing() as connection:
            for step in UPGRADES[database.counters()["format"] - 1 :]:
                step(connection)
                database.advance("format")
