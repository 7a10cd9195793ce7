"""Documents, the results of queries and frozen data sets, to files. A format's library is imported when it is used."""

from verbale.writers.dataset import Citation, Frozen, write_dataset
from verbale.writers.output import SUFFIXES, write_documents
from verbale.writers.rows import ROW_SUFFIXES, rows_bytes, write_rows
from verbale.writers.terminal import format_rows
from verbale.writers.tools import Format

__all__ = [
    "ROW_SUFFIXES",
    "SUFFIXES",
    "Citation",
    "Format",
    "Frozen",
    "format_rows",
    "rows_bytes",
    "write_dataset",
    "write_documents",
    "write_rows",
]
