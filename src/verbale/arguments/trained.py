"""Filling roles with a trained model."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from verbale.arguments.choosing import Choice, Options, choose, options_of
from verbale.arguments.filling import Filled
from verbale.arguments.guesses import guess
from verbale.arguments.model import RoleModel
from verbale.arguments.questions import Question
from verbale.arguments.sheets import Sheets
from verbale.core.records import Document


class Reader:
    """A model at work on one question."""

    def __init__(self, model: RoleModel, question: Question) -> None:
        self._model, self._report = model, question.report
        self._sheets = Sheets(question, model.tokenizer, model.manifest.layout)

    def read(self, document: Document) -> tuple[Options, Choice]:
        """The options in the report or in a source, and how to choose among them."""
        if document is self._report:
            return self._in_report, self._model.manifest.report
        guesses = guess(self._model.network, self._sheets, document.text)
        return options_of(document, guesses, self._in_report), self._model.manifest.source

    @cached_property
    def _in_report(self) -> Options:
        return options_of(self._report, guess(self._model.network, self._sheets))


class ModelFiller:
    def __init__(self, model: RoleModel) -> None:
        self.name, self._model = model.name, model

    def __call__(self, question: Question, documents: Sequence[Document]) -> Iterator[Filled]:
        for options, choice in map(Reader(self._model, question).read, documents):
            chosen = {name: choose(options[name], role, choice) for name, role in question.kind.roles.items()}
            yield Filled({name: [replace(s, score=round(p, 3)) for s, p in own] for name, own in chosen.items()})
