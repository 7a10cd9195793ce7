"""A program that runs one query for `queries`: the job on standard input, the result or an error's text on output.

It imports only the standard library, to start in a few milliseconds.
"""

import json
import sqlite3
import sys
from typing import Any

_TABLE_FUNCTIONS = ("json_each", "json_tree")
_UNSAFE_FUNCTIONS = ("load_extension", "fts3_tokenizer")


def answer(uri: str, setup: list[str], readable: list[str], query: str, max_rows: int, max_bytes: int) -> Any:
    connection = sqlite3.connect(f"{uri}?mode=ro", uri=True)
    connection.text_factory = lambda text: text.decode(errors="replace")
    for statement in (*setup, f"PRAGMA hard_heap_limit = {2 * max_bytes}", "PRAGMA query_only = ON"):
        connection.execute(statement)
    for function in _TABLE_FUNCTIONS:  # their first use counts as a change to the schema
        connection.execute(f"SELECT * FROM {function}('[]')")
    private = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")} - set(readable)

    def authorise(action: int, table: str | None, function: str | None, *_: str | None) -> int:
        allowed = {
            sqlite3.SQLITE_SELECT: True,
            sqlite3.SQLITE_RECURSIVE: True,
            sqlite3.SQLITE_READ: table not in private and not str(table).startswith("sqlite_"),
            sqlite3.SQLITE_FUNCTION: function not in _UNSAFE_FUNCTIONS,
        }
        return sqlite3.SQLITE_OK if allowed.get(action) else sqlite3.SQLITE_DENY

    connection.set_authorizer(authorise)
    cursor, rows, size = connection.execute(query), [], 0
    if cursor.description is None:
        return "it selects nothing"
    for row in cursor:
        rows.append([value.hex() if isinstance(value, bytes) else value for value in row])
        if (size := size + sum(len(value) if isinstance(value, str) else 8 for value in rows[-1])) > max_bytes:
            raise MemoryError
        if len(rows) > max_rows:
            break
    return [column[0] for column in cursor.description], rows


if __name__ == "__main__":
    try:
        result = answer(*json.load(sys.stdin))
    except sqlite3.Error as error:
        result = str(error).rstrip(".")
    sys.stdout.write(json.dumps(result))
