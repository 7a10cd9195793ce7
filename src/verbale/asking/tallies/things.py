"""What can be counted, and how a question's words become conditions on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from verbale.knowledge.questions.wording import Wording

Run = Callable[[str], list[list[Any]]]
"""The rows of a query, within the limits and the scope."""


class Unclear(Exception):
    """The question is about such things, and part of it cannot be read. The message says which."""


class Column(NamedTuple):
    """Something that each thing has. `label` is its role or variable, and `words` are those that ask for it."""

    name: str
    words: Sequence[str]
    value: str
    join: str = ""
    form: Literal["text", "number", "place", "person"] = "text"
    label: str | None = None
    caveat: str = ""
    unit: str = ""


class Phrase(NamedTuple):
    words: Wording
    preposition: str
    is_first: bool  # of the question's conditions


class Condition(NamedTuple):
    """`texts` are the values that it accepts, in the columns with those `labels`."""

    sql: str
    labels: Sequence[str] = ()
    texts: Collection[str] = ()


class Things(ABC):
    """The rows of `source` that pass `where`. Rows of one `item` count once. The others are columns or expressions."""

    noun: str
    source: str
    where: Sequence[str] = ()
    item: str
    title: str
    date: str
    place = "e.collection, e.document, NULL"  # and the event
    caveat = ""
    has_own_dates = True  # or else they are only those of its documents

    def columns(self, conditions: Sequence[Condition]) -> list[Column]:
        """With those that everything has. Who `who` asks for may depend on the conditions."""
        return [
            Column("year", ["year", "anno"], f"substr({self.date}, 1, 4)"),
            Column("month", ["month", "mese"], f"substr({self.date}, 1, 7)"),
            Column("day", ["day", "giorno", "date", "data"], f"substr({self.date}, 1, 10)"),
        ]

    @abstractmethod
    def condition(self, phrase: Phrase) -> Condition | None:
        """None if nothing goes by these words."""


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def one_of(texts: Iterable[str]) -> str:
    listed = [literal(text) for text in sorted(set(texts))]
    return f"= {listed[0]}" if len(listed) == 1 else f"IN ({', '.join(listed)})"


def place_in(words: Sequence[str], part: Sequence[str], same: Callable[[str, str], bool] = str.__eq__) -> int | None:
    """Where some words first stand in a row among others."""
    places = range(len(words) - len(part) + 1)
    return next((at for at in places if all(map(same, words[at : at + len(part)], part))), None)
