"""Labelled reports as questions with their answers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from verbale.arguments.questions import Question, questions_of, require_roles
from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Span
from verbale.core.schema import EventType, Role, Schema
from verbale.grounding import ground_typed

Answers = dict[str, list[Span]]
"""By role, the first span of each filler."""
Pair = tuple[Question, str, bool]
"""A report's event, a source, and whether it tells of that event."""


class Example(NamedTuple):
    """`source` is None where the report has no labelled one."""

    question: Question
    in_report: Answers
    source: str | None
    in_source: Answers


def examples_of(reports: Iterable[Document], schema: Schema | None) -> list[Example]:
    """One for each labelled event. A role that some event of a type lists is empty in those that do not."""
    labelled = [r for r in reports if any(e.roles for e in r.events or []) or r.annotation is not None]
    listed: dict[str, EventType] = {}
    for event in (event for report in labelled for event in report.events or []):
        listed.setdefault(event.type, EventType({})).roles.update(dict.fromkeys(event.roles, Role()))
    examples: list[Example] = []
    for report in labelled:
        with _naming(report):
            examples += _examples(report, questions_of(report, schema, {} if schema else listed))
    return examples


def pairs_of(reports: Iterable[Document], schema: Schema | None) -> list[Pair]:
    """The reports that are marked `same_event` or not, each by its first event."""
    pairs = []
    for report in reports:
        if report.source and report.same_event is not None:
            with _naming(report):
                pairs.append((questions_of(report, schema)[0], report.source.text, report.same_event))
    return pairs


@contextmanager
def _naming(report: Document) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"The example {report.id} cannot be used: {error}") from None


def _examples(report: Document, questions: list[Question]) -> Iterator[Example]:
    source = report.source
    for index, question in enumerate(map(require_roles, questions)):
        in_report = _answers(question, _events(report, question)[index])
        if not source or not source.labelled or report.same_event is False:
            yield Example(question, in_report, None, {})
            continue
        theirs = _events(source, question)
        if theirs and [event.type for event in theirs] != [other.event.type for other in questions]:
            raise InputError("its source must list events of the same types as the report, in the same order.")
        yield Example(question, in_report, source.text, _answers(question, theirs[index] if theirs else Event("")))


def _events(document: Document, question: Question) -> list[Event]:
    if document.annotation is None or document.events:
        return document.events or []
    schema = Schema(question.event.type, events={question.event.type: question.kind})
    strings = {name: items for name, items in document.annotation.items() if name != "trigger"}
    return ground_typed(replace(document, annotation=strings), schema).events or [Event(question.event.type)]


def _answers(question: Question, event: Event) -> Answers:
    if unknown := [role for role, fillers in event.roles.items() if fillers and role not in question.kind.roles]:
        raise InputError(f"`{unknown[0]}` is no role of {event.type}, which has: {', '.join(question.kind.roles)}.")
    return {role: [filler[0] for filler in event.roles.get(role, []) if filler] for role in question.kind.roles}
