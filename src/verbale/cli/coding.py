"""`verbale code`."""

import sys
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import GAZETTEER_HELP, SCHEMA_HELP, check_distinct, column_options, counted


@main.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("-o", "--output", default="-", metavar="FILE", help="A .csv, .xlsx or .jsonl file; - is standard output.")
@click.option("--delimiter", default=",", help="For .csv; Italian Excel expects ;")
@click.option("--schema", help=SCHEMA_HELP)
@click.option("--model", metavar="MODEL", help="A folder made by `verbale train`.")
@click.option("--gazetteer", metavar="FILE", help=GAZETTEER_HELP)
@column_options
def code(inputs: tuple[str, ...], output: str, delimiter: str, **options: Any) -> None:
    """Write one row for each incident of grouped documents, with its values, their quotes and their sources.

    Example: verbale code grouped.jsonl --schema incident -o incidents.xlsx
    """
    check_distinct([*inputs, *filter(None, [options["gazetteer"]])], output)
    table = verbale.code(inputs, skip=[output], **options)
    table.write(output, delimiter)
    log.info("Wrote %s from %s.", counted(len(table.rows), "incident"), counted(table.summary.documents))
    sys.exit(1 if table.summary.failed else 0)
