"""Taking things out of a project."""

from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import counted, finish, format_options, output_options


@main.command()
@click.argument("project")
@output_options
@format_options
@click.option("--collection", metavar="NAME", help="Only this one.")
@click.option("--set", metavar="NAME", help="Only this annotation set.")
@click.option("--reviewed", is_flag=True, help="Only the reviewed documents.")
@click.option("--pseudonymise", is_flag=True, help="Replace each person and identifier by a number.")
def export(project: str, output: str, **options: Any) -> None:
    """Write a project's documents with their annotations.

    Example: verbale export cases -o events.xlsx
    """
    finish(verbale.export(project, output, **options), output)


@main.command()
@click.argument("project")
@click.argument("folder")
@click.option("--title", required=True, help="The title to cite it by.")
@click.option("--author", "authors", multiple=True, help='"Family, Given", or an organisation. May be repeated.')
def freeze(project: str, folder: str, **options: Any) -> None:
    """Write a dated, citable data set with its codebook.

    Example: verbale freeze cases release --title "Thefts in Modena" --author "Rossi, Anna"
    """
    frozen = verbale.freeze(project, folder, **options)
    log.info("Froze %s in %s, as version %s.", counted(frozen.documents), folder, frozen.version)


@main.command()
@click.argument("project")
@click.argument("file")
def backup(project: str, file: str) -> None:
    """Export a whole project, with its history, as one file.

    Example: verbale backup cases cases.verbale
    """
    verbale.backup(project, file)
    log.info("Wrote %s.", file)


@main.command()
@click.argument("file")
@click.argument("project")
def restore(file: str, project: str) -> None:
    """Import a backup into a new folder or an empty PostgreSQL database.

    Example: verbale restore cases.verbale postgresql://anna@localhost/cases
    """
    verbale.restore(file, project)
    log.info("Restored %s.", counted(verbale.status(project).documents))


@main.command()
@click.argument("folder")
@click.argument("models", nargs=-1, metavar="[MODEL]...")
@click.option("--defaults/--no-defaults", default=True, help="Whether to fetch the default models too.")
def fetch(folder: str, models: tuple[str, ...], defaults: bool) -> None:
    """Download the models into a folder, for a machine that has no network.

    Example: verbale fetch models
    """
    fetched = verbale.fetch(folder, models, defaults=defaults)
    log.info("Fetched %s. On the other machine, set VERBALE_MODELS to the folder.", counted(len(fetched), "model"))
