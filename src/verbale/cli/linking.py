"""`verbale link`."""

from pathlib import Path
from typing import Any

import click

import verbale
from verbale.cli.group import main
from verbale.cli.options import SCHEMA_HELP, check_distinct, column_options, finish, output_options
from verbale.core.errors import InputError

languages_option = click.option(
    "--language", "languages", multiple=True, default=["it", "en"], help="Of Wikidata's labels. May be repeated."
)


@main.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option(
    "--kb", multiple=True, metavar="FILE", help="A knowledge base: JSONL, a table or Wikidata. May be repeated."
)
@output_options
@click.option("--save-new", metavar="FILE", help="Write the discovered entities, as a --kb for the next batch.")
@click.option("--keep-links", is_flag=True, help="The mentions' own links are people's: keep them and learn from them.")
@click.option("--schema", help=f"Says which labels name entities. {SCHEMA_HELP}")
@languages_option
@column_options
def link(inputs: tuple[str, ...], kb: tuple[str, ...], output: str, delimiter: str, **options: Any) -> None:
    """Link mentions to the entities of a knowledge base, and discover those that it lacks.

    Example: verbale link mentions.jsonl --kb people.csv -o linked.jsonl
    """
    check_distinct([*inputs, *kb], output)
    if save_new := options["save_new"]:
        check_distinct([*inputs, *kb], save_new)
        if Path(save_new).resolve() == Path(output).resolve():
            raise InputError("Give the output and --save-new different names.")
    finish(verbale.write(verbale.link(inputs, kb, skip=[output], **options), output, delimiter=delimiter), output)
