"""The ways to an answer, in their order: what can be computed, then what can be quoted, then what a model can prove."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Literal

from msgspec.structs import replace

from verbale.asking.answers import Answer
from verbale.asking.known import Known, Shelf
from verbale.asking.passages import Passage, answer_by_quoting, apart, find_passages
from verbale.asking.proposing import answer_by_query
from verbale.asking.scope import Scope
from verbale.asking.tallies.tallying import Tallier
from verbale.asking.tallies.things import Unclear
from verbale.asking.writing import answer_from_passages, standing_alone
from verbale.core.questions import Turn
from verbale.knowledge.questions.likeness import Likeness
from verbale.knowledge.questions.names import Question
from verbale.knowledge.questions.operations import operation_of
from verbale.models.embedder import Embedder
from verbale.models.llm import Client, NoAnswer
from verbale.retrieval.searcher import Searcher
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.erasure import replies_folder
from verbale.store.settings import load_settings

Mode = Literal["auto", "no-llm", "llm", "unconstrained"]

_GROWTH = 300  # characters that a follow-up may gain
_UNKNOWN = "Nothing in the project answers it."
_NOT_COMPUTED = "This is only what the quotes say. Nothing was counted or compared."
_ABOUT_MENTIONS = re.compile(r"\b(?:mention|menzion|citat|citan|nominat|type|tipo)")


class Moment:
    """What is worked out once for a state of the project."""

    def __init__(self, database: Database, shelf: Shelf, likeness: Callable[[str | None], Likeness]) -> None:
        self._database, self.settings = database, load_settings(database)
        self.likeness = likeness(self.settings.embedder)
        self._tallier = Tallier(database, self.likeness)
        self.known = lru_cache(4)(partial(Known, database, shelf, self.likeness))

    @cached_property
    def has_documents(self) -> bool:
        return bool(self._database.count(tables.documents))

    def tally(self, question: Question, scope: Scope) -> Answer | None:
        with self._database.reading():
            return self._tallier.answer(question, scope) if self.has_documents else None


class Asker:
    """It keeps the facts in memory, and reads them again once the project has changed, in any process."""

    def __init__(self, database: Database, searcher: Searcher, load_embedder: Callable[[str], Embedder]) -> None:
        self._database, self._searcher, self._load_embedder = database, searcher, load_embedder
        self.shelf, self._lock, self._counters = Shelf(database), threading.RLock(), dict[str, int]()
        self._likeness = lru_cache(1)(lambda name: Likeness(partial(load_embedder, name) if name else None))
        self._moment: Moment | None = None

    def moment(self) -> Moment:
        with self._lock, self._database.reading():
            if (counters := self._database.counters()) != self._counters or self._moment is None:
                self._moment, self._counters = Moment(self._database, self.shelf, self._likeness), counters
            return self._moment

    def ask(self, text: str, scope: Scope, client: Client | None, mode: Mode, history: Sequence[Turn]) -> Answer:
        """The first answer with evidence, or else the first reason why there is none."""
        question, attempts = Question(text), []
        try:
            if client and history:
                question = Question(standing_alone(client, text, history)[: len(text) + _GROWTH])
            for attempt in filter(None, self._attempts(question, scope, client, mode) if question.words else ()):
                attempts.append(attempt)
                if attempt.answers:
                    break
        except NoAnswer as error:
            attempts = [Answer(question.text, reason=f"The model gave no usable reply: {error}.")]
        answer = max(attempts, key=lambda each: bool(each.answers), default=Answer(question.text, reason=_UNKNOWN))
        if answer.method in ("passages", "llm") and operation_of(question.words).is_computed:
            answer = replace(answer, reason=f"{answer.reason} {_NOT_COMPUTED}".strip())
        return replace(answer, question=text, rewritten=question.text) if history and question.text != text else answer

    def _attempts(self, question: Question, scope: Scope, client: Client | None, mode: Mode) -> Iterator[Answer | None]:
        moment, is_tally = self.moment(), False
        try:
            tally = moment.tally(question, scope) if mode != "llm" else None
            is_tally = bool(tally) and operation_of(question.words).is_computed
            yield tally
        except Unclear as error:
            is_tally = True
            yield Answer(question.text, reason=str(error))
        with self._lock, self._database.reading():
            known = self.moment().known(scope, bool(_ABOUT_MENTIONS.search(" ".join(question.words))))
            answer = known.answer(question) if mode != "llm" else None
        yield answer
        if client:
            yield from self._by_model(client, moment, known, question, scope, is_tally)
        elif not is_tally:  # a sentence with a number in it is no count of the project's things
            yield answer_by_quoting(question, self._passages(moment, question, scope))

    def _by_model(
        self, client: Client, moment: Moment, known: Known, question: Question, scope: Scope, is_tally: bool
    ) -> Iterator[Answer]:
        from verbale.asking.generating import answer_from_facts

        if is_tally:
            yield answer_by_query(client, self._database, question.text, scope)
            return
        if passages := self._passages(moment, question, scope):
            yield answer_from_passages(client, question.text, passages)
        if operation_of(question.words).is_computed:
            if moment.has_documents:
                yield answer_by_query(client, self._database, question.text, scope)
        elif names := question.names(known.graph):
            yield answer_from_facts(client, known, question.text, names, replies_folder(self._database))

    def _passages(self, moment: Moment, question: Question, scope: Scope) -> list[Passage]:
        if not moment.has_documents:
            return []
        name = moment.settings.embedder
        return apart(find_passages(self._searcher, self._load_embedder(name) if name else None, question, scope))
