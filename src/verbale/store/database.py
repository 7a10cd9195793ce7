"""Connections and transactions, alike on SQLite and PostgreSQL.

A transaction that writes holds the project's one write lock. One that reads sees a snapshot and blocks nobody.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from verbale.core.errors import InputError, StoreError
from verbale.store import tables

T = TypeVar("T")
Row = sa.Row[*tuple[Any, ...]]

_WAIT_SECONDS = 300  # for the write lock; erasing from a large project holds it longest
_PRAGMAS = (
    "page_size = 16384",
    "cache_size = -65536",
    "wal_autocheckpoint = 2000",
    "journal_mode = WAL",
    "foreign_keys = ON",
    "trusted_schema = OFF",
    "journal_size_limit = 67108864",
)
_BEGIN = {
    "sqlite": {False: ["BEGIN"], True: ["BEGIN IMMEDIATE"]},
    "postgresql": {
        False: ["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"],
        True: [
            "BEGIN ISOLATION LEVEL READ COMMITTED",
            f"SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'",
            "SELECT pg_advisory_xact_lock(hashtext('verbale ' || current_schema()))",
        ],
    },
}


def chunks(items: Iterable[T], size: int = 2_000) -> Iterator[list[T]]:
    """The default size suits an SQL `IN`."""
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


class _Open(threading.local):
    connection: sa.Connection | None = None
    writes = False


class Database:
    """An SQLite file, or a PostgreSQL URL. Transactions nest: an inner one joins its thread's outer one."""

    def __init__(self, location: Path | str) -> None:
        self.file = location if isinstance(location, Path) else None
        self.engine = _sqlite(location) if isinstance(location, Path) else _postgresql(location)
        self.name = str(self.file.parent if self.file else self.engine.url.set(drivername="postgresql", query={}))
        self._open = _Open()

    def close(self) -> None:
        self.engine.dispose()

    def reading(self) -> AbstractContextManager[sa.Connection]:
        return self._transaction(writes=False)

    def writing(self) -> AbstractContextManager[sa.Connection]:
        return self._transaction(writes=True)

    def rows(self, query: sa.Executable, values: dict[str, Any] | None = None) -> Sequence[Row]:
        with self.reading() as connection:
            return connection.execute(query, values).all()

    def column(self, query: sa.Executable) -> list[Any]:
        return [row[0] for row in self.rows(query)]

    def pairs(self, query: sa.Executable) -> dict[Any, Any]:
        return {row[0]: row[1] for row in self.rows(query)}

    def value(self, query: sa.Executable) -> Any:
        return next(iter(self.column(query)), None)

    def count(self, source: sa.FromClause, *where: sa.ColumnElement[bool]) -> int:
        return int(self.value(sa.select(sa.func.count()).select_from(source).where(*where)))

    def stream(self, query: sa.Executable, size: int = 2_000) -> Iterator[Row]:
        """Rows in bounded memory. Call it within a transaction."""
        with self.reading() as connection, connection.execute(query, execution_options={"yield_per": size}) as result:
            yield from result

    def execute(self, statement: sa.Executable, rows: Sequence[dict[str, Any]] | None = None) -> None:
        """Once, or once for each of `rows`."""
        if rows is None or rows:
            with self.writing() as connection:
                connection.execute(statement, rows)

    def insert(self, table: sa.Table, rows: Iterable[Sequence[Any]]) -> None:
        """Rows that give every column, in order. They go straight to the driver, which is several times faster."""
        with self.writing() as connection, closing(connection.connection.cursor()) as cursor:
            if self.file:
                cursor.executemany(f"INSERT INTO {table.name} VALUES ({', '.join('?' * len(table.c))})", rows)  # type: ignore[arg-type]
            else:
                with cursor.copy(f"COPY {table.name} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)

    def counters(self) -> dict[str, int]:
        return self.pairs(sa.select(tables.counters))

    def advance(self, counter: str, steps: int = 1) -> int:
        """The first of `steps` numbers that `counter` has never given before."""
        counters = tables.counters
        with self.writing():
            update = counters.update().where(counters.c.name == counter).values(value=counters.c.value + steps)
            if (last := self.value(update.returning(counters.c.value))) is None:
                self.insert(counters, [(counter, last := steps)])
        return int(last) - steps + 1

    @contextmanager
    def scratch(self) -> Iterator[sa.Connection]:
        """A transaction that takes no lock and is never committed."""
        with self._reported(), self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    def scrub(self) -> None:
        """Rewrite the database's files, so that they keep nothing of deleted rows."""
        with self._reported(), self.engine.connect() as connection:
            if not self.file:
                names = ", ".join(table.name for table in tables.metadata.sorted_tables)
                connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {names}")
                return
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise StoreError(f"Another program is reading {self.name}. Close it, then finish with `verbale run`.")

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[sa.Connection]:
        if self._open.connection is not None:
            assert self._open.writes or not writes, "a transaction that only reads cannot start to write"
            yield self._open.connection
            return
        with self._reported(), self.engine.connect() as connection:  # the pool rolls back what is left open
            self._open.connection, self._open.writes = connection, writes
            try:
                for statement in _BEGIN[self.engine.name][writes]:
                    connection.exec_driver_sql(statement)
                yield connection
                connection.exec_driver_sql("COMMIT")
            finally:
                self._open.connection = None

    @contextmanager
    def _reported(self) -> Iterator[None]:
        driver = self.engine.dialect.loaded_dbapi
        try:
            yield
        except (sa.exc.StatementError, driver.Error, OverflowError, UnicodeEncodeError) as error:
            cause = getattr(error, "orig", error)
            reason = " ".join(str(cause).split())
            if isinstance(cause, driver.DataError | OverflowError | UnicodeEncodeError):
                raise InputError(f"A value cannot be stored or looked up: {reason}") from error
            raise StoreError(f"Cannot use the project {self.name}: {reason}") from error


def _sqlite(file: Path) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(file, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.QueuePool, max_overflow=-1)


def _postgresql(location: str) -> sa.Engine:
    try:
        url = sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError("A project is a folder, or a URL of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE.")
    try:
        return sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"autocommit": True, "client_encoding": "utf8", "connect_timeout": 10},
            max_overflow=40,
            pool_pre_ping=True,
        )
    except ImportError:
        raise InputError('PostgreSQL needs a driver. In the folder of Verbale: pip install ".[postgresql]"') from None
