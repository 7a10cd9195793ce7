"""`verbale extract`."""

from typing import Any

import click

import verbale
from verbale.cli.group import main
from verbale.cli.options import check_distinct, column_options, finish, output_options


@main.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--model", "folder", required=True, metavar="MODEL", help="A folder made by `verbale train`.")
@output_options
@click.option("--threads", type=int, help="How many cores to use.  [default: all]")
@column_options
def extract(inputs: tuple[str, ...], folder: str, output: str, delimiter: str, **options: Any) -> None:
    """Find events and mentions with a trained model.

    Example: verbale extract articles/ --model model -o events.xlsx
    """
    check_distinct(inputs, output)
    model = verbale.Model(folder)
    documents = verbale.extract(inputs, model, skip=[output], **options)
    finish(verbale.write(documents, output, schema=model.schema, delimiter=delimiter), output)
