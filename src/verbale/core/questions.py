"""A question with its answers."""

from verbale.core.records import Record


class Turn(Record):
    """One that came earlier in a conversation, or one to learn from or to score. No `answers` is "I don't know"."""

    question: str
    answers: list[str] = []
