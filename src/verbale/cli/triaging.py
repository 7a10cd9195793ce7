"""Setting irrelevant documents aside, and linking copies."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import (
    Command,
    check_distinct,
    column_options,
    echo_json,
    echo_table,
    finish,
    json_option,
    message_option,
    output_options,
    with_options,
)

_RULE_OPTIONS = (
    click.option("--require", multiple=True, metavar="KEYWORD", help="Keep only what has one. May be repeated."),
    click.option("--exclude", multiple=True, metavar="KEYWORD", help="Set aside what has it. May be repeated."),
    click.option("--examples", multiple=True, metavar="FILE", help="Relevant and irrelevant documents to learn from."),
    click.option("--label", metavar="FIELD", help="The examples' field that says which they are."),
    click.option("--relevant", multiple=True, metavar="VALUE", help="Its value for relevant ones, unless that is yes."),
    click.option("--recall", type=float, help="The share of relevant documents to keep.  [default: 0.95]"),
)


def _rule_options(command: Command) -> Command:
    return with_options(command, _RULE_OPTIONS)


@main.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@_rule_options
@click.option("--embedder", metavar="NAME", help="A sentence encoder's Hugging Face name or folder, or `none`.")
@output_options
@column_options
def triage(inputs: tuple[str, ...], output: str, delimiter: str, embedder: str | None, **options: Any) -> None:
    """Mark the irrelevant documents and the copies. All are written.

    Example: verbale triage news/ --require furto --examples sorted.xlsx -o triaged.jsonl
    """
    check_distinct([*inputs, *options["examples"]], output)
    marks = Counter[str]()

    def counted() -> Iterator[verbale.Document]:
        for document in documents:
            marks.update(document.meta.keys())
            yield document

    options |= {"embedder": embedder} if embedder else {}
    documents = verbale.triage(inputs, skip=[output], **options)
    summary = verbale.write(counted(), output, delimiter=delimiter)
    log.info("Set aside: %s. Copies: %s.", f"{marks['set_aside']:,}", f"{marks['copy_of']:,}")
    finish(summary, output)


@main.command()
@click.argument("project")
@_rule_options
@click.option("--reset", is_flag=True, help="Drop the rules that are not given now.")
@click.option("--keep", multiple=True, metavar="ID", help="This document is relevant.")
@click.option("--set-aside", multiple=True, metavar="ID", help="This one is not.")
@click.option("--not-copy", multiple=True, metavar="ID", help="This one is no copy.")
@click.option("--collection", default="main")
@click.option("--copies", is_flag=True, help="List the copies, and not what was set aside.")
@click.option("--limit", default=20)
@click.option("--offset", default=0)
@message_option
@json_option
@column_options
def sift(project: str, copies: bool, limit: int, offset: int, as_json: bool, **options: Any) -> None:
    """Show what a project's runs have set aside and why, change the rules for it, or overrule them.

    Example: verbale sift cases --require furto --recall 0.95
    """
    with verbale.Project(project) as opened:
        overview = verbale.sift(opened, **{name: value for name, value in options.items() if value != ()})
        listed = opened.triage.list("copies" if copies else "set_aside", offset=offset, limit=limit).items
        pending = opened.status.get().stages["triage"].pending
    if as_json:
        echo_json(overview, documents=listed)
        return
    rules, estimate = overview.rules, overview.estimate
    facts = {
        "required": ", ".join(rules.require),
        "excluded": ", ".join(rules.exclude),
        "recall": rules.recall,
        "precision": estimate and estimate.precision,
        "examples": f"{overview.relevant:,} relevant, {overview.irrelevant:,} irrelevant",
        "set aside": f"{overview.set_aside:,}",
        "copies": f"{overview.copies:,}",
        "waiting for `verbale run`": pending and f"{pending:,}",
    }
    echo_table(["triage", ""], [[name, str(value)] for name, value in facts.items() if value])
    if listed:
        click.echo()
        rows = [[each.id, each.title or each.beginning, each.copy_of if copies else each.reason] for each in listed]
        echo_table(["document", "title", "copy of" if copies else "reason"], rows)
