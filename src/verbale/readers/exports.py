"""Verbale's own CSV and xlsx output, which people correct and give back as examples."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from verbale.core import long_cells

SIDE_SHEETS = re.compile(rf"(Spans|{long_cells.SHEET})( \d+)?")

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


def rejoin_long_cells(grids: Iterable[list[list[Any]]], continuations: Sequence[Sequence[Any]]) -> None:
    """Put back what did not fit in a cell. `continuations` are the rows of the sheet of long cells."""
    parts: dict[str, dict[float, str]] = defaultdict(dict)
    for key, part, piece, *_ in continuations[1:]:
        if isinstance(part, float | int):
            parts[key][part] = str(piece)
    for row in chain.from_iterable(grids):
        for at, cell in enumerate(row):
            if isinstance(cell, str) and (note := long_cells.NOTE.search(cell)):
                whole = cell[: note.start()] + "".join(piece for _, piece in sorted(parts[note[1]].items()))
                if long_cells.key_of(whole) == note[1]:
                    row[at] = whole
