"""`verbale facts` and `verbale ask`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.llm import llm_options
from verbale.cli.options import counted, echo_json, echo_table, json_option, message_option, pairs
from verbale.core.errors import InputError
from verbale.core.text import printable

_SHOWN = 10  # pieces of evidence, and rows


@main.command()
@click.argument("project")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--language", "languages", multiple=True, default=("en", "it"), help="For labels in N-Triples.")
@click.option("--remove", multiple=True, type=int, metavar="NUMBER", help="Erase the facts of this file.")
@message_option
@json_option
def facts(project: str, files: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Import triples, for `ask` to answer from. With no file, list those that were imported.

    Example: verbale facts cases companies.csv
    """
    result = verbale.facts(project, *files, **options)
    if as_json:
        echo_json(result)
    elif files:
        skipped = f" Left out {counted(result.skipped, 'line')}." if result.skipped else ""
        log.info("Added %s; %s already known.%s", counted(result.added, "fact"), f"{result.known:,}", skipped)
    else:
        rows = [
            [each.id, each.name, each.size, each.author, each.time, "" if each.active else "yes"]
            for each in result.files
        ]
        echo_table(["number", "file", "facts", "author", "time", "undone"], rows)
    sys.exit(1 if result.skipped else 0)


@main.command()
@click.argument("project")
@click.argument("words", nargs=-1, metavar="[QUESTION]")
@click.option("--questions", type=click.Path(exists=True, dir_okay=False), help="Answer each line of a file, as JSON.")
@click.option(
    "--learn", multiple=True, metavar="FILE", help="Learn from questions with their answers. May be repeated."
)
@click.option("--forget", is_flag=True, help="Erase what was learned.")
@click.option("--document", metavar="ID", help="Ask about this document only.")
@click.option("--search", metavar="QUERY", help="Ask about the results of this search only.")
@click.option("--where", multiple=True, metavar="FACET=VALUE", help="Such as date=2023..2024. May be repeated.")
@click.option("--collection", metavar="NAME", help="Ask about this one only.")
@click.option("--mode", type=click.Choice(["auto", "no-llm", "llm", "unconstrained"]), default="auto")
@llm_options
@click.option("--drop-llm", is_flag=True, help="Stop using the model that the project keeps.")
@json_option
def ask(
    project: str,
    words: tuple[str, ...],
    questions: str | None,
    learn: tuple[str, ...],
    forget: bool,
    drop_llm: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Answer with evidence, or say "I don't know". With no question, start a conversation.

    Example: verbale ask cases "How many thefts were there in Carpi in 2020?"
    """
    if (questions and words) or (drop_llm and options["llm"]):
        raise InputError(
            f"Give {'a question or --questions' if questions and words else '--llm or --drop-llm'}, not both."
        )
    filters: dict[str, list[str]] = {}
    for field, value in pairs(options["where"], "--where"):
        filters.setdefault(field, []).append(value)
    options |= {"where": filters, "allow_remote": click.get_current_context().params["allow_remote"]}
    options["llm"] = False if drop_llm else options["llm"]
    with verbale.Project(project) as opened:
        if forget:
            verbale.forget_questions(opened)
        if learn:
            _report(verbale.learn_questions(opened, *learn))
        if words:
            answers = iter([verbale.ask(opened, " ".join(words), **options)])
        elif questions or learn or forget or options["llm"] is not None:
            from verbale.readers.questions import questions_in

            answers = verbale.ask_each(opened, questions_in(Path(questions)) if questions else [], **options)
        else:
            answers = _conversation(opened, options)
        for answer in answers:
            (echo_json if as_json or questions else _show)(answer)


def _conversation(project: "verbale.Project", options: dict[str, Any]) -> Iterator["verbale.Answer"]:
    history: list[verbale.Turn] = []

    def lines() -> Iterator[str]:
        while True:
            click.echo("? " if sys.stdin.isatty() else "", nl=False, err=True)
            if not (line := sys.stdin.readline().strip()):
                return
            yield line

    for answer in verbale.ask_each(project, lines(), history=history, **options):
        history.append(verbale.Turn(answer.rewritten or answer.question, answer.answers))
        yield answer


def _report(learned: "verbale.LearnedQuestions") -> None:
    understood = f"{learned.understood:,} of {counted(learned.pairs, 'pair')}"
    log.info("Learned %s to put a question, from %s.", counted(learned.lessons, "way"), understood)
    for question in learned.missed[:3]:
        log.info("No path of facts leads to the answers of: %s", printable(question))


def _show(answer: "verbale.Answer") -> None:
    if answer.rewritten:
        click.echo(f"({printable(answer.rewritten)})")
    for line in answer.answers or ["I don't know."]:
        click.secho(printable(line), bold=True)
    if answer.reason:
        click.echo(printable(answer.reason))
    if answer.query:
        click.echo("\n" + "\n".join(f"  {printable(line)}" for line in answer.query.splitlines()))
    if len(answer.rows) > 1:
        click.echo()
        echo_table(answer.columns, answer.rows[:_SHOWN])
    click.echo()
    for evidence in answer.evidence[:_SHOWN]:
        click.echo(_cited(evidence))
    if len(answer.evidence) > _SHOWN:
        click.echo(f"… and {len(answer.evidence) - _SHOWN:,} more, which --json gives.")


def _cited(evidence: "verbale.Evidence") -> str:
    text, passage = printable(evidence.text), evidence.passage
    if passage and evidence.start is not None and evidence.end is not None:
        before, after = passage.text[: evidence.start - passage.start], passage.text[evidence.end - passage.start :]
        text = f"{printable(before)} {click.style(f'«{text}»', fg='yellow', bold=True)} {printable(after)}".strip()
    place = [
        evidence.file or evidence.document,
        evidence.line and f"line {evidence.line}",
        evidence.page and f"page {evidence.page}",
    ]
    place += [evidence.end and f"{evidence.start}-{evidence.end}"]
    return f"{text}  [{printable(', '.join(map(str, filter(None, place))))}]" if any(place) else text
