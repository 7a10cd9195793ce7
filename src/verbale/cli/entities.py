"""The entities of a project: importing them, and settling doubts."""

from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.linking import languages_option
from verbale.cli.options import counted, echo_json, json_option, message_option
from verbale.core.text import printable

_base_option = click.option("--knowledge-base", default="main", metavar="NAME")


@main.command("import-entities")
@click.argument("project")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@_base_option
@languages_option
@message_option
def import_entities(project: str, files: tuple[str, ...], **options: Any) -> None:
    """Add a knowledge base to a project, or bring it up to date. People's edits are kept.

    Example: verbale import-entities cases people.csv
    """
    done = verbale.import_entities(project, files, **options)
    others = {"updated": done.updated, "unchanged": done.unchanged, "with people's edits kept": done.kept}
    rest = "".join(f"; {count:,} {what}" for what, count in others.items() if count)
    log.info("Added %s%s.", counted(done.added, "entity", "entities"), rest)


@main.command()
@click.argument("project")
@_base_option
@click.option("--limit", default=20)
@click.option("--offset", default=0)
@json_option
def doubts(project: str, as_json: bool, **options: Any) -> None:
    """List the links and possible duplicates that wait for a person."""
    found = verbale.doubts(project, **options)
    if as_json:
        echo_json(found.items)
        return
    for doubt in found.items:
        mention, candidate = doubt.mention, doubt.candidate
        lines = (
            f'{doubt.id}. Is "{mention.text}" in {mention.document} the same as {candidate.name} ({candidate.id})?',
            f"...{doubt.quote.snippet.text}...",
            f"{doubt.probability:.0%}: " + ", ".join(f"{name} {weight:+}" for name, weight in doubt.reasons.items()),
        )
        click.echo("\n    ".join(map(printable, lines)))
    log.info("%s open.", counted(found.total, "doubt"))


@main.command()
@click.argument("project")
@click.argument("doubt", type=int)
@click.argument("answer", type=click.Choice(["same", "different"]))
@_base_option
@message_option
def decide(project: str, doubt: int, answer: str, **options: Any) -> None:
    """Settle a doubt, given by its number in `verbale doubts`.

    Example: verbale decide cases 12 same
    """
    log.info("Decided, as change %s.", verbale.decide(project, doubt, answer == "same", **options).change)
