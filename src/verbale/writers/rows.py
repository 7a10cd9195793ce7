"""The result of a query as a file. A value is None, a bool, a number or a string, in any mix."""

import io
import math
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

from verbale.core.errors import InputError
from verbale.writers.delimited import check_delimiter, write_delimited
from verbale.writers.jsonl import write_json, write_jsonl
from verbale.writers.whole import STANDARD_OUTPUT, whole_file

ROW_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl")

Rows = Sequence[Sequence[Any]]


def write_rows(columns: Sequence[str], rows: Rows, path: str | Path, *, delimiter: str = ",") -> None:
    """In the format of the suffix; `-` is CSV on standard output. `delimiter` is for CSV."""
    check_delimiter(delimiter)
    suffix = ".csv" if str(path) == STANDARD_OUTPUT else _known(Path(path).suffix, path)
    with whole_file(path) as file:
        _write(columns, rows, file, suffix, delimiter, Path(path).expanduser().parent)


def rows_bytes(columns: Sequence[str], rows: Rows, suffix: str) -> bytes:
    """What `write_rows` would put in a file with that suffix."""
    file = io.BytesIO()
    _write(columns, rows, file, _known(f".{suffix.removeprefix('.')}", suffix), ",", None)
    return file.getvalue()


def _known(suffix: str, name: str | Path) -> str:
    if suffix.lower() not in ROW_SUFFIXES:
        raise InputError(f"Cannot tell which format to write {name} in. Use one of {' '.join(ROW_SUFFIXES)}.")
    return suffix.lower()


def _write(columns: Sequence[str], rows: Rows, file: BinaryIO, suffix: str, delimiter: str, near: Path | None) -> None:
    match suffix:
        case ".xlsx":
            from verbale.writers.xlsx import write_sheet

            with tempfile.TemporaryDirectory(".part", ".verbale-", near) as scratch:
                write_sheet(columns, rows, file, Path(scratch))
        case ".parquet":
            from verbale.writers.parquet import write_parquet

            write_parquet(_distinct(columns), rows, file)
        case ".json" | ".jsonl":
            names = _distinct(columns)
            objects = (dict(zip(names, map(_finite, row), strict=True)) for row in rows)
            (write_json if suffix == ".json" else write_jsonl)(objects, file)
        case _:
            write_delimited(columns, rows, file, "\t" if suffix == ".tsv" else delimiter)


def _distinct(columns: Sequence[str]) -> list[str]:
    """A name that returns is numbered: `id`, `id_2`."""
    names: dict[str, None] = {}
    given = set(columns)
    for column in columns:
        name, number = column, 1
        while name in names or (number > 1 and name in given):
            number += 1
            name = f"{column}_{number}"
        names[name] = None
    return list(names)


def _finite(value: Any) -> Any:
    """JSON has no number for these, and null would say that the value is missing."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
