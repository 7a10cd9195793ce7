"""The result of a query as an aligned table, with nothing in it that a terminal would obey."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from verbale.core.text import printable

WIDEST = 80
_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")  # these would reorder the rest of the line


def format_rows(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    """Numbers are aligned right, and None is blank. Where there are several columns, a long value is cut."""
    cut = len(columns) > 1
    laid_out = [_column(name, [row[at] for row in rows], cut) for at, name in enumerate(columns)]
    return "\n".join("  ".join(line).rstrip() for line in zip(*laid_out, strict=True))


def _column(name: str, values: list[Any], cut: bool) -> list[str]:
    cells = [_shown(value, cut) for value in (name, *values)]
    width = max(map(_width, cells)) if cut else min(WIDEST, max(map(_width, cells)))
    cells.insert(1, "-" * width)
    if all(value is None or type(value) in (int, float) for value in values):
        return [" " * (width - _width(cell)) + cell for cell in cells]
    return [cell + " " * (width - _width(cell)) for cell in cells]


def _shown(value: Any, cut: bool) -> str:
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    if cut and len(text) > WIDEST:
        text = f"{text[: WIDEST - 1]}…"
    return printable(_DIRECTION.sub("", text))


def _width(text: str) -> int:
    """In a terminal's cells: none for an accent, two for an ideograph or an emoji."""
    if text.isascii():
        return len(text)
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)
