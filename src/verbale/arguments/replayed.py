"""An LLM's replies that were made elsewhere."""

from collections.abc import Callable
from typing import Any

from verbale.arguments.asking import VERDICT, reply_schema, verdict_score
from verbale.arguments.questions import Question
from verbale.arguments.reports import OF_SOURCE
from verbale.core.records import Document
from verbale.models.llm import NoAnswer
from verbale.models.llm.client import read_reply
from verbale.models.llm.exchange import JsonSchema
from verbale.models.llm.shapes import BOOLEAN, object_of, validated
from verbale.prompting.prompts import Prompts
from verbale.prompting.repair import Answer, ReplyReader
from verbale.prompting.replies import Replies


class Replayer:
    """A reply has the id of its event or, where there is only one, of its report; then `#source`, for a source."""

    def __init__(self, name: str, replies: Replies) -> None:
        self.name, self._replies = name, replies

    def answers(self, question: Question, document: Document) -> list[Answer]:
        schema, suffix = reply_schema(question), "" if document is question.report else OF_SOURCE
        return [self._read(question, suffix, Prompts(schema).shape, ReplyReader(schema))]

    def judge(self, question: Question, source: Document) -> float:
        bare = object_of({"same_event": BOOLEAN})
        return verdict_score(self._read(question, "", VERDICT, lambda text: validated(text, bare)))

    def _read(self, question: Question, suffix: str, shape: JsonSchema, parse: Callable[[str], Any]) -> Any:
        report = question.report
        ids = [id + suffix for id in (question.event.id, None if len(report.events or []) > 1 else report.id) if id]
        missing = f"there is no reply with the id {ids[-1]}" if ids else "each of its events needs an id, for its reply"
        reply = next((self._replies[id] for id in ids if id in self._replies), missing)
        if isinstance(reply, str):
            raise NoAnswer(reply)
        try:
            return read_reply(reply, shape, parse)
        except ValueError as error:
            raise NoAnswer(f"the reply cannot be used, because {error}") from None
