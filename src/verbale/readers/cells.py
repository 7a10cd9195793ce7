"""Role columns: how a cell spells fillers, and which columns of a table are roles."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from verbale.core.schema import Schema
from verbale.core.text import Finder
from verbale.readers.fields import key

_TOKEN = re.compile(r"\\([\\;|])|([;|])|(.[^\\;|]*)", re.DOTALL)
_EVIDENCE = 50  # cells of a column that decide whether it quotes the text


def parse_cell(cell: str) -> list[list[str]]:
    r"""`R.M. | 25 anni; Anna` is two fillers, the first of two spans. `\;`, `\|` and `\\` are those characters."""
    fillers = [[""]]
    for escaped, separator, plain in _TOKEN.findall(cell):
        if separator == ";":
            fillers.append([""])
        elif separator == "|":
            fillers[-1].append("")
        else:
            fillers[-1][-1] += escaped + plain
    stripped = ([span.strip() for span in filler if span.strip()] for filler in fillers)
    return [filler for filler in stripped if filler]


def quoting_columns(names: Sequence[str], text: str, rows: Iterable[Mapping[str, Any]]) -> list[str]:
    """The columns most of whose strings are in their row's text. A sparse column is followed to the last row."""
    cells = dict.fromkeys(names, 0)
    balance = dict.fromkeys(names, 0)  # strings found, less strings not found
    for row in rows:
        if not (undecided := [name for name in names if cells[name] < _EVIDENCE]):
            break
        if filled := [name for name in undecided if row[name].strip()]:
            finder = Finder(row[text])
            for name in filled:
                cells[name] += 1
                balance[name] += sum(1 if finder.find(s) else -1 for spans in parse_cell(row[name]) for s in spans)
    return [name for name in names if cells[name] and balance[name] >= 0]


def nearest_role(name: str, schema: Schema) -> str | None:
    """The heading that `name` may be a misspelling of."""
    headings = {key(heading): heading for heading in schema.labels()}
    return next((headings[near] for near in get_close_matches(key(name), headings, cutoff=0.65)), None)
