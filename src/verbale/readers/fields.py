"""Finds which columns of a table, or fields of JSON objects, hold the text, id, title and date."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from verbale.core.text import fold
from verbale.readers.source import Columns, OptionNeeded

SAMPLE = 200  # rows or records that decide how a file is laid out


def key(name: str) -> str:
    """The form in which two spellings of a column's name are equal."""
    return re.sub(r"[ _\-.:*']", "", fold(name))


def _keys(names: str) -> tuple[str, ...]:
    return tuple(key(name) for name in names.split(","))


_SURE_TEXT = _keys("text, testo")
_NAMES = {
    "text": _SURE_TEXT
    + _keys(
        "body, content, contents, article, full text, article text, article body, story, message, contenuto, "
        "articolo, corpo, notizia, messaggio, testo articolo, testo dell'articolo, testo completo"
    ),
    "id": _keys("id, doc id, document id, article id, identifier, uuid, identificativo, id articolo, id documento"),
    "title": _keys("title, titolo, headline, titolo articolo"),
    "date": _keys(
        "date, data, published, published at, publication date, pub date, date published, datetime, timestamp, "
        "data pubblicazione, data di pubblicazione, data articolo, pubblicato il, data e ora, data ora"
    ),
}
_BOOKKEEPING = _keys("source, fonte, url, link, file, status, stato, error, errore, warnings, lang, language, lingua")
_SHORTEST_TEXT = 30  # mean characters, and
_LONGER_BY = 2.5  # times the next column, for a column to be clearly the text


@dataclass(frozen=True)
class Fields:
    text: str
    id: str | None
    title: str | None
    date: str | None

    @property
    def names(self) -> set[str]:
        return {name for name in (self.text, self.id, self.title, self.date) if name}


def names_text(name: str, columns: Columns) -> bool:
    return key(name) == key(columns.text) if columns.text else key(name) in _NAMES["text"]


def is_known(name: str) -> bool:
    """Whether the name is one that describes a document, and so is not guessed to be a role."""
    return any(key(name) in names for names in (*_NAMES.values(), _BOOKKEEPING))


def find_fields(names: Sequence[str], sample: Sequence[Mapping[str, Any]], columns: Columns) -> Fields:
    def named(field: str) -> str | None:
        given: str | None = getattr(columns, field)
        if given in names:
            return given
        wanted = [key(given)] if given else _NAMES[field]
        found = next((name for spelling in wanted for name in names if key(name) == spelling), None)
        if given and not found:
            raise _ask(f"there is no column `{given}`", names, field)
        return found

    text = named("text")
    if not columns.text and key(text or "") not in _SURE_TEXT and {"report", "source"} <= set(names):
        text = "report"  # it cites its source, which is often the longer of the two
    elif not text or not (columns.text or key(text) in _SURE_TEXT):
        text = _likely_text(names, sample, columns)
    others = {field: named(field) for field in ("id", "title", "date")}
    return Fields(text, **{field: name if name != text else None for field, name in others.items()})


def _likely_text(names: Sequence[str], sample: Sequence[Mapping[str, Any]], columns: Columns) -> str:
    """The one column that has a text's name or is clearly the longest, provided that the two signs agree."""
    named = [name for name in names if names_text(name, columns)]
    sizes = {name: _mean_size([row.get(name) for row in sample]) for name in names}
    first, second, *_ = [*sorted(sizes.values(), reverse=True), 0, 0]
    longest = [name for name in names if sizes[name] == first >= max(_SHORTEST_TEXT, second * _LONGER_BY)]
    candidates = [name for name in longest if name in named or not named] if longest else named
    if len(candidates) == 1 or len(names) == 1 == bool(first):
        return (candidates or names)[0]
    raise _ask("it is not clear which column holds the text", names, "text")


def _mean_size(cells: list[Any]) -> float:
    """Links and hashes are long too, but have no spaces."""
    return sum(len(cell) for cell in cells if isinstance(cell, str) and " " in cell) / max(len(cells), 1)


def _ask(problem: str, names: Sequence[str], field: str) -> OptionNeeded:
    listed = ", ".join(f"`{name:.40}`" for name in names[:50]) or "none"
    return OptionNeeded(f"{problem}. The columns are: {listed}. Name the right one with --{field}-column.")
