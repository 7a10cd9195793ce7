"""Options and endings that several commands share."""

import functools
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

import verbale
from verbale.cli.group import log
from verbale.core.errors import InputError

Command = Callable[..., None]

SCHEMA_HELP = "A YAML file, or the built-in schema `theft`."
_COLUMNS = ("text", "id", "title", "date")


def column_options(command: Command) -> Command:
    """The options that say where a table keeps what, passed on as one `columns`."""

    @functools.wraps(command)
    def gathered(date_order: Any, sheet: str | None, **options: Any) -> None:
        named = {name: options.pop(f"{name}_column") for name in _COLUMNS}
        command(columns=verbale.Columns(**named, date_order=date_order, sheet=sheet), **options)

    options = [click.option(f"--{name}-column", metavar="NAME", help=f"A table's {name} column.") for name in _COLUMNS]
    options += [
        click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read dates such as 01/02/2024."),
        click.option("--sheet", metavar="NAME", help="The one sheet to read from a workbook."),
    ]
    return functools.reduce(lambda function, option: option(function), reversed(options), gathered)


def output_options(command: Command) -> Command:
    formats = "A .jsonl, .json, .csv, .tsv, .xlsx or .html file; - is standard output."
    command = click.option("--delimiter", default=",", help="For .csv; Italian Excel expects ;")(command)
    return click.option("-o", "--output", default="-", metavar="FILE", help=formats)(command)


def format_options(command: Command) -> Command:
    """`format` and `offsets`, for writing what another annotation tool reads."""
    formats = click.Choice(["gatenlp", "doccano", "doccano-relations", "conll"])
    counts = "Count code points (p) or UTF-16 units (j). Default: p for gatenlp, j for doccano."
    command = click.option("--offsets", type=click.Choice(["p", "j"]), help=counts)(command)
    return click.option("--format", type=formats, help="Write the format of another tool.")(command)


def check_distinct(inputs: Iterable[str], output: str) -> None:
    if Path(output).exists() and any(Path(given).exists() and Path(given).samefile(output) for given in inputs):
        raise InputError(f"{output} is also an input. Give the output another name, so that nothing is lost.")


def finish(summary: "verbale.Summary", output: str) -> None:
    failures = f", of which {summary.failed:,} failed" if summary.failed else ""
    count = "1 document" if summary.documents == 1 else f"{summary.documents:,} documents"
    log.info("Wrote %s%s%s.", count, "" if output == "-" else f" to {output}", failures)
    sys.exit(1 if summary.failed else 0)
