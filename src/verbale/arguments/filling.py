"""A report with its events' roles filled, in it and in its source, by whatever means."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from verbale.arguments.questions import Question, questions_of, require_roles
from verbale.arguments.summary import summary_of
from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Reject, Span
from verbale.core.schema import EventType, Schema
from verbale.models.llm import NoAnswer

Side = Literal["report", "source", "both"]
NO_SOURCE = "it has no source. Put the text in its `source`, or name it in `source_id` and give --sources."


class Filled(NamedTuple):
    """Each role's fillers, of one span each. `summary` is an LLM's, and `unread` what its reply stops short of."""

    roles: dict[str, list[Span]]
    rejects: Sequence[Reject] = ()
    summary: str = ""
    unread: Sequence[str] = ()


class RoleFiller(Protocol):
    @property
    def name(self) -> str: ...

    def __call__(self, question: Question, documents: Sequence[Document]) -> Iterator[Filled]:
        """One for each of `documents`, which are the question's own report, its source, or both."""


def fill(
    report: Document, filler: RoleFiller, side: Side, schema: Schema | None, known: Mapping[str, EventType]
) -> Document:
    """The labels that the two texts came with are replaced or dropped, so that none passes for the filler's."""
    blank = unlabelled(report)
    if report.failed:
        return report
    try:
        if side == "source" and not report.source:
            raise InputError(NO_SOURCE)
        source = report.source if side != "report" else None
        documents = [*([report] if side != "source" else []), *([source] if source else [])]
        questions = list(map(require_roles, questions_of(report, schema, known)))
        answers = [list(filler(question, documents)) for question in questions]
    except (InputError, NoAnswer) as error:
        return failure(blank, error)
    done = [
        _with_events(document, questions, own, filler.name)
        for document, own in zip(documents, zip(*answers, strict=True), strict=True)
    ]
    result = replace(blank, status="done", made_by=[filler.name]) if side == "source" else done[0]
    return replace(result, source=done[-1] if source else blank.source)


def failure(report: Document, cause: Exception | str) -> Document:
    return replace(report, status="failed", error=f"{report.id}: {str(cause).rstrip('.')}.")


def unlabelled(document: Document) -> Document:
    """It keeps what says which events are meant."""
    source = document.source and replace(unlabelled(document.source), events=None)
    events = [Event(event.type, event.id, trigger=event.trigger) for event in document.events or []] or None
    return replace(document, events=events, annotation=None, rejects=[], unchecked=[], made_by=[], source=source)


def _with_events(document: Document, questions: list[Question], answers: Sequence[Filled], maker: str) -> Document:
    events = []
    for index, (question, filled) in enumerate(zip(questions, answers, strict=True)):
        roles = {role: [[span] for span in filled.roles.get(role, [])] for role in question.kind.roles}
        event = (
            replace(question.event, values={}, evidence={})
            if document is question.report
            else Event(question.event.type)
        )
        summary = summary_of(question, filled.roles, filled.summary, document.text)
        events.append(replace(event, id=event.id or f"{document.id}/{index}", roles=roles, summary=summary))
    rejects = [reject for filled in answers for reject in filled.rejects]
    unread = list(dict.fromkeys(role for filled in answers for role in filled.unread))
    done = replace(unlabelled(document), status="done", made_by=[maker])
    return replace(done, events=events, rejects=rejects, unchecked=unread)
