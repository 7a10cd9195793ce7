"""A value as a person typed it or an example gives it, in the form that its variable has."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from verbale.core.errors import InputError
from verbale.core.records import Detail, Document
from verbale.core.schema import Variable
from verbale.core.text import fold, printable
from verbale.core.variables import as_string

_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ][\d:.+Z-]+)?)?)?")
_EXPECTED = {
    "integer": 'a whole number, such as 8, "at least 8" or "5 to 7"',
    "date": "a date, such as 2024-03-02, 2024-03 or 2024-03-02/2024-03-04",
    "money": "a sum with its currency, such as 2500 EUR",
}
_LONGEST = 1_000


def entered(typed: Any, variable: Variable, by: str) -> tuple[Any, Detail]:
    """Raises InputError, which says what the variable takes."""
    value, detail = read_value(typed, variable)
    if variable.type == "place":
        from verbale.coding.gazetteer import built_in

        detail.place = built_in().resolve(value, level=variable.level)
    detail.by = by
    return value, detail


def read_value(typed: Any, variable: Variable) -> tuple[Any, Detail]:
    items = typed if isinstance(typed, list) else [typed]
    text = "; ".join(as_string(item) for item in items if isinstance(item, str | int | float))
    is_plain = all(isinstance(item, str | int | float) for item in items) and 0 < len(text) <= _LONGEST
    value, detail = _read(text, variable) if is_plain else (None, None)
    if value is None:
        choice = f"{'any' if variable.several else 'one'} of {', '.join(variable.categories)}"
        expected = choice if variable.categories else _EXPECTED.get(variable.type, "a short text")
        raise InputError(f"{printable(str(typed))[:60]!r} is not {expected}.")
    return value, detail or Detail("entered")


def _read(text: str, variable: Variable) -> tuple[Any, Detail | None]:
    match variable.type:
        case "category":
            return _categories(text, variable), None
        case "integer":
            return _integer(text)
        case "date":
            ends = [_iso(end.strip()) for end in text.split("/", 1)]
            is_iso = all(ends) and ends == sorted(map(str, ends))
            return "/".join(dict.fromkeys(map(str, ends))) if is_iso else _found("DATE", text), None
        case "money":
            return _found("MONEY", text), None
    return text, None


def _categories(text: str, variable: Variable) -> str | list[str] | None:
    known = {fold(name): name for name in variable.categories}
    given = {fold(text)} if fold(text) in known else set(map(fold, text.split(";"))) - {""}
    if not given or not given <= known.keys() or (len(given) > 1 and not variable.several):
        return None
    names = [name for folded, name in known.items() if folded in given]
    return names if variable.several else names[0]


def _integer(text: str) -> tuple[int | None, Detail | None]:
    if whole := re.fullmatch(r"(\d{1,15})(?:\.0)?", text):
        return int(whole[1]), None
    from verbale.normalising.quantities import find_quantities

    for found in find_quantities(text):
        if (found.start, found.end) == (0, len(text)):
            return found.value, Detail("entered", found.low, found.high, found.approximate)
    return None, None


def _iso(text: str) -> str | None:
    with suppress(ValueError):
        if parts := _ISO.fullmatch(text):
            date(*(int(part or 1) for part in parts.groups()))
            return text[:10]
    return None


def _found(kind: str, text: str) -> str | None:
    from verbale.normalising import Values
    from verbale.normalising.periods import to_the_day

    found = Values(Document("", text)).all(kind)
    if len(found) != 1 or found[0].end - found[0].start < len(text) or not (normal := found[0].value):
        return None
    return to_the_day(normal.value) if kind == "DATE" else normal.value
