"""CSV and TSV that Excel opens with its accents intact and no formula run."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from verbale.core.errors import InputError
from verbale.writers.table import Cell

# Apostrophes already before such a character get one more, so that a reader can always drop the first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def check_delimiter(delimiter: str) -> None:
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"The delimiter must be one character, such as `,` or `;`, not {delimiter!r}.")


def write_delimited(header: Sequence[str], rows: Iterable[Sequence[Cell]], file: BinaryIO, delimiter: str) -> None:
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), delimiter=delimiter)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
