"""`verbale extract`."""

from typing import Any

import click

import verbale
from verbale.cli.annotators import TakesLists, team_options
from verbale.cli.group import main
from verbale.cli.llm import cache_option
from verbale.cli.options import check_distinct, column_options, finish, output_options, ray_option


@main.command(cls=TakesLists)
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@output_options
@column_options
@cache_option
@team_options
@ray_option
def extract(inputs: tuple[str, ...], output: str, delimiter: str, team: "verbale.Team", **options: Any) -> None:
    """Find events and mentions with a trained model, an LLM, its replies or rules. Several of them vote.

    Example: verbale extract articles/ --model model -o events.xlsx
    """
    check_distinct([*inputs, *team.sources], output)
    documents = verbale.extract(inputs, team, skip=[output], **options)
    finish(verbale.write(documents, output, schema=team.schema, delimiter=delimiter), output)
