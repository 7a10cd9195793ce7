"""Options and endings that several commands share."""

import functools
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

import verbale
from verbale.cli.group import log
from verbale.core.errors import InputError

Command = Callable[..., None]

SCHEMA_HELP = "A YAML file, or a built-in schema: entities, incident, judgment, pharma or theft."
GAZETTEER_HELP = "Your own places: a table with name, latitude and longitude, or a GeoNames file."
_COLUMNS = ("text", "id", "title", "date")
_UNSAID = {
    "sheet": ("NAME", "The one sheet to read from a workbook."),
    "time_zone": ("ZONE", "That of a chat's times, such as Europe/Rome."),
    "country": ("CODE", "That of a chat's phone numbers with no prefix, such as IT."),
    "speech_model": ("MODEL", "The Whisper model for audio, or none. Default: openai/whisper-small."),
    "speech_language": ("CODE", "The language spoken, such as it. Detected by default."),
    "ocr": ("LANGUAGES", "Tesseract's languages for scans, or none. Default: ita+eng."),
}


def with_options(command: Command, options: Sequence[Callable[[Command], Command]]) -> Command:
    """The help lists them in this order."""
    return functools.reduce(lambda function, option: option(function), reversed(options), command)


def column_options(command: Command) -> Command:
    """The options that say where a table keeps what, and what else files leave unsaid, passed on as one `columns`."""

    @functools.wraps(command)
    def gathered(date_order: Any, **options: Any) -> None:
        named = {name: options.pop(f"{name}_column") for name in _COLUMNS}
        named |= {name: options.pop(name) for name in _UNSAID}
        command(columns=verbale.Columns(**named, date_order=date_order), **options)

    options = [click.option(f"--{name}-column", metavar="NAME", help=f"A table's {name} column.") for name in _COLUMNS]
    options += [
        click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read dates such as 01/02/2024."),
        *(
            click.option(f"--{name.replace('_', '-')}", metavar=meta, help=text)
            for name, (meta, text) in _UNSAID.items()
        ),
    ]
    return with_options(gathered, options)


def output_options(command: Command) -> Command:
    formats = "A .jsonl, .json, .csv, .tsv, .xlsx or .html file; - is standard output."
    command = click.option("--delimiter", default=",", help="For .csv; Italian Excel expects ;")(command)
    return click.option("-o", "--output", default="-", metavar="FILE", help=formats)(command)


def format_options(command: Command) -> Command:
    """`format` and `offsets`, for writing what another annotation tool reads."""
    formats = click.Choice(["gatenlp", "doccano", "doccano-relations", "conll"])
    counts = "Count code points (p) or UTF-16 units (j). Default: p for gatenlp, j for doccano."
    command = click.option("--offsets", type=click.Choice(["p", "j"]), help=counts)(command)
    return click.option("--format", type=formats, help="Write the format of another tool.")(command)


def period_options(command: Command) -> Command:
    command = click.option("--until", metavar="TIME", help="The last year, month, day or time to include.")(command)
    return click.option("--since", metavar="TIME", help="Such as 2024-03 or 2024-03-02T21:35.")(command)


def message_options(command: Command) -> Command:
    about = "Only messages from this name, phone number or entity."
    return click.option("--sender", metavar="WHO", help=about)(period_options(command))


ray_option = click.option("--ray", metavar="ADDRESS", help="Do the work on this Ray cluster, such as `auto`.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
message_option = click.option("-m", "--message", default="", help="Why, for the project's history.")


def pairs(options: Iterable[str], flag: str) -> list[tuple[str, str]]:
    split = [option.partition("=") for option in options]
    if wrong := [name for name, sign, _ in split if not sign]:
        raise InputError(f"{flag} takes a name, `=` and a value, not {wrong[0]!r}.")
    return [(name.strip(), value.strip()) for name, _, value in split]


def echo_json(value: Any, **more: Any) -> None:
    """On one line. `more` adds fields to a record."""
    import msgspec

    click.echo(msgspec.json.encode(msgspec.structs.asdict(value) | more if more else value))


def echo_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    from verbale.writers import format_rows

    click.echo(format_rows(columns, rows))


def counted(count: int, one: str = "document", many: str | None = None) -> str:
    return f"1 {one}" if count == 1 else f"{count:,} {many or one + 's'}"


def check_distinct(inputs: Iterable[str], output: str) -> None:
    if Path(output).exists() and any(Path(given).exists() and Path(given).samefile(output) for given in inputs):
        raise InputError(f"{output} is also an input. Give the output another name, so that nothing is lost.")


def finish(summary: "verbale.Summary", output: str) -> None:
    failures = f", of which {summary.failed:,} failed" if summary.failed else ""
    log.info("Wrote %s%s%s.", counted(summary.documents), "" if output == "-" else f" to {output}", failures)
    sys.exit(1 if summary.failed else 0)
