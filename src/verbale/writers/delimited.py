"""CSV and TSV that Excel opens with its accents intact and no formula run."""

import csv
import io
import re
from typing import BinaryIO

from verbale.writers.spool import Spool
from verbale.writers.table import Cell, Table

# Apostrophes already before such a character get one more, so that a reader can always drop the first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_delimited(spool: Spool, file: BinaryIO, delimiter: str) -> None:
    table = Table(spool)
    with io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(map(_inert, table.header))
        writer.writerows(map(_inert, row) for document in spool for row in table.rows(document))


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
