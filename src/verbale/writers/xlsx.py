"""An Excel workbook: the table, a sheet of spans, and whatever exceeds Excel's limits on further sheets."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from verbale.core import long_cells
from verbale.core.errors import InputError
from verbale.core.records import Document, Span
from verbale.writers.spool import Spool
from verbale.writers.table import Cell, Table

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767  # in UTF-16 units
MAX_EXACT = 10**15  # Excel keeps 15 digits
CONTEXT = 60
# Only the table has a column named `text`, so only its rows read back as documents.
SPAN_COLUMNS = ("document", "event", "label", "filler", "span", "start", "end", "page", "score", "context")

_ISO_DATE = re.compile(r"(19|[2-9]\d)\d\d-\d\d-\d\d([T ]\d\d:\d\d.*)?")
_WIDTHS = {"id": 18, "title": 36, "date": 17, "source": 24, "error": 20, "label": 28, "text": 80}


def write_xlsx(spool: Spool, file: BinaryIO) -> None:
    book, table = _Book(file, spool.folder), Table(spool)
    rows = book.sheet("Documents", table.header, [_WIDTHS.get(field, 14) for field in table.fields])
    spans = book.sheet("Spans", SPAN_COLUMNS, [18, 14, 16, 9, 36, 9, 9, 9, 9, 100]) if spool.schema.labels() else None
    date = table.fields.index("date")
    for document in spool:
        for row in table.rows(document):
            rows.add([*row[:date], _dated(row[date]), *row[date + 1 :]])
        if spans:
            for row in _span_rows(spool, document):
                spans.add(row)
    book.close()


def write_sheet(columns: Sequence[str], rows: Sequence[Sequence[Cell]], file: BinaryIO, scratch: Path) -> None:
    if len(columns) > MAX_COLUMNS:
        raise InputError(f"A sheet holds {MAX_COLUMNS:,} columns, not {len(columns):,}. Write CSV or Parquet.")
    book = _Book(file, scratch)
    longest = (max(len(str(row[at])) for row in (columns, *rows[:100])) for at in range(len(columns)))
    sheet = book.sheet("Rows", columns, [min(size + 4, _WIDTHS["text"]) for size in longest])
    for row in rows:
        sheet.add(row)
    book.close()


def _span_rows(spool: Spool, document: Document) -> Iterator[list[Cell]]:
    labels = spool.schema.labels()
    for index, (event, found) in enumerate(spool.parts(document)):
        for heading, fillers in found.items():
            event_id = (event.id or f"{document.id}/{index}") if event and labels[heading].event else None
            for number, filler in enumerate(fillers, 1):
                for value in filler:
                    details = _span_cells(document.text, value) if isinstance(value, Span) else [value]
                    yield [document.id, event_id, heading, number, *details]


def _span_cells(text: str, span: Span) -> list[Cell]:
    context = f"{text[max(0, span.start - CONTEXT) : span.start]}⟦{span.text}⟧{text[span.end : span.end + CONTEXT]}"
    return [span.text, span.start, span.end, span.page, span.score, " ".join(context.split())]


def _dated(cell: Cell) -> Cell | datetime:
    if isinstance(cell, str) and _ISO_DATE.fullmatch(cell):
        with suppress(ValueError):
            return datetime.fromisoformat(cell).replace(tzinfo=None)
    return cell


def _pieces(text: str) -> Iterator[str]:
    """Pieces that fit in a cell with room for a note, never cut within a character."""
    size, start = MAX_CELL - len(long_cells.note(long_cells.key_of(""))), 0
    while start < len(text):
        piece = text[start : start + size].encode("utf-16-le")[: 2 * size].decode("utf-16-le", "ignore")
        start += len(piece)
        yield piece


class _Book:
    def __init__(self, file: BinaryIO, scratch: Path) -> None:
        self.workbook = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        self.heading = self.workbook.add_format({"bold": True, "bg_color": "#E8EDF2", "bottom": 1})
        self.day = self.workbook.add_format({"num_format": "yyyy-mm-dd", "align": "left"})
        self.minute = self.workbook.add_format({"num_format": "yyyy-mm-dd hh:mm", "align": "left"})
        self.text = self.workbook.add_format()

    def sheet(self, name: str, header: Sequence[str], widths: Sequence[int]) -> "_Sheet":
        return _Sheet(self, name, header, widths)

    @cached_property
    def long_cells(self) -> "_Sheet":
        return self.sheet(long_cells.SHEET, ["key", "part", "continuation"], [16, 8, 120])

    def close(self) -> None:
        for worksheet in self.workbook.worksheets():
            worksheet.autofilter(0, 0, worksheet.dim_rowmax, worksheet.dim_colmax)
        try:
            self.workbook.close()
        except FileCreateError as error:
            raise OSError(str(error)) from error


class _Sheet:
    """Rows under a header, continued on `NAME 2` and so on when a worksheet is full."""

    def __init__(self, book: _Book, name: str, header: Sequence[str], widths: Sequence[int]) -> None:
        self.book, self.name, self.header, self.widths = book, name, header, widths
        self.count = 0
        self._begin()

    def add(self, cells: Sequence[Cell | datetime]) -> None:
        if self.row + 1 == MAX_ROWS:
            self._begin()
        self.row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, datetime):
                style = self.book.minute if cell.hour or cell.minute else self.book.day
                self.worksheet.write_datetime(self.row, column, cell, style)
            elif isinstance(cell, bool):
                self.worksheet.write_boolean(self.row, column, cell)
            elif isinstance(cell, int | float) and abs(cell) < MAX_EXACT:
                self.worksheet.write_number(self.row, column, cell)
            elif cell:
                self._string(column, str(cell), self.book.text)

    def _begin(self) -> None:
        self.count, self.row = self.count + 1, 0
        self.worksheet = self.book.workbook.add_worksheet(f"{self.name} {self.count}" if self.count > 1 else self.name)
        self.worksheet.freeze_panes(1, 1)
        for column, (title, width) in enumerate(zip(self.header, self.widths, strict=True)):
            self.worksheet.set_column(column, column, width)
            self._string(column, title, self.book.heading)

    def _string(self, column: int, text: str, style: Any) -> None:
        if len(text) > MAX_CELL // 2 and len(text.encode("utf-16-le")) > 2 * MAX_CELL:
            key, (first, *rest) = long_cells.key_of(text), _pieces(text)
            text = first + long_cells.note(key)
            for part, piece in enumerate(rest, 2):
                self.book.long_cells.add([key, part, piece])
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as markup
            self.worksheet.write_rich_string(self.row, column, text[:1], text[1:2], text[2:], style)
        else:
            self.worksheet.write_string(self.row, column, text, style)
