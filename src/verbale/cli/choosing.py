"""`verbale choose`."""

import re
import sys
from typing import Any

import click

import verbale
from verbale.cli.annotators import TakesLists, material_options
from verbale.cli.group import log, main
from verbale.cli.llm import cache_option, llm_options
from verbale.cli.options import check_distinct, column_options


@main.command(cls=TakesLists)
@click.argument("labelled", nargs=-1, required=True, metavar="LABELLED...")
@click.option("-o", "--output", metavar="FILE", help="Where to write the best set of examples.")
@click.option("--check", metavar="FILE", help="The second split.  [default: the second half of LABELLED]")
@click.option("--sizes", default="0,1,2,4", help="The numbers of examples to try.")
@click.option("--sets", default=3, help="How many sets of each size to try.")
@click.option("--plot", metavar="FILE", help="An .svg picture of the scores.")
@click.option("--seed", default=0)
@material_options
@llm_options
@cache_option
@column_options
def choose(labelled: tuple[str, ...], output: str | None, sizes: str, **options: Any) -> None:
    """Compare sets of examples for an LLM, and keep the best.

    Example: verbale choose checked.xlsx --schema theft --examples few.xlsx --llm URL --llm-model NAME -o best.jsonl
    """
    if not options["schema"] or not re.fullmatch(r"\d{1,4}(, *\d{1,4})*", sizes):
        raise click.UsageError("Give a --schema, and --sizes as numbers with commas between them.")
    if output:
        check_distinct([*labelled, *options["examples"], *filter(None, [options["check"]])], output)
    comparison = verbale.choose(labelled, output, sizes=list(map(int, sizes.split(","))), **options)
    click.echo(comparison.table(), err=output == "-")
    if output and comparison.best.size:
        log.info("Use the best set with --examples %s --shots %d.", output, comparison.best.size)
    elif output:
        log.info("The LLM did best with no examples, so %s is empty.", output)
    sys.exit(1 if comparison.best.failed else 0)
