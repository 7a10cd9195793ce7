"""`verbale chats`, `messages`, `graph` and `evidence`."""

from collections.abc import Sequence
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import Command, counted, echo_json, echo_table, json_option, message_options, period_options
from verbale.core.text import printable

_KINDS = click.Choice(["wrote to", "wrote in", "member of", "mentioned", "mentioned in", "appears with"])


def _page_options(command: Command) -> Command:
    return click.option("--limit", default=50)(click.option("--offset", default=0)(json_option(command)))


def _scope_options(command: Command) -> Command:
    command = click.option("--knowledge-base", default="main", metavar="NAME")(period_options(command))
    command = click.option("--type", metavar="TYPE", help="Only entities of this type, such as PER.")(command)
    return click.option("--kind", "kinds", multiple=True, type=_KINDS, help="Only such edges. May be repeated.")(
        command
    )


@main.command()
@click.argument("project")
@click.option("--participant", metavar="WHO", help="Only the chats of this name, phone number or entity.")
@click.option("--collection", metavar="NAME", help="List only this one.")
@_page_options
def chats(project: str, as_json: bool, **options: Any) -> None:
    """List a project's chats.

    Example: verbale chats cases --participant "+39 333 1234567"
    """
    page = verbale.chats(project, **options)
    if as_json:
        return echo_json(page)
    rows = [
        [
            chat.id,
            chat.title,
            chat.messages,
            _day(chat.first),
            _day(chat.last),
            ", ".join(p.name for p in chat.participants),
        ]
        for chat in page.items
    ]
    echo_table(["id", "title", "messages", "first", "last", "participants"], rows)
    _tell_rest(page, "chat")


@main.command()
@click.argument("project")
@click.argument("chat")
@message_options
@click.option("--around", metavar="ID", help="Centre the page on this message.")
@click.option("--collection", default="main", metavar="NAME")
@_page_options
def messages(project: str, chat: str, as_json: bool, **options: Any) -> None:
    """Show a chat, in the order of time.

    Example: verbale messages cases whatsapp-141fc1174cb2 --since 2024-06-12
    """
    page = verbale.messages(project, chat, **options)
    if as_json:
        return echo_json(page)
    for message in page.items:
        meta = message.document.meta
        time = printable(str(meta.get("time") or meta.get("date") or meta.get("time_text", ""))).replace("T", " ")[:19]
        sender = click.style(f"{printable(str(meta['sender']))}: ", bold=True) if "sender" in meta else ""
        click.echo(f"{time}  {sender}" + "\n    ".join(map(printable, message.document.text.splitlines())))
        for file in message.attachments:
            origin = (
                "machine transcript" if "transcriber" in file.meta else "OCR" if "ocr" in file.meta else "attachment"
            )
            click.echo(f"    [{origin}] {printable(file.text[:2_000])}{'…' if len(file.text) > 2_000 else ''}")
    _tell_rest(page, "message")


@main.command()
@click.argument("project")
@click.argument("nodes", nargs=-1, metavar="[NODE [OTHER]]")
@click.option("--steps", type=int, help="How far to go. Default: 1 for neighbours, 4 for paths.")
@click.option("--limit", type=int, help="The most edges, or paths.")
@_scope_options
@click.option("-o", "--output", metavar="FILE", help="A .graphml file.")
@json_option
def graph(project: str, nodes: tuple[str, ...], output: str | None, as_json: bool, **options: Any) -> None:
    """Who wrote to whom and who is mentioned where: all of it, a node's neighbours, or the paths between two.

    Example: verbale graph cases "Mario Rossi" "+39 333 1234567" --since 2024
    """
    network = verbale.graph(project, *nodes, output=output, **options)
    names = {node.uri: f"{node.name} [{node.id}]" for node in network.nodes}
    if output:
        log.info("Wrote %s and %s.", counted(len(network.nodes), "node"), counted(len(network.edges), "edge"))
    elif as_json:
        echo_json(network)
    elif network.edges:
        for path in network.paths:
            click.echo(printable(" — ".join(names[uri] for uri in path)))
        rows = [[names[e.source], e.kind, names[e.target], e.count, _day(e.first), _day(e.last)] for e in network.edges]
        echo_table(["source", "kind", "target", "count", "first", "last"], rows)
    else:
        click.echo("No path within so many steps." if len(nodes) == 2 else "No edges.")
    if network.truncated:
        log.warning("That is not all of it. Raise --limit, or narrow it with --kind, --since or --until.")


@main.command()
@click.argument("project")
@click.argument("source")
@click.argument("target")
@_scope_options
@_page_options
def evidence(project: str, source: str, target: str, as_json: bool, **options: Any) -> None:
    """List the messages and mentions behind the graph's edges from one node to another.

    Example: verbale evidence cases "Mario Rossi" "Anna Neri" --kind "wrote to"
    """
    page = verbale.evidence(project, source, target, **options)
    if as_json:
        return echo_json(page)
    rows: Sequence[Any] = [[each.time, each.kind, each.text, each.document] for each in page.items]
    echo_table(["time", "kind", "text", "document"], rows)
    _tell_rest(page, "tie")


def _day(time: str | None) -> str | None:
    return time and time[:10]


def _tell_rest(page: Any, noun: str) -> None:
    if (end := page.offset + len(page.items)) < page.total:
        log.info("%s in all; --offset %d gives the next.", counted(page.total, noun), end)
