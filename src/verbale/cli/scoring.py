"""`verbale score`."""

from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.llm import llm_options
from verbale.cli.options import SCHEMA_HELP, column_options


@main.command()
@click.argument("gold")
@click.argument("predicted")
@click.option("--schema", help=f"{SCHEMA_HELP} Inferred from GOLD if left out.")
@click.option("--kb", multiple=True, metavar="FILE", help="The knowledge base that was linked to. May be repeated.")
@click.option("--errors", is_flag=True, help="List each error too.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@column_options
@llm_options
def score(gold: str, predicted: str, errors: bool, as_json: bool, **options: Any) -> None:
    """Compare predictions with gold labels.

    Example: verbale score test.jsonl events.jsonl --errors
    """
    import msgspec

    scores = verbale.score(gold, predicted, **options)
    for warning in scores.warnings:
        log.warning("%s", warning)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(scores)))
    else:
        click.echo(f"{scores.table()}\n\n{scores.error_table()}" if errors else scores.table())
