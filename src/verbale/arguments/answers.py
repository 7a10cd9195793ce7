"""From an LLM's answers to fillers: located in the text, and trimmed as the examples or a trained model would."""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec.structs import replace

from verbale.arguments.asking import summary_key
from verbale.arguments.choosing import ranked
from verbale.arguments.edges import Edges
from verbale.arguments.filling import Filled
from verbale.arguments.model import RoleModel
from verbale.arguments.questions import Question
from verbale.arguments.topic import Topic, sentences
from verbale.arguments.trained import Reader
from verbale.arguments.trimming import trimmed
from verbale.core.language import detect_language
from verbale.core.records import Document, Reject, Span
from verbale.core.text import fold
from verbale.grounding import Located, Locator
from verbale.grounding.occurrences import tightest
from verbale.prompting.repair import Answer

_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_NOTHING = re.compile(r"(?:n/a|none|unknown|nessun[oa])\s*(?:[-–(\[].*|\.)?", re.IGNORECASE | re.DOTALL)
_CLAUSE = re.compile(r"[;/]|,\s|\s[-–—]\s")


class Answerer(Protocol):
    """An LLM, or its replies."""

    @property
    def name(self) -> str: ...

    def answers(self, question: Question, document: Document) -> list[Answer]: ...


class AnswerFiller:
    """Every filler stems from one of the LLM's strings. A model only moves its edges, and never adds one."""

    def __init__(self, answerer: Answerer, edges: Edges, model: RoleModel | None) -> None:
        self.name, self._answerer, self._edges, self._model = answerer.name, answerer, edges, model

    def __call__(self, question: Question, documents: Sequence[Document]) -> Iterator[Filled]:
        reader = Reader(self._model, question) if self._model else None
        for document in documents:
            yield self._ground(question, document, self._answerer.answers(question, document), reader)

    def _ground(self, question: Question, document: Document, answers: list[Answer], reader: Reader | None) -> Filled:
        locator, landmark = Locator(document.text, detect_language(document.text)), _landmark(question, document)
        options, choice = reader.read(document) if reader else ({}, None)
        roles: dict[str, list[Span]] = {}
        rejects = [reject for answer in answers for reject in answer.rejects]
        for name, role in question.kind.roles.items():
            kept = roles[name] = []
            for string in _strings(answers, name):
                located, span = _locate(locator, string), None
                if located.places:
                    at = self._edges.fit(document.text, name, tightest([located.places], [landmark])[0])
                    span = replace(document.span(*at), match=located.match, ambiguous=len(located.places) > 1)
                if choice:
                    span = trimmed(string, span, ranked(options[name], choice.weights), locator)
                if span is None:
                    rejects.append(Reject(name, string, located.reason))
                elif not {fold(string), fold(span.text)}.isdisjoint(map(fold, role.exclude)):
                    rejects.append(Reject(name, string, "excluded by the schema"))
                elif any(_repeats(span, other) for other in kept):
                    continue
                elif kept and role.fillers == "one":
                    rejects.append(Reject(name, string, "one value too many for its role", span))
                else:
                    kept.append(span)
        unread = [role for role in roles if any(role in answer.unread for answer in answers)]
        return Filled(roles, rejects, next(iter(_strings(answers, summary_key(question))), ""), unread)


def _strings(answers: list[Answer], heading: str) -> list[str]:
    given = (string for answer in answers for filler in answer.strings.get(heading, []) for string in filler)
    unmarked = (string.replace("[[", "").replace("]]", "").strip() for string in given)
    return [string for string in dict.fromkeys(unmarked) if string and not _NOTHING.fullmatch(string)]


def _landmark(question: Question, document: Document) -> int:
    """Where the text tells of the event: at the trigger, or in the sentence that is most like the report."""
    if document is question.report:
        return question.trigger.start if question.trigger else 0
    ranges = sentences(document.text) or [(0, 0)]
    relevance = Topic(question).relevance([document.text[start:end] for start, end in ranges])
    return sum(ranges[int(relevance.argmax())]) // 2


def _locate(locator: Locator, string: str) -> Located:
    """An LLM adds asides and further clauses of its own, so a string is also tried without them."""
    whole, bare = locator.locate(string), _ASIDE.sub("", string)
    if whole.places:
        return whole
    parts = (locator.locate(part) for part in dict.fromkeys([bare, _CLAUSE.split(bare)[0]]) if part != string)
    return next((part._replace(match="aligned") for part in parts if part.places), whole)


def _repeats(span: Span, other: Span) -> bool:
    return fold(span.text) == fold(other.text) or (span.start < other.end and other.start < span.end)
