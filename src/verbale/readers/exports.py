"""Verbale's own CSV and xlsx output, which people correct and give back as examples."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from verbale.core.records import Document

LONG_CELLS = "Long cells"
SIDE_SHEETS = re.compile(rf"(Spans|{LONG_CELLS})( \d+)?")

_CONTINUED = f" [… continued on the sheet {LONG_CELLS}]"
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")


def unguarded(cell: str) -> str:
    """The cell without the apostrophe that kept Excel from taking it for a formula."""
    return _FORMULA_GUARD.sub("", cell) if cell[:1] == "'" else cell


def own_columns(names: Sequence[str]) -> dict[str, str]:
    """Each of the document's own fields, to its column; empty unless the table is an export.

    A field that shares its name with a role is headed `document_date` and so on.
    """
    fields = ("id", "title", "date", "source", "status", "error", "text")
    own = {field: name for field in fields for name in (field, f"document_{field}") if name in names}
    return own if {"id", "status", "error", "text"} <= own.keys() else {}


def merge_events(documents: Iterable[Document]) -> Iterator[Document]:
    """An export has a row per event. As an example, a document needs the labels of all its rows."""
    for _, rows in groupby(documents, lambda document: (document.id, document.text)):
        document, *others = rows
        for other in others:
            for role, fillers in (document.annotation or {}).items():
                fillers += [filler for filler in (other.annotation or {}).get(role, []) if filler not in fillers]
            document.rejects += [reject for reject in other.rejects if reject not in document.rejects]
        yield document


def rejoin_long_cells(grids: Mapping[str, list[list[Any]]], continuations: Sequence[Sequence[Any]]) -> None:
    """Put back what did not fit in a cell. `continuations` are the rows of the sheet of long cells.

    These name cells by address, so they hold only while every cut cell is where it was written.
    """
    rests: dict[tuple[str, str], str] = {}
    for sheet, address, _, piece, *_ in continuations[1:]:
        rests[sheet, address] = rests.get((sheet, address), "") + str(piece)
    cut = {
        (sheet, f"{_letters(at)}{number}"): (row, at)
        for sheet, grid in grids.items()
        for number, row in enumerate(grid, 1)
        for at, cell in enumerate(row)
        if isinstance(cell, str) and is_cut(cell)
    }
    if cut.keys() == {place for place in rests if place[0] in grids}:
        for place, (row, at) in cut.items():
            row[at] = row[at].removesuffix(_CONTINUED) + rests[place]


def is_cut(text: str) -> bool:
    """Whether a text still lacks its continuation."""
    return text.endswith(_CONTINUED)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
