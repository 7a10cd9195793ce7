"""Documents to files: JSON Lines, JSON, CSV, TSV, Excel and an HTML report."""

from verbale.writers.output import SUFFIXES, check_output, write_documents

__all__ = ["SUFFIXES", "check_output", "write_documents"]
