"""Filling a project, and seeing how far it has come."""

import sys
from typing import Any

import click

import verbale
from verbale.cli.annotators import TakesLists, member_options
from verbale.cli.group import log, main
from verbale.cli.options import (
    SCHEMA_HELP,
    column_options,
    counted,
    echo_json,
    echo_table,
    json_option,
    message_option,
    ray_option,
)
from verbale.core.text import printable


@main.command()
@click.argument("project")
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--collection", default="main", help="It is created if need be.")
@click.option("--knowledge-base", metavar="NAME", help="For a new collection.  [default: one of its own]")
@click.option("--set", default="main", help="The annotation set for the inputs' labels.")
@click.option("--schema", help=f"Make it the project's. {SCHEMA_HELP}")
@click.option("--reviewed/--not-reviewed", default=None, help="Whether people made the labels.  [default: detected]")
@message_option
@column_options
def add(project: str, inputs: tuple[str, ...], **options: Any) -> None:
    """Add documents to a project, creating it if need be.

    PROJECT is a folder, or a PostgreSQL URL. Example: verbale add cases articles/
    """
    added = verbale.add(project, inputs, **options)
    others = {"updated": added.updated, "already there": added.unchanged, "failed": len(added.failures)}
    log.info("Added %s%s.", counted(added.added), "".join(f"; {n:,} {what}" for what, n in others.items() if n))
    sys.exit(1 if added.failures else 0)


@main.command(cls=TakesLists)
@click.argument("project")
@member_options
@click.option("--embedder", metavar="NAME", help="A sentence encoder's Hugging Face name or folder, or `none`.")
@click.option("--link/--no-link", default=None, help="Link mentions to entities, now and later.  [default: link]")
@click.option("--group/--no-group", default=None, help="Group into incidents, now and later.  [default: events only]")
@ray_option
def run(project: str, **options: Any) -> None:
    """Extract from, link, index and group whatever is not done yet.

    Example: verbale run cases --model model
    """
    status = verbale.run(project, allow_remote=click.get_current_context().params["allow_remote"], **options)
    log.info("%s done, %s failed, %s pending.", counted(status.done), f"{status.failed:,}", f"{status.pending:,}")
    sys.exit(1 if any(stage.failed for name, stage in status.stages.items() if name != "read") else 0)


@main.command()
@click.argument("project")
@click.option("--limit", default=20, help="How many failures to list.")
@json_option
def status(project: str, limit: int, as_json: bool) -> None:
    """Show what is done, failed and pending."""
    with verbale.Project(project) as opened:
        status, failures, models = verbale.status(opened), opened.status.failures(limit=limit), opened.models.list()
        collections = opened.collections.list()
    if as_json:
        echo_json(status, failures=failures.items, collections=collections.items, models=models.items)
        return
    click.echo(f"{counted(status.documents)}, {status.reviewed:,} reviewed")
    click.echo(f"{status.done:,} done, {status.failed:,} failed, {status.pending:,} pending\n")
    echo_table(
        ["stage", "done", "failed", "pending"], [[n, s.done, s.failed, s.pending] for n, s in status.stages.items()]
    )
    for records, fields in (
        (collections, ["name", "documents", "knowledge_base"]),
        (models, ["id", "name", "time"]),
    ):
        if records.items:
            click.echo()
            heading = "collection" if records is collections else "model"
            echo_table([heading, *fields[1:]], [[getattr(item, name) for name in fields] for item in records.items])
    if failures.items:
        click.echo(f"\nFailures ({len(failures.items):,} of {failures.total:,}):")
        for failure in failures.items:
            click.echo(printable(f"{failure.stage}: {failure.cause}"))
