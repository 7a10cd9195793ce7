"""`verbale train`."""

import sys
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import SCHEMA_HELP, column_options
from verbale.training.options import DEFAULT_ENCODER, DEFAULT_MINUTES


@main.command()
@click.argument("examples", nargs=-1, required=True, metavar="EXAMPLES...")
@click.option("-o", "--output", metavar="MODEL", help="The folder to save the model in.  [default: in the project]")
@click.option("--schema", help=f"{SCHEMA_HELP} Inferred from the examples if left out.")
@click.option("--preset", type=click.Choice(["accurate", "fast"]), default="accurate", help="fast needs --unlabelled.")
@click.option("--unlabelled", multiple=True, metavar="INPUT", help="More text of the same kind. May be repeated.")
@click.option("--encoder", default=DEFAULT_ENCODER, help="A Hugging Face name, or a folder.")
@click.option("--layers", type=int, help="How many of the encoder's layers to keep.  [default: 9 of 12]")
@click.option("--minutes", type=float, default=DEFAULT_MINUTES, help="The most time to take.")
@click.option("--epochs", type=float, help="Passes over the examples.  [default: by their size]")
@click.option("--seed", default=0)
@column_options
def train(examples: tuple[str, ...], output: str | None, unlabelled: tuple[str, ...], **options: Any) -> None:
    """Learn a schema from labelled examples, or from a project's reviewed documents.

    Example: verbale train examples.xlsx --schema theft -o model
    """
    training = verbale.train(examples, output, unlabelled=unlabelled or None, **options).manifest.training
    log.info("Saved the model in %s.", output or "the project. `verbale run` applies it")
    sys.exit(1 if training.unreadable else 0)
