"""CSV and TSV, row by row."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice

from verbale.core.records import Document
from verbale.readers import limits
from verbale.readers.chats import dumps
from verbale.readers.chats.dump_columns import layout_of
from verbale.readers.decoding import BAD_BYTES, Lines, has_bad_bytes
from verbale.readers.fields import SAMPLE
from verbale.readers.source import Columns, Source
from verbale.readers.tables import Row, Table, is_header, is_prose

_SEPARATORS = "\t;,|"  # in order of preference: `;` comes with decimal commas
_ONE_COLUMN = "\x1f"


def read(source: Source) -> Iterator[Document]:
    rows = rows_in(source)
    if layout := layout_of(rows(), source.reading):
        yield from dumps.read(source, [(None, layout, rows())])
    else:
        yield from Table(source.place, rows).documents()


def rows_in(source: Source) -> Callable[[], Iterator[Row]]:
    """A way to go through the rows, from the top each time."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    lines = Lines(source)
    top = list(islice(lines, SAMPLE))
    declared = re.fullmatch(r'(?i)"?sep=(.)"?\W*', top[0]) if top else None
    skipped = 1 if declared else 0
    separator = declared[1] if declared else _separator(top, source.reading.columns)
    padded = _is_padded(top[skipped:], separator)
    return lambda: _rows(islice(lines, skipped, None), separator, padded)


def _rows(lines: Iterable[str], separator: str, padded: bool) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=True)
    for number in count(1):
        first = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            problem = (
                f"lines {first} to {reader.line_num} are not valid CSV ({error}). "
                'Close each quoted cell, and write a quote inside it as "".'
            )
            yield Row(number, (), problem)
        else:
            yield Row(number, (), BAD_BYTES) if has_bad_bytes("".join(cells)) else Row(number, cells)


def _split(top: list[str], separator: str) -> list[list[str]]:
    return [cells for cells in csv.reader(top, delimiter=separator) if "".join(cells).strip()]


def _separator(top: list[str], columns: Columns) -> str:
    """The separator that reveals a header; else the one that gives most rows the same number of cells.

    `csv.Sniffer` takes decimal commas for separators, and fails on a single column.
    """
    splits = {separator: _split(top, separator) for separator in _SEPARATORS}
    headers = [
        (at, -len(cells), separator)
        for separator, rows in splits.items()
        for at, cells in enumerate(rows[:30])
        if len(cells) > 1 and is_header(cells, columns)
    ]
    if headers:
        return min(headers)[2]
    if any(is_header(cells, columns) for cells in _split(top, _ONE_COLUMN)[:30]):
        return _ONE_COLUMN
    best = max(splits, key=lambda separator: _regularity(splits[separator]))
    return best if _regularity(splits[best]) > 0.5 else _ONE_COLUMN


def _regularity(rows: list[list[str]]) -> float:
    """The share of rows that have the commonest width, not counting sentences cut at their punctuation."""
    widths = Counter(
        len(cells) for cells in rows if len(cells) > 1 and not (_spaced(cells) and is_prose(" ".join(cells)))
    )
    return max(widths.values(), default=0) / max(len(rows), 1)


def _spaced(cells: list[str]) -> bool:
    return all(cell.startswith(" ") for cell in cells[1:])


def _is_padded(top: list[str], separator: str) -> bool:
    """Whether a space follows each separator, as in files typed by hand."""
    return next((_spaced(cells) for cells in _split(top, separator) if len(cells) > 1), False)
