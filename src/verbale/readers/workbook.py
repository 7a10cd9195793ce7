"""Excel workbooks: every sheet that holds documents."""

import io
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from functools import partial
from itertools import chain
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from verbale.core import long_cells
from verbale.core.records import Document
from verbale.readers import exports
from verbale.readers.chats import dumps
from verbale.readers.chats.dump_columns import Layout, layout_of
from verbale.readers.fields import key
from verbale.readers.limits import office_archive
from verbale.readers.source import OptionNeeded, Source
from verbale.readers.tables import Row, Table


def read(source: Source) -> Iterator[Document]:
    sheets, hidden = _load(source)
    names = list(sheets)
    if wanted := source.reading.columns.sheet:
        hidden, listed = [], ", ".join(f"`{name}`" for name in names)
        if not (names := [name for name in names if key(name) == key(wanted)]):
            raise OptionNeeded(f"there is no sheet `{wanted}`. The sheets are: {listed}. Name one with --sheet.")
    if chats := _chat_sheets({name: sheets[name] for name in names if name not in hidden}, source):
        unread = [name for name in names if name not in chats and sheets[name].height]
        del sheets  # each is freed once it has been read
        yield from _noting(unread, dumps.read(source, chats.values()))
        return
    continuations = _grid(sheets[long_cells.SHEET]) if long_cells.SHEET in sheets else []
    grids = {name: _grid(sheets.pop(name)) for name in names}
    if continuations:
        exports.rejoin_long_cells(grids.values(), continuations)
    tables = {name: Table(source.place, partial(_rows, grid), name) for name, grid in grids.items()}
    tables = {name: table for name, table in tables.items() if not table.empty}
    chosen = _choose({name: table for name, table in tables.items() if name not in hidden})
    unread = [name for name in tables if name not in chosen and not exports.SIDE_SHEETS.fullmatch(name)]
    yield from _noting(unread, chain.from_iterable(chosen.values()))


def sheets_in(source: Source) -> dict[str, Iterator[Row]]:
    """The rows of each visible sheet."""
    sheets, hidden = _load(source)
    return {name: _rows(_grid(sheet)) for name, sheet in sheets.items() if name not in hidden}


def _load(source: Source) -> tuple[dict[str, CalamineSheet], list[str]]:
    """The worksheets, and the names of the hidden ones."""
    data = source.read()
    office_archive(data).close()
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = {sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False) for sheet in listed}
    return sheets, [sheet.name for sheet in listed if sheet.visible != SheetVisibleEnum.Visible]


def _chat_sheets(sheets: dict[str, CalamineSheet], source: Source) -> dict[str, tuple[str, Layout, Iterator[Row]]]:
    layouts = {
        name: layout_of(_rows(sheet.iter_rows()), source.reading) for name, sheet in sheets.items() if sheet.height
    }
    return {name: (name, layout, _rows(sheets[name].iter_rows())) for name, layout in layouts.items() if layout}


def _noting(unread: list[str], documents: Iterable[Document]) -> Iterator[Document]:
    warnings = [f"The sheet `{name}` was not read; --sheet reads it." for name in unread]
    for document in documents:
        document.warnings += warnings
        warnings = []
        yield document


def _grid(sheet: CalamineSheet) -> list[list[Any]]:
    """From cell A1, so that rows keep the numbers that Excel shows."""
    return sheet.to_python(skip_empty_area=False)


def _choose(tables: dict[str, Table]) -> dict[str, Iterator[Document]]:
    """The sheets that name their text column; failing those, the sheets in which it can be told."""
    named = {name: table for name, table in tables.items() if table.names_its_text}
    chosen, questions = {}, []
    for name, table in (named or tables).items():
        try:
            chosen[name] = table.documents()
        except OptionNeeded as question:
            questions.append(OptionNeeded(f"in the sheet `{name}`, {question}"))
    if questions and (named or not chosen):
        raise questions[0]
    return chosen


def _rows(grid: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, cells in enumerate(grid, 1):
        yield Row(number, [cell if type(cell) is str else _text(cell) for cell in cells])


def _text(cell: object) -> str:
    """A cell as Excel would show it: every number is stored as a float, and every date with a time."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
