"""Asking an LLM for an event's roles, and whether a source tells of that event."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from verbale.arguments.examples import Example
from verbale.arguments.questions import Question
from verbale.arguments.topic import Topic
from verbale.arguments.wording import wording_of
from verbale.core.records import Document, Span
from verbale.core.schema import Role, Schema
from verbale.models.llm import Client, Message, TooLong
from verbale.models.llm.shapes import BOOLEAN, STRING, object_of
from verbale.prompting.chunks import chunks
from verbale.prompting.prompts import Prompts, Shot
from verbale.prompting.repair import Answer, ReplyReader

_CONFIDENCES = {"low": 0.6, "medium": 0.8, "high": 0.95}
VERDICT = object_of({"same_event": BOOLEAN, "confidence": STRING | {"enum": list(_CONFIDENCES)}})

_PART, _SMALLEST, _SHOT = 8_000, 400, 2_000  # characters
_AROUND = 400  # characters either side of the trigger


def summary_key(question: Question) -> str:
    return "Event summary" if "summary" in map(str.casefold, question.kind.roles) else "Summary"


def reply_schema(question: Question) -> Schema:
    """The event's roles, and after them its summary."""
    say, kind = wording_of(question), question.kind
    roles = {name: replace(role, spans="one") for name, role in kind.roles.items()}
    roles[summary_key(question)] = Role(say.summary, fillers="one", spans="one")
    kind = replace(kind, roles=roles, guidelines=f"{kind.guidelines} {say.task}".strip())
    return Schema(question.event.type, say.language, events={question.event.type: kind})


def verdict_score(verdict: dict[str, Any]) -> float:
    confidence = _CONFIDENCES.get(str(verdict.get("confidence")), _CONFIDENCES["medium"])
    return confidence if verdict["same_event"] else 1 - confidence


class _Part(NamedTuple):
    text: str
    divisible: bool


class Asker:
    """Shows up to `shots` of the examples of an event's own type."""

    def __init__(self, client: Client, examples: Sequence[Example] = (), shots: int = 0) -> None:
        self.name, self._client, self._shots = client.llm.model, client, shots
        self._examples = defaultdict(list)
        for example in examples:
            self._examples[example.question.event.type].append(example)

    def answers(self, question: Question, document: Document) -> list[Answer]:
        """One for each part of the text, starting with the part that is most like the report."""
        schema, shots = reply_schema(question), list(self._shown(question, document))[: self._shots]
        prompts, read = Prompts(schema), ReplyReader(schema)

        def ask(part: _Part) -> Answer:
            messages = prompts.extraction(_setting(question, part.text), shots, {})
            try:
                answer: Answer = self._client.ask(messages, prompts.shape, read, divisible=part.divisible)
            except TooLong as error:
                if not (error.in_prompt and shots) or (part.divisible and len(part.text) > _SHOT):
                    raise
                shots.pop()
                return ask(part)
            return answer

        return list(_each_part(question, document.text, ask))

    def judge(self, question: Question, source: Document) -> float:
        """The score of the first part that tells of the event, or else the best of all."""

        def ask(part: _Part) -> float:
            say, form = wording_of(question), json.dumps({"same_event": True, "confidence": "|".join(_CONFIDENCES)})
            task = say.verdict.format(type=question.event.type, definition=question.kind.definition, form=form)
            messages = [Message("system", task), Message("user", _setting(question, part.text))]
            return verdict_score(self._client.ask(messages, VERDICT, divisible=part.divisible))

        best = 0.0
        for score in _each_part(question, source.text, ask):
            if (best := max(best, score)) > 0.5:
                break
        return best

    def _shown(self, question: Question, document: Document) -> Iterator[Shot]:
        for example in self._examples.get(question.event.type, ()):
            if example.question.report.text == question.report.text:
                continue
            if document is not question.report and example.source:
                yield _shot(example.question, example.source, example.in_source)
            else:
                yield _shot(example.question, example.question.report.text, example.in_report)


def _each_part(question: Question, text: str, ask: Callable[[_Part], Any], size: int = _PART) -> Iterator[Any]:
    """A part that is too long for the model is divided."""
    parts = list(filter(str.strip, (text[start:end] for start, end in chunks(text, size, size // 8))))
    for index in (-Topic(question).relevance(parts)).argsort(kind="stable") if parts else ():
        part = _Part(parts[index], len(parts[index]) > _SMALLEST)
        try:
            yield ask(part)
        except TooLong:
            if not part.divisible:
                raise
            yield from _each_part(question, part.text, ask, len(part.text) * 2 // 3)


def _shot(question: Question, text: str, answers: dict[str, list[Span]]) -> Shot:
    """Of a long text, the part that has the most fillers."""
    parts = (text[start:end] for start, end in chunks(text, _SHOT, 0))
    part = max(parts, key=lambda part: sum(span.text in part for spans in answers.values() for span in spans))
    strings = {role: [[span.text] for span in spans if span.text in part] for role, spans in answers.items()}
    if summary := question.event.summary or "; ".join(string for own in strings.values() for (string,) in own):
        strings[summary_key(question)] = [[summary]]
    return Shot(_setting(question, part), strings)


def _setting(question: Question, text: str) -> str:
    """The text, and before it the place in the report that says which event is meant."""
    say, report, trigger = wording_of(question), question.report.text, question.trigger
    excerpt = report[: 2 * _AROUND]
    if trigger:
        before, after = report[: trigger.start][-_AROUND:], report[trigger.end :][:_AROUND]
        excerpt = f"{before}[[{trigger.text}]]{after}"
    return f"{say.report}\n{excerpt}\n\n{say.passage}\n{text}"
