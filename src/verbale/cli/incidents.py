"""Grouping files by incident, and the table of a project's incidents."""

from typing import Any

import click

import verbale
from verbale.cli.annotators import TakesLists
from verbale.cli.group import log, main
from verbale.cli.llm import cache_option, llm_options
from verbale.cli.options import SCHEMA_HELP, check_distinct, column_options, counted, finish, output_options


@main.command(cls=TakesLists)
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@output_options
@click.option("--examples", multiple=True, metavar="FILE...", help="Documents that people have grouped, to learn from.")
@click.option("--meaning/--no-meaning", default=True, help="Compare meanings too, with the sentence encoder.")
@click.option("--schema", help=f"Says which roles are places. {SCHEMA_HELP}")
@llm_options
@cache_option
@column_options
def group(inputs: tuple[str, ...], output: str, delimiter: str, **options: Any) -> None:
    """Group documents, or their events, by the incident that they tell of. An LLM may judge the doubtful pairs.

    Example: verbale group events.jsonl -o grouped.jsonl
    """
    check_distinct([*inputs, *options["examples"]], output)
    skip = [output, *filter(None, [options["cache"]])]
    finish(verbale.write(verbale.group(inputs, skip=skip, **options), output, delimiter=delimiter), output)


@main.command()
@click.argument("project")
@click.option("-o", "--output", default="-", metavar="FILE", help="A .csv, .xlsx or .jsonl file; - is standard output.")
@click.option("--type", metavar="NAME", help="Only the incidents of this event type.")
@click.option("--delimiter", default=",", help="For .csv; Italian Excel expects ;")
def incidents(project: str, output: str, **options: Any) -> None:
    """Write one row for each of a project's incidents, with its values, their quotes and their sources.

    Example: verbale incidents cases -o incidents.xlsx
    """
    count = len(verbale.incidents(project, output, **options).rows)
    log.info("Wrote %s%s.", counted(count, "incident"), "" if output == "-" else f" to {output}")
