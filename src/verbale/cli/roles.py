"""`verbale train-roles`, `fill-roles` and `same-event`."""

import functools
import sys
from collections.abc import Callable
from typing import Any

import click

import verbale
from verbale.cli.annotators import TakesLists
from verbale.cli.group import log, main
from verbale.cli.llm import cache_option, llm_options
from verbale.cli.options import Command, check_distinct, column_options, finish, output_options, with_options
from verbale.training.options import DEFAULT_MINUTES

_schema_option = click.option("--schema", help="A YAML file that defines the event types, if the records do not.")


def _report_options(command: Callable[..., Any]) -> Command:
    """What both commands on reports take. The command's documents are written to the output."""

    @functools.wraps(command)
    def written(output: str, delimiter: str, **options: Any) -> None:
        check_distinct(
            [name for key in ("inputs", "sources", "replies", "examples") for name in options.get(key, ())], output
        )
        documents = command(skip=[output, *filter(None, [options["cache"], options["model"]])], **options)
        finish(verbale.write(documents, output, delimiter=delimiter), output)

    options: list[Callable[[Any], Any]] = [
        click.argument("inputs", nargs=-1, required=True, metavar="REPORTS..."),
        click.option("--model", metavar="MODEL", help="A folder made by `verbale train-roles`."),
        click.option("--sources", multiple=True, metavar="INPUT", help="The sources that reports name in `source_id`."),
        _schema_option,
        output_options,
        llm_options,
        click.option("--replies", multiple=True, metavar="FILE", help="An LLM's replies that were made elsewhere."),
        cache_option,
        column_options,
    ]
    return with_options(written, options)


@main.command()
@click.argument("examples", nargs=-1, required=True, metavar="EXAMPLES...")
@click.option("-o", "--output", required=True, metavar="MODEL", help="The folder to save the model in.")
@_schema_option
@click.option("--encoder", help="A Hugging Face name, or a folder.  [default: by the examples' language]")
@click.option("--minutes", type=float, default=DEFAULT_MINUTES, help="The most time to take.")
@click.option("--epochs", type=float, help="Passes over the examples.  [default: 5, or more for few examples]")
@click.option("--seed", default=0)
@column_options
def train_roles(examples: tuple[str, ...], output: str, **options: Any) -> None:
    """Learn to fill roles from their definitions, and to judge sources.

    Example: verbale train-roles examples.jsonl -o roles
    """
    training = verbale.train_roles(examples, output, **options).manifest.training
    figures = ", ".join(f"{f1:.0f} in the {side}s" for side, f1 in training.quality.items())
    log.info("Exact-match F1 on %d held-out events: %s.\nSaved the model in %s.", training.held_out, figures, output)
    sys.exit(1 if training.unreadable else 0)


@main.command(cls=TakesLists)
@click.option(
    "--from",
    "side",
    type=click.Choice(["report", "source", "both"]),
    help="The text to fill them from.  [default: both]",
)
@click.option("--examples", multiple=True, metavar="FILE", help="Labelled reports, for an LLM or its replies.")
@click.option("--shots", default=2, help="How many examples of the event's type to show an LLM.")
@click.option("--threads", type=int, help="How many cores to use.  [default: all]")
@_report_options
def fill_roles(**options: Any) -> Any:
    """Fill the roles of each report's event, from the report and from its source.

    Example: verbale fill-roles reports.jsonl --model roles -o filled.jsonl
    """
    return verbale.fill_roles(**options)


@main.command(cls=TakesLists)
@_report_options
def same_event(**options: Any) -> Any:
    """Judge whether each report's source tells of the same event.

    Example: verbale same-event pairs.jsonl --model roles -o judged.jsonl
    """
    return verbale.same_event(**options)
