"""`verbale demo`."""

import shlex
import sys

import click

import verbale
from verbale.cli.group import main
from verbale.cli.options import echo_table
from verbale.training.options import DEFAULT_ENCODER

_SHOWN = "SELECT date, place, documents, injured, stolen FROM theft_incidents ORDER BY documents DESC, date LIMIT 6"


@main.command()
@click.option("-o", "--output", default="verbale-demo", metavar="FOLDER", help="For the sample, model and results.")
@click.option("--encoder", default=DEFAULT_ENCODER, help="A Hugging Face name, or a folder.")
@click.option("--serve/--no-serve", default=None, help="End in the web app.  [default: on a terminal]")
def demo(output: str, encoder: str, serve: bool | None) -> None:
    """Run the whole workflow on a small invented sample, and open the result."""
    project = verbale.demo(output, encoder=encoder)
    found = verbale.sql(project, _SHOWN)
    echo_table(found.columns, found.rows)
    click.echo(f"\nThe sample, the model, the project and its tables are in {output}.")
    click.echo(f"To open the project in a browser at any time: verbale serve {shlex.quote(str(project))}")
    if sys.stdin.isatty() and sys.stdout.isatty() if serve is None else serve:
        verbale.serve(project, port=0, browser=True)
