"""Review from the command line: the queue, its plan and figures, and learning from it."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

import click

import verbale
from verbale.cli.figures import echo_tables, rounded
from verbale.cli.group import log, main
from verbale.cli.options import (
    column_options,
    counted,
    echo_json,
    echo_table,
    format_options,
    json_option,
    message_option,
)
from verbale.core.text import printable
from verbale.training.options import DEFAULT_ENCODER, DEFAULT_MINUTES

if TYPE_CHECKING:
    from verbale.store.reviewing.records import Rate, Waiting

_SHARE = click.FloatRange(0, 1)
_STANDINGS = {"second": "for a second reviewer", "adjudication": "for adjudication"}


@main.command()
@click.argument("project")
@click.option("--limit", "count", default=10, help="How many to hold, with those that you hold already.")
@click.option("--adjudicate", is_flag=True, help="Take those on which two reviewers differ.")
@click.option("--collection", metavar="NAME", help="Only from this collection.")
@click.option("-o", "--output", metavar="FILE", help="Write them to a file, to correct and hand back with `review`.")
@format_options
@json_option
def queue(
    project: str,
    count: int,
    adjudicate: bool,
    collection: str | None,
    output: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Take the next documents to review, the most doubtful first. VERBALE_AUTHOR says who you are.

    Example: verbale queue cases --limit 20 -o batch.xlsx
    """
    task: Any = "adjudication" if adjudicate else "review"
    batch = verbale.queue(project, count, task=task, collection=collection, output=output, **options)
    if as_json:
        echo_json(batch)
    elif batch.items and not output:
        rows = [
            (i.collection, i.document.id, "blind" if i.blind else i.uncertainty, i.document.text[:60])
            for i in batch.items
        ]
        echo_table(["collection", "id", "uncertainty", "beginning"], rows)
    log.info("You hold %s. %s", counted(len(batch.items)), _waiting(batch.waiting))


@main.command()
@click.argument("project")
@click.argument("corrected", nargs=-1, metavar="[FILE...]")
@click.option("--accept", multiple=True, metavar="ID", help="Its labels are right. May be repeated.")
@click.option("--not-relevant", multiple=True, metavar="ID", help="Set it aside. May be repeated.")
@click.option("--skip", multiple=True, metavar="ID", help="Leave it to others. May be repeated.")
@click.option("--collection", default="main", metavar="NAME")
@message_option
@column_options
def review(project: str, corrected: tuple[str, ...], **options: Any) -> None:
    """Hand back reviewed documents: files with all their labels, or ids.

    Example: verbale review cases batch.xlsx
    """
    from verbale.store.records import Failure

    results = verbale.review(project, corrected, **options)
    for failure in (each for each in results if isinstance(each, Failure)):
        log.warning("Failed: %s", printable(failure.cause))
    counts = Counter("failed" if isinstance(each, Failure) else each.standing for each in results)
    log.info("%s.", ", ".join(f"{count:,} {_STANDINGS.get(name, name)}" for name, count in counts.items()) or "None")
    sys.exit(1 if counts["failed"] else 0)


@main.command("review-plan")
@click.argument("project")
@click.option("--order", type=click.Choice(["uncertain", "random"]), help="Which documents come first.")
@click.option("--blind", type=_SHARE, help="The share that comes with no suggestions.")
@click.option("--double", type=_SHARE, help="The share that goes to two reviewers.")
@click.option("--audit", type=_SHARE, help="The share drawn at random, to measure the model.")
@message_option
@json_option
def review_plan(project: str, as_json: bool, **options: Any) -> None:
    """Show or change how documents are handed out for review.

    Example: verbale review-plan cases --blind 0.1 --double 0.1
    """
    plan = verbale.review_plan(project, **{name: value for name, value in options.items() if value is not None})
    if as_json:
        echo_json(plan)
    else:
        echo_table(["order", "blind", "double", "audit"], [(plan.order, plan.blind, plan.double, plan.audit)])


@main.command()
@click.argument("project")
@json_option
def quality(project: str, as_json: bool) -> None:
    """Show what review has found: pace, acceptance by field, and the model's error rate."""
    found = verbale.quality(project)
    if as_json:
        echo_json(found)
        return
    click.echo(f"Reviewed: {found.reviewed:,}. {_waiting(found.waiting)}")
    works = {"prefilled": found.prefilled, "blind": found.blind} | {f"by {n}": w for n, w in found.reviewers.items()}
    paces = [
        (n, w.reviews, w.unchanged, rounded(w.seconds), rounded(w.overall.rate)) for n, w in works.items() if w.reviews
    ]
    fields = [(n, f.suggested, f.kept, rounded(f.rate), f.added) for n, f in found.prefilled.fields.items()]
    audits = [(each.model, each.sample, _rate(each.documents), _rate(each.values)) for each in found.audits]
    echo_tables(
        (["Reviews", "Count", "Unchanged", "Median seconds", "Values kept %"], paces),
        (["Field", "Suggested", "Kept", "Kept %", "Added"], fields),
        (["Model", "Audited", "Documents with errors", "Values wrong or missing"], audits),
    )


@main.command()
@click.argument("project")
@click.option("--examples", multiple=True, metavar="FILE", help="More examples to train on. May be repeated.")
@click.option("--preset", type=click.Choice(["accurate", "fast"]), default="accurate")
@click.option("--encoder", default=DEFAULT_ENCODER, help="A Hugging Face name, or a folder.")
@click.option("--layers", type=int, help="How many of the encoder's layers to keep.  [default: 9 of 12]")
@click.option("--minutes", type=float, default=DEFAULT_MINUTES, help="The most time to train for.")
@click.option("--epochs", type=float, help="Passes over the examples.  [default: by their size]")
@click.option("--seed", default=0)
@click.option("--allow-remote", is_flag=True, help="Let the project's LLM be tested though it is on another machine.")
@json_option
def learn(project: str, as_json: bool, **options: Any) -> None:
    """Train on a project's corrections, and keep the new model if it is the better one.

    Example: verbale learn cases && verbale run cases
    """
    lesson = verbale.learn(project, **options)
    if as_json:
        echo_json(lesson)
    else:
        rows = [*lesson.fields.items(), ("all", lesson.overall)]
        echo_table(
            ["F1", "Before", "After", "Values"], [(n, rounded(c.before), rounded(c.after), c.values) for n, c in rows]
        )
    gain = " The gain lies between {:.1f} and {:.1f} (95%).".format(*lesson.gain) if lesson.gain else ""
    verdict = "The new model is kept; `verbale run` applies it" if lesson.kept else "The present model stays"
    log.info("Trained on %s, tested on %d others.%s %s.", counted(lesson.trained), lesson.held_out, gain, verdict)


def _waiting(waiting: "Waiting") -> str:
    counts = waiting.review, waiting.second, waiting.adjudication
    return "Waiting: {:,} for review, {:,} for a second reviewer, {:,} for adjudication.".format(*counts)


def _rate(rate: "Rate | None") -> str | None:
    return f"{rate.rate:.1f}% ({rate.low:.1f} to {rate.high:.1f})" if rate else None
