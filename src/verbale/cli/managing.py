"""Looking after a project: its schema, its history, its users, and erasing."""

import sys
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import counted, echo_json, echo_table, json_option, message_option, pairs
from verbale.core.errors import InputError
from verbale.core.text import printable


@main.command()
@click.argument("project")
@click.argument("new", required=False, metavar="[SCHEMA]")
@click.option("--rename", multiple=True, metavar="OLD=NEW", help="A label that has a new name. May be repeated.")
@message_option
def schema(project: str, new: str | None, rename: tuple[str, ...], message: str) -> None:
    """Show a project's schema, or change it and keep every correction.

    Example: verbale schema cases theft.yaml --rename OBJ=STOLEN
    """
    from verbale.core.schema_file import dump_schema

    current = verbale.schema(project, new, rename=dict(pairs(rename, "--rename")), message=message)
    if current is None:
        log.warning("The project has no schema.")
    elif new is None:
        click.echo(dump_schema(current), nl=False)
    else:
        log.info("The project's labels are now: %s.", ", ".join(current.labels()))


@main.command()
@click.argument("project")
@click.option("--author", metavar="NAME", help="Only this person's changes.")
@click.option("--limit", default=20)
@click.option("--offset", default=0)
@json_option
def history(project: str, as_json: bool, **options: Any) -> None:
    """List a project's changes, newest first."""
    changes = verbale.history(project, **options).items
    if as_json:
        echo_json(changes)
    else:
        rows = [[change.id, change.time, change.author, change.action, change.message] for change in changes]
        echo_table(["change", "time", "author", "action", "message"], rows)


@main.command()
@click.argument("project")
@click.argument("change", type=int)
@message_option
def undo(project: str, change: int, message: str) -> None:
    """Take back a change, given by its number in `verbale history`."""
    touched = verbale.undo(project, change, message=message)
    log.info(f"Undone, as change {touched.change}." if touched.change else "There was nothing to undo.")


@main.command()
@click.argument("project")
@click.option("--document", "documents", multiple=True, metavar="ID", help="May be repeated.")
@click.option("--collection", metavar="NAME", help="That of the documents; alone, erase all of it.")
@click.option("--entity", "entities", multiple=True, metavar="ID", help="May be repeated.")
@click.option("--knowledge-base", metavar="NAME", help="That of the entities; alone, erase all of it.")
@click.option("--model", metavar="ID", help="A model that `verbale status` lists.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@message_option
def erase(project: str, yes: bool, **options: Any) -> None:
    """Erase for good, from history, indexes and the files on disk.

    Example: verbale erase cases --document a1
    """
    names = [
        f"{kind.replace('_', ' ')} {' '.join([given] if isinstance(given, str) else given)}"
        for kind, given in options.items()
        if given and kind != "message"
    ]
    if names and not yes and not click.confirm(f"Erase {', '.join(names)}? This cannot be undone.", err=True):
        raise InputError("Nothing was erased.")
    erased = verbale.erase(project, **{name: given for name, given in options.items() if given != ()})
    parts = (
        counted(erased.documents),
        counted(erased.entities, "entity", "entities"),
        counted(erased.originals, "original file"),
    )
    click.echo("Erased the model." if options["model"] else "Erased {}, {} and {}.".format(*parts))
    for model in erased.models:
        click.echo(
            printable(f"The model {model.name} ({model.id}) was trained on erased text. Train it again, and erase it.")
        )
    for uri in erased.unmentioned:
        click.echo(f"No document mentions this entity any more: {uri}")


@main.command()
@click.argument("project")
@click.option("--rebuild", is_flag=True, help="Rebuild the indexes, even if they seem whole.")
def check(project: str, rebuild: bool) -> None:
    """Verify every text, span and kept file, and rebuild the indexes if need be."""
    checked = verbale.check(project, rebuild=rebuild)
    for fault in checked.faults:
        click.echo(printable(fault))
    found = counted(len(checked.faults), "fault") if checked.faults else "no fault"
    log.info("Checked %s: %s.%s", counted(checked.documents), found, " The indexes were rebuilt." * checked.rebuilt)
    sys.exit(1 if checked.faults else 0)


@main.command()
@click.argument("project")
@click.option("--add", "added", metavar="NAME", help="Print a new token for this user.")
@click.option("--role", type=click.Choice(["reader", "editor"]), default="reader", help="The added user's rights.")
@click.option("--remove", "removed", metavar="NAME")
def users(project: str, added: str | None, role: Any, removed: str | None) -> None:
    """List, add or remove those who may use the REST API.

    Example: verbale users cases --add anna --role editor
    """
    with verbale.Project(project) as opened:
        if removed is not None:
            opened.users.remove(removed)
        if added is not None:
            click.echo(opened.users.add(added, role))
            log.info("That is the token of %s. It will not be shown again.", added)
        else:
            echo_table(["user", "role"], [[user.name, user.role] for user in verbale.users(opened)])
