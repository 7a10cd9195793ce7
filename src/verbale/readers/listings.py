"""Records that are not documents, one by one: from JSON Lines, JSON, CSV or a workbook."""

import bz2
import gzip
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from verbale.core.errors import InputError
from verbale.readers import limits
from verbale.readers.decoding import BOM, Lines, decode
from verbale.readers.json_files import parse_json
from verbale.readers.source import Columns, Place, Reading, Source
from verbale.readers.tables import Row

Records = Iterator[tuple[str, Any]]
"""Each with its place in the file. It is a line of JSON, a JSON value, a row as a dict, or an error."""

TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
_UNPACK: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
_HEADER_WITHIN = 30


def records_in(path: Path, column: str, is_column: Callable[[str], bool], advice: str) -> Records:
    """A table's header is the first row that has the `column`, in any spelling that `is_column` accepts."""
    source = Source(Place(Reading(Columns(text=column), None, False), path.name, {}), path.name, path)
    if source.suffix not in TABLES:
        return _json_records(source, path)
    return _table_records(source, is_column, f"no column is called `{column}`. {advice}")


def _json_records(source: Source, path: Path) -> Records:
    """A dump of Wikidata is a list with an item on each line, and streams like JSON Lines."""
    numbered = enumerate(_unpacked(path) if source.suffix in _UNPACK else Lines(source), 1)
    tidy = ((number, line.removeprefix(BOM).strip().removesuffix(",")) for number, line in numbered)
    lines = ((f", line {number}", line) for number, line in tidy if line not in ("", "[", "]"))
    top = list(islice(lines, 2))
    is_whole = bool(top) and (not (top[0][1].startswith("{") and top[0][1].endswith("}")) or len(top) == 1)
    if not is_whole or source.suffix != ".json":
        yield from chain(top, lines)
        return
    value = parse_json(decode(source.read()))
    items = value.get("entities", [value]) if isinstance(value, dict) else value
    yield from ((f", item {n}", item) for n, item in enumerate(items.values() if isinstance(items, dict) else items, 1))


def _unpacked(path: Path) -> Iterator[str]:
    with _UNPACK[path.suffix.lower()](path, "rt", encoding="utf-8") as stream:
        yield from iter(lambda: stream.readline(limits.FILE_BYTES), "")


def _table_records(source: Source, is_column: Callable[[str], bool], problem: str) -> Records:
    if source.suffix in (".csv", ".tsv"):
        from verbale.readers.delimited import rows_in

        tables = {"": rows_in(source)()}
    else:
        from verbale.readers.workbook import sheets_in

        tables = {f", sheet {name}": rows for name, rows in sheets_in(source).items()}
    headers = {sheet: header for sheet, rows in tables.items() if (header := _header(rows, is_column))}
    if not headers:
        raise InputError(problem)
    for sheet, header in headers.items():
        for row in tables[sheet]:
            place = f"{sheet}, row {row.number}"
            if row.problem or any(cell.strip() for cell in row.cells[len(header) :]):
                yield place, InputError(row.problem or "it has more cells than columns. Quote those with a separator.")
            elif any(map(str.strip, row.cells)):
                yield place, {name: cell for name, cell in zip(header, row.cells, strict=False) if cell.strip()}


def _header(rows: Iterator[Row], is_column: Callable[[str], bool]) -> Sequence[str] | None:
    return next((row.cells for row in islice(rows, _HEADER_WITHIN) if any(map(is_column, row.cells))), None)
