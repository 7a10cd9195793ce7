"""`verbale read`."""

from typing import Any

import click

import verbale
from verbale.cli.group import main
from verbale.cli.options import SCHEMA_HELP, check_distinct, column_options, finish, format_options, output_options


@main.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@output_options
@format_options
@click.option("--schema", help=f"Says which columns of a table are labels. {SCHEMA_HELP}")
@column_options
def read(inputs: tuple[str, ...], output: str, schema: str | None, columns: Any, **writing: Any) -> None:
    """Turn files and folders into documents.

    Example: verbale read articles/ -o articles.jsonl
    """
    check_distinct(inputs, output)
    documents = verbale.read(inputs, schema=schema, columns=columns, skip=[output])
    finish(verbale.write(documents, output, schema=schema, **writing), output)
