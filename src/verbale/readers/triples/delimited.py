"""Triples as rows of delimited text. Quotes are CSV's where that makes sense of a row, and part of a name elsewhere."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from verbale.core.errors import InputError
from verbale.core.facts import Fact
from verbale.readers.triples.files import Line, Triple, TripleFile, tidy

_SEPARATORS = "\t|;,"  # in order of preference: names hold the later ones more often
_HEADINGS = [
    re.compile(rf"(?i)\??(?:{names})(?:[ _]?(?:label|name|entity))?")
    for names in (
        "subject|subj|s|head|source|from|entity|item|entity[ _]?1|node[ _]?1|soggetto|entità",
        "relation|relationship|rel|r|predicate|pred|p|property|attribute|edge|relazione|predicato|proprietà",
        "object|obj|o|tail|target|to|value|entity[ _]?2|node[ _]?2|oggetto|valore",
    )
]
_MARKUP = re.compile(r'\s*(?:[\[{]+\s*(?:"|$)|<\?xml)')  # JSON's commas separate no cells
_TITLE_LINES = 10  # that may stand above a header
_CELL_LINES = 50  # over which a quoted cell may run


class _Layout(NamedTuple):
    separator: str
    width: int = 3
    columns: tuple[int, ...] = (0, 1, 2)  # of the subject, the relation and the object
    header: Line = (0, "")


def read(file: TripleFile) -> Iterator[Triple]:
    separator, width, columns, (header_number, header) = layout = _layout(file)
    pick = itemgetter(*columns)
    for number, line, cells in _rows(file.lines(), layout):
        if number <= header_number or line == header:
            continue
        if len(cells) == width or (len(cells) > width and not "".join(cells[width:]).strip()):
            subject, relation, object = pick(cells)
            fact = Fact(tidy(subject), tidy(relation), tidy(object))
            if all(fact):
                yield Triple(fact, file.name, number)
            elif "".join(cells).strip():
                file.reject(number, f"its {Fact._fields[fact.index('')]} is empty.")
        elif "".join(cells).strip() and not line.startswith(("#", "sep=")):
            advice = f" Put quotes around a cell that holds {separator!r}." if len(cells) > width else ""
            file.reject(number, f"it has {len(cells)} cells, not {width}.{advice}")


def _layout(file: TripleFile) -> _Layout:
    """That of a header, if there is one; else the separator that gives most lines three cells."""
    for number, line in file.top[:_TITLE_LINES]:
        for separator in _SEPARATORS:
            cells = _cells(line.rstrip("\r\n"), separator)
            if columns := _columns(cells, first=number == file.top[0][0]):
                return _Layout(separator, _width(cells), columns, (number, line.rstrip("\r\n")))
    fitting = Counter({s: sum(_width(_cells(line, s)) == 3 for _, line in file.top) for s in _SEPARATORS})
    ((separator, lines),) = fitting.most_common(1)
    if not lines or lines * 3 < len(file.top) or _MARKUP.match(file.top[0][1]):
        raise InputError(
            f"{file.name} holds no triples. Give N-Triples, or three cells a line separated by |, tab, comma or "
            "semicolon. A wider table needs a header that names the columns subject, relation and object."
        )
    return _Layout(separator)


def _columns(cells: list[str], first: bool) -> tuple[int, ...] | None:
    """Where a header has each part. In the `first` line, one of three cells need name only the relation."""
    found = [[at for at, cell in enumerate(cells) if heading.fullmatch(cell.strip())] for heading in _HEADINGS]
    if all(found):  # `source` may also say where a fact comes from, so `subject` wins over it
        return tuple(min(places, key=lambda at: cells[at].strip().lower() not in Fact._fields) for places in found)
    return (0, 1, 2) if first and _width(cells) == 3 and found[1] == [1] and len(cells[1].strip()) > 4 else None


def _rows(lines: Iterator[Line], layout: _Layout) -> Iterator[tuple[int, str, list[str]]]:
    separator, width = layout.separator, layout.width
    ahead: deque[Line] = deque()
    while numbered := (ahead.popleft() if ahead else next(lines, None)):
        number, line = numbered[0], numbered[1].rstrip("\r\n")
        cells = line.split(separator)
        if '"' in line:
            quoted = _quoted(line, separator)
            if quoted is None and line.count('"') % 2:
                ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
                quoted = _continued(line, ahead, layout)
            if quoted and (len(quoted) == width or len(cells) != width):
                cells = quoted
        yield number, line, cells


def _continued(start: str, ahead: deque[Line], layout: _Layout) -> list[str] | None:
    """The row whose quoted cell runs on into the lines `ahead`, which are then used up."""
    for taken, (_, line) in enumerate(ahead, 1):
        start += f" {line.rstrip()}"
        if line.count('"') % 2:
            cells = _quoted(start, layout.separator)
            if not cells or len(cells) != layout.width or (layout.separator != "," and _is_row(line, layout)):
                return None
            for _ in range(taken):
                ahead.popleft()
            return cells
    return None


def _is_row(line: str, layout: _Layout) -> bool:
    """Whether a line could stand alone, and does not begin with the end of a quoted cell."""
    first, *others = line.split(layout.separator)
    return len(others) + 1 == layout.width and not first.endswith('"')


def _cells(line: str, separator: str) -> list[str]:
    return _quoted(line, separator) or line.split(separator)


def _quoted(line: str, separator: str) -> list[str] | None:
    with suppress(csv.Error):
        return next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True, strict=True))
    return None


def _width(cells: list[str]) -> int:
    """Without the empty cells at the end, which spreadsheets leave."""
    return max((at for at, cell in enumerate(cells, 1) if cell.strip()), default=0)
