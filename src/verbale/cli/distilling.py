"""`verbale distil`."""

import sys
from typing import Any

import click

import verbale
from verbale.cli.annotators import TakesLists, team_options
from verbale.cli.group import log, main
from verbale.cli.llm import cache_option
from verbale.cli.options import check_distinct, column_options
from verbale.cli.training import train

_TRAINING = ("preset", "unlabelled", "encoder", "layers", "minutes", "epochs", "seed")


@main.command(cls=TakesLists, params=[option for option in train.params if option.name in _TRAINING])
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("-o", "--output", required=True, metavar="MODEL", help="The folder to save the model in.")
@click.option("--labels", metavar="FILE", help="Keep the teachers' labels here, to review them.")
@column_options
@cache_option
@team_options
def distil(inputs: tuple[str, ...], output: str, team: "verbale.Team", **options: Any) -> None:
    """Label text with an LLM or a committee, and train a small model on it.

    Example: verbale distil articles/ --schema theft --examples few.xlsx --llm URL --llm-model NAME -o model
    """
    check_distinct([*inputs, *team.sources], options["labels"] or output)
    labelling = verbale.distil(inputs, output, team, unlabelled=options.pop("unlabelled") or None, **options).labelling
    log.info("Saved the model in %s.", output)
    sys.exit(1 if labelling.failed else 0)
