"""The command line. Each command is a thin call into the API function of the same name."""

import functools
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

import verbale
from verbale.core.errors import InputError, VerbaleError
from verbale.training.options import DEFAULT_ENCODER, DEFAULT_MINUTES

Command = Callable[..., None]
log = logging.getLogger("verbale")

_SCHEMA_HELP = "A YAML file, or the built-in schema `theft`."
_COLUMNS = ("text", "id", "title", "date")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (VerbaleError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nStopped; nothing was overwritten.", err=True)
            ctx.exit(130)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="verbale")
@click.option("-q", "--quiet", is_flag=True, help="Show warnings and errors, but no progress.")
def main(quiet: bool) -> None:
    """Turn documents into events and entities in which every value points at its source text.

    Exit status: 0 all done, 1 some documents failed (the rest are written), 2 bad usage.
    """
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # its threads would only compete with the network's
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that scratch files are removed


def _column_options(command: Command) -> Command:
    """The options that say where a table keeps what, passed on as one `columns`."""

    @functools.wraps(command)
    def gathered(date_order: Any, sheet: str | None, **options: Any) -> None:
        named = {name: options.pop(f"{name}_column") for name in _COLUMNS}
        command(columns=verbale.Columns(**named, date_order=date_order, sheet=sheet), **options)

    options = [click.option(f"--{name}-column", metavar="NAME", help=f"A table's {name} column.") for name in _COLUMNS]
    options += [
        click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read dates such as 01/02/2024."),
        click.option("--sheet", metavar="NAME", help="The one sheet to read from a workbook."),
    ]
    return functools.reduce(lambda function, option: option(function), reversed(options), gathered)


def _output_options(command: Command) -> Command:
    formats = "A .jsonl, .json, .csv, .tsv, .xlsx or .html file; - is standard output."
    command = click.option("--delimiter", default=",", help="For .csv; Italian Excel expects ;")(command)
    return click.option("-o", "--output", default="-", metavar="FILE", help=formats)(command)


@main.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@_output_options
@click.option("--schema", help=f"Says which columns of a table are labels. {_SCHEMA_HELP}")
@_column_options
def read(inputs: tuple[str, ...], output: str, delimiter: str, schema: str | None, columns: Any) -> None:
    """Turn files and folders into documents.

    Example: verbale read articles/ -o articles.jsonl
    """
    _check_distinct(inputs, output)
    documents = verbale.read(inputs, schema=schema, columns=columns, skip=[output])
    _finish(verbale.write(documents, output, schema=schema, delimiter=delimiter), output)


@main.command()
@click.argument("examples", nargs=-1, required=True, metavar="EXAMPLES...")
@click.option("-o", "--output", required=True, metavar="MODEL", help="The folder to save the model in.")
@click.option("--schema", help=f"{_SCHEMA_HELP} Inferred from the examples if left out.")
@click.option("--preset", type=click.Choice(["accurate", "fast"]), default="accurate", help="fast needs --unlabelled.")
@click.option("--unlabelled", multiple=True, metavar="INPUT", help="More text of the same kind. May be repeated.")
@click.option("--encoder", default=DEFAULT_ENCODER, help="A Hugging Face name, or a folder.")
@click.option("--layers", type=int, help="How many of the encoder's layers to keep.  [default: 9 of 12]")
@click.option("--minutes", type=float, default=DEFAULT_MINUTES, help="The most time to take.")
@click.option("--epochs", type=float, help="Passes over the examples.  [default: by their size]")
@click.option("--seed", default=0)
@_column_options
def train(examples: tuple[str, ...], output: str, unlabelled: tuple[str, ...], **options: Any) -> None:
    """Learn a schema from labelled examples.

    Example: verbale train examples.xlsx --schema theft -o model
    """
    training = verbale.train(examples, output, unlabelled=unlabelled or None, **options).manifest.training
    log.info("Saved the model in %s.", output)
    sys.exit(1 if training.unreadable else 0)


@main.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--model", "folder", required=True, metavar="MODEL", help="A folder made by `verbale train`.")
@_output_options
@click.option("--threads", type=int, help="How many cores to use.  [default: all]")
@_column_options
def extract(inputs: tuple[str, ...], folder: str, output: str, delimiter: str, **options: Any) -> None:
    """Find events and mentions with a trained model.

    Example: verbale extract articles/ --model model -o events.xlsx
    """
    _check_distinct(inputs, output)
    model = verbale.Model(folder)
    documents = verbale.extract(inputs, model, skip=[output], **options)
    _finish(verbale.write(documents, output, schema=model.schema, delimiter=delimiter), output)


@main.command()
@click.argument("gold")
@click.argument("predicted")
@click.option("--schema", help=f"{_SCHEMA_HELP} Inferred from GOLD if left out.")
@click.option("--errors", is_flag=True, help="List each error too.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@_column_options
def score(gold: str, predicted: str, errors: bool, as_json: bool, **options: Any) -> None:
    """Compare predictions with gold labels.

    Example: verbale score test.jsonl events.jsonl --errors
    """
    import msgspec

    scores = verbale.score(gold, predicted, **options)
    for warning in scores.warnings:
        log.warning("%s", warning)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(scores)))
    else:
        click.echo(f"{scores.table()}\n\n{scores.error_table()}" if errors else scores.table())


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


def _check_distinct(inputs: Iterable[str], output: str) -> None:
    if Path(output).exists() and any(Path(given).exists() and Path(given).samefile(output) for given in inputs):
        raise InputError(f"{output} is also an input. Give the output another name, so that nothing is lost.")


def _finish(summary: "verbale.Summary", output: str) -> None:
    failures = f", of which {summary.failed:,} failed" if summary.failed else ""
    count = "1 document" if summary.documents == 1 else f"{summary.documents:,} documents"
    log.info("Wrote %s%s%s.", count, "" if output == "-" else f" to {output}", failures)
    sys.exit(1 if summary.failed else 0)
