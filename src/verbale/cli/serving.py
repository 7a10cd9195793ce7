"""Serving a project's web app and REST API."""

from typing import Any

import click

import verbale
from verbale.cli.group import main
from verbale.training.options import DEFAULT_ENCODER


@main.command()
@click.argument("project")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Any but loopback needs `verbale users`.")
@click.option("--port", default=8420, help="0 is any free one.")
@click.option("--allow-host", "allow_hosts", multiple=True, metavar="NAME", help="A further name, such as a proxy's.")
@click.option("--require-users", is_flag=True, help="Ask for a token on loopback too.")
@click.option("--certificate", metavar="FILE", help="Serve HTTPS with this PEM certificate.")
@click.option("--key", metavar="FILE", help="The certificate's private key, if that file lacks it.")
@click.option("--encoder", default=DEFAULT_ENCODER, metavar="NAME", help="What training starts from.")
@click.option("--create/--no-create", default=True, help="Make the project if there is none.")
def serve(project: str, **options: Any) -> None:
    """Serve a project's web app and REST API.

    Example: verbale serve cases --port 8420
    """
    verbale.serve(project, **options)
