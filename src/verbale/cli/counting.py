"""`verbale count`, `counted` and `fields`."""

from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import Command, echo_json, echo_table, json_option, pairs, period_options

_UNITS = click.Choice(["documents", "mentions", "events", "incidents"])


def _filter_options(command: Command) -> Command:
    about = "Such as modality=happened; nothing after = stands for unknown. May be repeated."
    where = click.option("--where", multiple=True, metavar="FIELD=VALUE", callback=_gathered, help=about)
    return click.argument("project")(click.argument("of", type=_UNITS)(where(period_options(command))))


def _gathered(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    where: dict[str, list[str | None]] = {}
    for field, value in pairs(given, "--where"):
        where.setdefault(field, []).append(value or None)
    return where


@main.command()
@_filter_options
@click.option("--by", metavar="FIELD", help="Count each value of it. A date may have a step, as in date:month.")
@click.option("--split", metavar="FIELD", help="Divide each count by a second field.")
@click.option("--sum", metavar="FIELD", help="Add up an integer or a sum of money.")
@click.option("--currency", metavar="CODE", help="The one to add up. Default: the commonest.")
@click.option("--locate", is_flag=True, help="Look the values up as names of places.")
@click.option("--limit", default=1_000, help="The most values.")
@click.option("-o", "--output", metavar="FILE", help="A .csv, .tsv, .xlsx, .parquet, .json or .jsonl file; - is CSV.")
@click.option("--delimiter", default=",", help="For .csv; Italian Excel expects ;")
@json_option
def count(project: str, of: Any, output: str | None, as_json: bool, **options: Any) -> None:
    """Count documents, mentions, events or incidents, by any field.

    Example: verbale count cases events --by date:month --where modality=happened
    """
    from verbale.api.counting import table_of

    tally = verbale.count(project, of, output, **options)
    if as_json and not output:
        echo_json(tally)
    elif not output:
        table = table_of(tally, of, options["sum"])
        echo_table(table.columns, [["(unknown)" if cell is None else cell for cell in row] for row in table.rows])
    if tally.omitted:
        log.warning("%s more values were left out. Raise --limit.", f"{tally.omitted:,}")
    if others := [currency for currency in tally.currencies if currency != tally.currency]:
        log.warning("Sums in %s were not added up. See --currency.", ", ".join(others))


@main.command()
@_filter_options
@click.option("--limit", default=50)
@click.option("--offset", default=0)
@json_option
def counted(project: str, of: Any, as_json: bool, **options: Any) -> None:
    """List the records behind a count.

    Example: verbale counted cases events --where date=2024-03 --where role.OBJ=bici
    """
    page = verbale.counted(project, of, **options)
    if as_json:
        return echo_json(page)
    rows = [[each.date, each.document or each.id, each.type, each.title] for each in page.items]
    echo_table(["date", "incident" if of == "incidents" else "document", "type", "title"], rows)
    log.info("%s in all.", f"{page.total:,}")


@main.command()
@click.argument("project")
@click.argument("of", type=_UNITS)
def fields(project: str, of: Any) -> None:
    """List the fields to count and filter by."""
    rows = [[field.name, field.kind, field.definition] for field in verbale.fields(project, of)]
    echo_table(["field", "kind", "definition"], rows)
