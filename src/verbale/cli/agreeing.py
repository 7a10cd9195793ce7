"""`verbale agreement`."""

from typing import TYPE_CHECKING, Any

import click

import verbale
from verbale.cli.figures import echo_tables, rounded
from verbale.cli.group import log, main
from verbale.cli.options import SCHEMA_HELP, column_options, echo_json, json_option
from verbale.core.text import printable

if TYPE_CHECKING:
    from verbale.scoring.agreement_results import PairAgreement

_VALUES = ["Values", "Exact", "Normalised", "Token F1", "Embedding", "In A", "In B"]
_SPANS = ["Spans", "F1", "Joint", "B given A", "A given B", "Coverage A", "Coverage B", "Kappa", "In A", "In B"]


@main.command()
@click.argument("annotators", nargs=-1, required=True, metavar="A B [C...] | PROJECT")
@click.option("--set", "sets", multiple=True, metavar="NAME", help="A project's annotation set. Give two or more.")
@click.option("--between", type=click.Choice(["people", "blind", "prefilled"]), help="Whom, in a project's queue.")
@click.option("--collection", metavar="NAME", help="With --set, only this collection.")
@click.option("--schema", help=f"{SCHEMA_HELP} Inferred from the labels if left out.")
@click.option("--embedder", metavar="MODEL", help="The sentence encoder that matches by meaning, or none.")
@json_option
@column_options
def agreement(annotators: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Measure how far people agree with each other, or with a model.

    Example: verbale agreement anna.jsonl marco.xlsx events.jsonl
    """
    found = verbale.agreement(*annotators, **options)
    for warning in found.warnings:
        log.warning("%s", printable(warning))
    if as_json:
        echo_json(found)
        return
    for number, pair in enumerate(found.pairs):
        click.echo("\n" * bool(number) + "A: {}\nB: {}".format(*map(printable, pair.annotators)))
        click.echo(f"Documents: {pair.documents:,}")
        _echo_pair(pair)
    alphas = [(name, rounded(each.alpha, 3), each.documents) for name, each in found.categories.items()]
    echo_tables((["Categories", "Krippendorff's alpha", "Documents"], alphas))


def _echo_pair(pair: "PairAgreement") -> None:
    values = [
        (label, *map(rounded, (own.exact, own.normalised, own.token_f1, own.embedding)), *own.counts)
        for label, own in [*pair.values_by_label.items(), ("all", pair.values)]
        if own
    ]
    spans = [
        (label, *map(rounded, (own.f1, own.joint, *own.conditional, *own.coverage)), rounded(own.kappa, 3), *own.counts)
        for label, own in [*pair.spans_by_label.items(), ("all", pair.spans)]
        if own
    ]
    echo_tables((_VALUES, values), (_SPANS, spans))
