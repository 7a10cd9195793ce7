"""When two values of a variable are the same, when both can be true, and which says more."""

import re
from math import inf
from typing import Any, NamedTuple

from verbale.coding.gazetteer.entries import contains, key_of
from verbale.core.records import Detail, Place
from verbale.core.schema import Variable
from verbale.core.variables import as_string
from verbale.core.words import is_stop_word, words_of

_LEVELS = ("country", "region", "town")
_LEEWAY = 0.25  # "about twenty" agrees with 15 to 25
_AMOUNT = re.compile(r"\d+(?:\.\d+)?")


class Stated(NamedTuple):
    value: Any
    detail: Detail | None
    variable: Variable

    @property
    def place(self) -> Place | None:
        return self.detail.place if self.detail else None

    @property
    def words(self) -> frozenset[str]:
        """For several categories, their names."""
        if isinstance(self.value, list):
            return frozenset(as_string(item).casefold() for item in self.value)
        words = words_of(as_string(self.value))
        return frozenset([word for word in words if not is_stop_word(word)] or words)

    @property
    def range(self) -> tuple[Any, Any] | None:
        """The least and the most that a count or a date can be."""
        if self.variable.type == "date":
            first, _, last = str(self.value).partition("/")
            return first + "0000-01-01"[len(first) :], (last or first) + "9999-12-31"[len(last or first) :]
        if self.variable.type != "integer" or not isinstance(self.value, int):
            return None
        if not (detail := self.detail) or (detail.low is None and detail.high is None):
            leeway = self.value * _LEEWAY if detail and detail.approximate else 0
            return self.value - leeway, self.value + leeway
        return detail.low or 0, inf if detail.high is None else detail.high


def value_key(value: Any) -> str:
    """Equal for spellings that differ only in letter case, accents, punctuation or "St." for "Saint"."""
    return key_of(as_string(value))


def identity(stated: Stated) -> object:
    """Equal for values that make one claim."""
    if stated.place:
        return repr(stated.place)
    return stated.range or (str(stated.value) if stated.variable.type == "money" else stated.words)


def agree(a: Stated, b: Stated) -> bool:
    """Whether both can be true, as "at least 5" and 7 can, or a town and its region."""
    if a.range and b.range:
        return bool(a.range[0] <= b.range[1] and b.range[0] <= a.range[1])
    if a.place and b.place:
        return contains(a.place, b.place) or contains(b.place, a.place)
    if a.variable.type in ("text", "place") or a.variable.several:
        return a.words <= b.words or b.words <= a.words
    return identity(a) == identity(b)


def specificity(stated: Stated) -> tuple[float, ...]:
    """Higher for a narrower range, a smaller place, more words or more categories."""
    if stated.variable.type == "date":
        return ("/" not in str(stated.value), len(str(stated.value).partition("/")[0]))
    if stated.range:
        return (stated.range[0] - stated.range[1], stated.range[0])
    if stated.variable.type == "place":  # one that no gazetteer knows is likely to be small
        return (_LEVELS.index(stated.place.level if stated.place else "town"), stated.place is not None)
    return (len(stated.words) if stated.variable.type == "text" or stated.variable.several else 0,)


def height(stated: Stated) -> tuple[float, str]:
    if stated.variable.type == "date":
        return 0, str(stated.value)
    amount = _AMOUNT.match(str(stated.value)) if stated.variable.type in ("integer", "money") else None
    return float(amount[0]) if amount else 0, ""
