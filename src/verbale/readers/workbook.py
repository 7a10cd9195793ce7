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
    data = source.read()
    office_archive(data).close()
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
        names = [sheet.name for sheet in sheets]
        if wanted := source.reading.columns.sheet:
            hidden, listed = [], ", ".join(f"`{name}`" for name in names)
            if not (names := [name for name in names if key(name) == key(wanted)]):
                raise OptionNeeded(f"there is no sheet `{wanted}`. The sheets are: {listed}. Name one with --sheet.")
        loaded = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        if chats := _chat_sheets({name: loaded[name] for name in names if name not in hidden}, source):
            unread = [name for name in names if name not in chats and loaded[name].height]
            yield from _noting(unread, dumps.read(source, chats.values()))
            return
        grids = {name: _grid(loaded.pop(name)) for name in names}
        if long_cells.SHEET in book.sheet_names:
            exports.rejoin_long_cells(
                grids.values(), _grid(book.get_sheet_by_name(long_cells.SHEET, load_merged_cells=False))
            )
    tables = {name: Table(source.place, partial(_rows, grid), name) for name, grid in grids.items()}
    tables = {name: table for name, table in tables.items() if not table.empty}
    chosen = _choose({name: table for name, table in tables.items() if name not in hidden})
    unread = [name for name in tables if name not in chosen and not exports.SIDE_SHEETS.fullmatch(name)]
    yield from _noting(unread, chain.from_iterable(chosen.values()))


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
