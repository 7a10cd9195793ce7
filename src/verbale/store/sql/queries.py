"""Users' SQL. It can read the views and nothing else, and is bounded in time and size."""

import datetime
import json
import math
import re
import subprocess
import sys
from collections.abc import Collection
from decimal import Decimal
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.sql import visitors

from verbale.core.errors import InputError
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import Rows
from verbale.store.sql.views import Views

SECONDS, MAX_ROWS = 30.0, 1_000_000
_MAX_BYTES, _MAX_QUERY = 2**29, 100_000
_OF_DOCUMENTS = ("documents", "messages")  # the views whose `id` is a document's

# PostgreSQL declares a function immutable when it only computes from its arguments. These others are harmless too.
_HARMLESS = re.compile(
    r"now|age|random|extract|concat(_ws)?|format|length|array_to_(string|json)|row_to_json|generate_series|overlaps"
    r"|to_(char|date|timestamp|number|jsonb?|tsvector|tsquery)|(plain|phrase|websearch_)to_tsquery|ts_match_t[tq]"
    r"|(date|time|timetz|timestamp|timestamptz|interval|jsonb?)(_\w+)?|make_timestamptz|anytextcat|textanycat"
)
_FUNCTION = re.compile(r":(?:funcid|opfuncid|aggfnoid|winfnoid) (\d+)")


def run_query(
    database: Database, query: str, seconds: float, max_rows: int, documents: Collection[int] | None = None
) -> Rows:
    """With the keys of some `documents`, the query sees copies of their rows, and no view that is not by document."""
    if not (0 < seconds <= 86_400 and max_rows >= 1):
        raise InputError("The time limit must be above 0 and at most a day, and the row limit 1 or more.")
    if not query.strip() or len(query) > _MAX_QUERY or re.search("[\0\ud800-\udfff]", query):
        raise InputError(f"Give one SELECT statement, of up to {_MAX_QUERY:,} characters and with no NUL.")
    views = Views(database, query).queries
    if documents is None:
        behind = [part for view in views.values() for part in visitors.iterate(view) if isinstance(part, sa.Table)]
        kind, readable = "VIEW", [*views, *{table.name for table in behind}]
    else:
        views = {name: _within(view, documents) for name, view in views.items() if is_by_document(name, view)}
        kind, readable = "TABLE", [*views]
    dialect = database.engine.dialect
    literal = {"dialect": type(dialect)(paramstyle="named"), "compile_kwargs": {"literal_binds": True}}  # type: ignore[call-arg]
    setup = [f'CREATE TEMP {kind} "{name}" AS {view.compile(**literal)}' for name, view in views.items()]  # type: ignore[arg-type]
    try:
        if database.file:
            columns, rows = _on_sqlite(database.file, setup, readable, query, seconds, max_rows)
        else:
            columns, rows = _on_postgresql(database, setup, query, seconds, max_rows)
    except TimeoutError:
        raise InputError(f"The query took more than {seconds:g} seconds. Simplify it, or allow more time.") from None
    except MemoryError:
        raise InputError(f"The query's result is larger than {_MAX_BYTES // 2**20} MiB. Ask for less.") from None
    if len(rows) > max_rows:
        raise InputError(f"The query gives more than {max_rows:,} rows. Add a LIMIT, or allow more rows.")
    return Rows(columns, rows)


def is_by_document(name: str, view: sa.Select[Any]) -> bool:
    """Whether each of its rows comes from one document."""
    return "collection" in view.selected_columns and (name in _OF_DOCUMENTS or "document" in view.selected_columns)


def _within(view: sa.Select[Any], documents: Collection[int]) -> sa.Select[Any]:
    rows, wanted = view.subquery(), tables.documents.alias("wanted").c
    place = sa.tuple_(rows.c.collection, rows.c.get("document", rows.c.get("id")))
    return sa.select(rows).where(place.in_(sa.select(wanted.collection, wanted.id).where(wanted.key.in_(documents))))


def _on_sqlite(file: Path, setup: list[str], readable: list[str], query: str, seconds: float, max_rows: int) -> Any:
    """In a process of its own, since SQLite can bound neither one function's time nor one connection's memory."""
    job = file.absolute().as_uri(), setup, readable, query, max_rows, _MAX_BYTES
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("sqlite_query.py"))]
    try:
        done = subprocess.run(
            command, input=json.dumps(job).encode(), capture_output=True, timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    if done.returncode:
        raise MemoryError
    result = json.loads(done.stdout)
    if isinstance(result, str):
        raise _refusal(result)
    return result


def _on_postgresql(database: Database, setup: list[str], query: str, seconds: float, max_rows: int) -> Any:
    """The server parses the query into a view, whose tree names each function and table that it would use. So this
    needs no special role, and holds for a superuser too."""
    import psycopg

    inner = "(" + query.strip().rstrip("; \t\r\n") + "\n) AS query"
    with database.scratch() as connection:
        driver: Any = connection.connection.driver_connection
        try:
            driver.execute(f"SET LOCAL statement_timeout = {math.ceil(seconds * 1000)}")
            for statement in (*setup, f"CREATE TEMP VIEW verbale_query AS SELECT 1 FROM {inner}"):
                driver.execute(statement, binary=True)  # the binary protocol takes one statement only
            _check_tree(connection)
            driver.execute("SET TRANSACTION READ ONLY")
            cursor, rows, size = driver.cursor(), [], 0
            for row in cursor.stream(f"SELECT * FROM {inner} LIMIT {min(max_rows, 2**62) + 1}"):
                rows.append(list(map(_plain, row)))
                if (size := size + sum(len(value) if isinstance(value, str) else 8 for value in rows[-1])) > _MAX_BYTES:
                    raise MemoryError
            described = cursor.description or driver.execute(f"SELECT * FROM {inner} LIMIT 0", binary=True).description
            return [column.name for column in described or ()], rows
        except psycopg.errors.QueryCanceled:
            raise TimeoutError from None
        except psycopg.Error as error:
            if driver.broken:
                raise
            raise _refusal(error.diag.message_primary or str(error)) from None


def _check_tree(connection: sa.Connection) -> None:
    tree = connection.exec_driver_sql(
        "SELECT ev_action::text FROM pg_rewrite WHERE ev_class = 'pg_temp.verbale_query'::regclass"
    ).scalar_one()
    functions = (
        "SELECT proname, provolatile = 'i', pronamespace = 'pg_catalog'::regnamespace "
        "FROM pg_proc WHERE oid = ANY(:ids)"
    )
    for name, is_immutable, is_built_in in connection.execute(
        sa.text(functions), {"ids": [*map(int, _FUNCTION.findall(tree))]}
    ):
        if not is_built_in or not (is_immutable or _HARMLESS.fullmatch(name)):
            raise _refusal(f"the function {name} is not allowed")
    relations = sa.text("SELECT relname FROM pg_class WHERE oid = ANY(:ids) AND relnamespace <> pg_my_temp_schema()")
    if other := connection.execute(relations, {"ids": [*map(int, re.findall(r":relid (\d+)", tree))]}).scalar():
        raise _refusal(f"{other} is not one of the views")


def _plain(value: Any) -> Any:
    """As SQLite would give it."""
    if isinstance(value, Decimal):
        return (
            int(value) if value.is_finite() and value.as_tuple().exponent == 0 and abs(value) < 2**63 else float(value)
        )
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str, separators=(",", ":"))
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _refusal(cause: str) -> InputError:
    return InputError(
        f"The query cannot run: {cause}. It must be one SELECT over the views, which `verbale sql PROJECT` lists."
    )
