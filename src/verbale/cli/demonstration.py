"""`verbale demo`."""

from pathlib import Path

import click

import verbale
from verbale.cli.group import main
from verbale.training.options import DEFAULT_ENCODER


@main.command()
@click.option("-o", "--output", default="verbale-demo", metavar="FOLDER", help="For the sample, model and results.")
@click.option("--encoder", default=DEFAULT_ENCODER, help="A Hugging Face name, or a folder.")
def demo(output: str, encoder: str) -> None:
    """Train and extract on a small invented sample."""
    documents = verbale.demo(output, encoder=encoder)
    for document in documents[:3]:
        click.echo(f"\n{document.text}")
        for event in document.events or []:
            for role, fillers in event.roles.items():
                values = "; ".join(" | ".join(span.text for span in filler) for filler in fillers)
                click.echo(f"  {role:<12} {values or '-'}")
    click.echo(f"\nAll {len(documents)} articles, highlighted: {(Path(output) / 'events.html').resolve().as_uri()}")
    click.echo(f"The table, the schema, the examples and the model are in {output} too.")
