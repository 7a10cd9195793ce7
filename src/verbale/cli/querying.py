"""`verbale search` and `verbale sql`."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import counted, echo_json, echo_table, json_option, message_options, pairs
from verbale.core.errors import InputError
from verbale.core.text import printable


# A query may begin with -word, even -hotel.
@main.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("project")
@click.argument("words", nargs=-1, metavar="QUERY")
@click.option("--queries", type=click.Path(exists=True, dir_okay=False), help="Answer each line of a file, as JSON.")
@click.option("--mode", type=click.Choice(["hybrid", "keyword", "semantic"]), default="hybrid")
@click.option("--like", metavar="ID", help="Find documents like this one, in place of a query.")
@click.option("--collection", metavar="NAME", help="Search only this one.")
@click.option("--where", multiple=True, metavar="FACET=VALUE", help="Such as date=2023..2024. May be repeated.")
@message_options
@click.option("--chat", metavar="ID", help="Only messages of this chat.")
@click.option("--chats", is_flag=True, help="Find whole chats, not single messages.")
@click.option("--facets", is_flag=True, help="Count the hits by each facet.")
@click.option("--limit", default=10)
@click.option("--offset", default=0)
@json_option
def search(
    project: str, words: tuple[str, ...], queries: str | None, where: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Find documents by their words and their meaning.

    Example: verbale search cases 'bici "via Roma" -moto' --where date=2024
    """
    if unknown := [word for word in words if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    if queries and words:
        raise InputError("Give a query or --queries, not both.")
    options["where"] = {}
    for field, value in pairs(where, "--where"):
        options["where"].setdefault(field, []).append(value)
    with verbale.Project(project) as opened:
        results = None
        for query in _lines(Path(queries)) if queries else [" ".join(words)]:
            if queries and not query.strip():
                click.echo("[]")
                continue
            results = verbale.search(opened, query, **options)
            if as_json or queries:
                echo_json(results if options["facets"] else results.hits)
            else:
                _show(results)
    if results and results.unembedded:
        log.info("%s searched by words only; `verbale run` adds meaning.", counted(results.unembedded))


def _lines(path: Path) -> list[str]:
    from verbale.readers.decoding import decode

    return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _show(results: "verbale.Results") -> None:
    for hit in results.hits:
        place = hit.id if hit.collection == "main" else f"{hit.collection}: {hit.id}"
        about = [hit.time or hit.date, hit.title, hit.sender, hit.snippet.page and f"page {hit.snippet.page}"]
        about += [] if hit.snippet.time is None else [f"at {hit.snippet.time:.0f} s"]
        click.echo(click.style(printable(place), bold=True) + "".join(f"  {printable(str(a))}" for a in about if a))
        text, start = hit.snippet.text, hit.snippet.start
        cuts = [0, *(at - start for span in hit.highlights for at in (span.start, span.end)), len(text)]
        pieces = [printable(f"|{text[a:b]}|")[1:-1] for a, b in pairwise(cuts)]
        marked = [click.style(piece, fg="yellow", bold=True) if at % 2 else piece for at, piece in enumerate(pieces)]
        click.echo(f"  {'…' if start else ''}{''.join(marked).strip()}\n")
    click.echo(f"{counted(results.total)} found.")
    for field, values in results.facets.items():
        shown = [value.label if value.label == value.value else f"{value.label} [{value.value}]" for value in values]
        click.echo(
            printable(
                f"{field}: " + ", ".join(f"{label} ({v.count:,})" for label, v in zip(shown, values, strict=True))
            )
        )


@main.command()
@click.argument("project")
@click.argument("query", required=False)
@click.option("-o", "--output", metavar="FILE", help="A .csv, .tsv, .xlsx, .parquet, .json or .jsonl file; - is CSV.")
@click.option("--delimiter", default=",", help="For .csv; Italian Excel expects ;")
@click.option("--seconds", default=30.0, help="The most time to take.")
@click.option("--max-rows", default=1_000_000, help="A larger result is an error.")
@json_option
def sql(project: str, query: str | None, output: str | None, as_json: bool, **options: Any) -> None:
    """Count and list with read-only SQL. With no query, list the views.

    Example: verbale sql cases "SELECT type, count(*) FROM events GROUP BY type"
    """
    if query is None:
        for view in verbale.views(project):
            click.echo(f"{click.style(view.name, bold=True)}: {printable(view.description)}")
            click.echo("".join(f"  {name:<16} {printable(about)}\n" for name, about in view.columns.items()))
        return
    result = verbale.sql(project, query, output, **options)
    if output:
        log.info("Wrote %s.", counted(len(result.rows), "row"))
    elif as_json:
        echo_json(result)
    else:
        echo_table(result.columns, result.rows)
