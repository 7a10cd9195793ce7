"""The variables that examples' values imply."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from verbale.core.progress import log
from verbale.core.records import Detail, Event
from verbale.core.schema import MODALITY, NAME, Category, Variable, VariableType
from verbale.core.text import fold

VALUE, QUOTE = "value.", "quote."
"""In a table of events, they begin the headings of a value and of its evidence."""

_MOST_CATEGORIES = 50
_NOVELTY = 0.7  # strings are categories if at most this share of them differ
_SHAPES: dict[VariableType, re.Pattern[str]] = {
    "integer": re.compile(r"(?:(?:at least|at most|about|almeno|circa|\d+ to) )?(?:0|[1-9]\d{0,11})(?:\.0+)?"),
    "date": re.compile(r"\d{4}-\d\d(?:-\d\d(?:[T ][\d:.+Z-]+)?)?(?:/\d{4}-[\d:T-]+)?"),
    "money": re.compile(r"[\d.,]+ ?(?:[A-Z]{3}|[€$£]|euro)|[€$£] ?[\d.,]+"),
}


def infer_variables(events: Iterable[Event]) -> dict[str, Variable]:
    """From events of one type. Values that no variable can hold, such as lists of objects, are logged and left out.

    Places pass for categories or text: it takes a gazetteer to tell.
    """
    given: dict[str, list[Any]] = defaultdict(list)
    for event in events:
        for name, value in event.values.items():
            if is_known(value):
                given[name].append(value)
    found = {name: variable_of(values) if _is_name(name) else None for name, values in given.items()}
    if left_out := [name for name, variable in found.items() if variable is None]:
        log.info(
            "These values are left out, as a variable has a plain name and holds a number, a string or a list of "
            "categories: %s.",
            ", ".join(left_out),
        )
    return {name: variable for name, variable in found.items() if variable}


def is_known(value: Any) -> bool:
    return value not in (None, "", [])


def as_string(value: Any) -> str:
    """Booleans are the categories `yes` and `no`."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value).strip()


def as_cell(value: Any, detail: Detail | None = None) -> str | int | float | None:
    """A value for a table, in words that can be read back, such as "at least 8"."""
    if isinstance(value, list):
        return "; ".join(map(as_string, value))
    if not detail or (detail.low is None and detail.high is None):
        value = f"about {value}" if detail and detail.approximate else value
        return value if value is None or type(value) in (int, float) else as_string(value)
    if detail.low is None or detail.high is None:
        return f"{'at most' if detail.low is None else 'at least'} {value}"
    return f"{detail.low} to {detail.high}"


def _is_name(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and name.casefold() != MODALITY


def variable_of(values: list[Any]) -> Variable | None:
    """The one that can hold all these known values, if any can."""
    several = any(isinstance(value, list) for value in values)
    items = [item for value in values for item in (value if isinstance(value, list) else [value]) if is_known(item)]
    if any(isinstance(item, dict | list) for item in items):
        return None
    strings = list(map(as_string, items))
    for kind, shape in () if several else _SHAPES.items():
        if all(map(shape.fullmatch, strings)):
            return Variable(kind)
    names = {fold(string): string for string in reversed(strings)}  # each as it was first spelt
    if 0 < len(names) <= _MOST_CATEGORIES and (several or len(names) <= _NOVELTY * len(strings)):
        return Variable("category", categories={name: Category() for name in sorted(names.values())}, several=several)
    return None if several else Variable("text")
