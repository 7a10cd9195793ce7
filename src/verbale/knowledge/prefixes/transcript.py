"""A reply as it is written. Half a fact is never part of it: that could read as another fact."""

from collections.abc import Callable, Iterable
from typing import Any

from verbale.core.facts import Fact
from verbale.knowledge.prefixes.constraint import TRIGGER, Constraint, State
from verbale.knowledge.prefixes.spelling import speller_of


class Transcript:
    def __init__(
        self, tokenizer: Any, constraint: Constraint | None, opening: str, on_text: Callable[[str], None] | None
    ) -> None:
        self.tokens: list[int] = []
        self._speller, self._constraint, self._on_text = speller_of(tokenizer), constraint, on_text
        self._state = constraint.start([]) if constraint else State()
        self._opening, self._shown = opening, 0

    @property
    def facts(self) -> list[Fact]:
        return [self._speller.fact(key) for key in self._state.written]

    def extend(self, tokens: Iterable[int]) -> None:
        for token in tokens:
            self.tokens.append(token)
            if self._constraint:
                self._state = self._constraint.advance(self._state, token)
        if self._on_text and self._state.nodes is None:  # it may end in half a character, or half the trigger
            self._show(self._text().removesuffix(TRIGGER[: self._state.matched]).rstrip("\ufffd"))

    def close(self) -> str:
        self._show(text := self._text())
        return text

    def _text(self) -> str:
        text = self._opening + self._speller.text(self.tokens[: len(self.tokens) - len(self._state.key)])
        return text if self._state.nodes is None else text.removesuffix(TRIGGER)

    def _show(self, text: str) -> None:
        if self._on_text and len(text) > self._shown:
            self._on_text(text[self._shown :])
            self._shown = len(text)
