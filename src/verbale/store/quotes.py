"""Spans with the words around them, cut from a text without loading all of it."""

from collections.abc import Iterable

import sqlalchemy as sa

from verbale.core.records import Span
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import Quote

Range = tuple[int, int]

_AROUND, _LONGEST, _BEGINNING = 100, 500, 240  # characters
_MAX_QUOTES = 3


def quotes(database: Database, document: int, ranges: Iterable[Range]) -> list[Quote]:
    """Ranges that lie close together share a quote. With none, the beginning of the text is quoted."""
    groups: list[list[Range]] = []
    for start, end in sorted(set(ranges)):
        if groups and start - groups[-1][-1][1] <= 2 * _AROUND and end - groups[-1][0][0] <= _LONGEST:
            groups[-1].append((start, end))
        elif end > start:
            groups.append([(start, min(end, start + _LONGEST))])
    return [_quote(database, document, group) for group in groups[:_MAX_QUOTES] or [[]]]


def _quote(database: Database, document: int, ranges: list[Range]) -> Quote:
    first, last = (ranges[0][0], max(end for _, end in ranges)) if ranges else (0, _BEGINNING - _AROUND)
    start, end, texts = max(0, first - _AROUND), last + _AROUND, tables.texts.c
    text = database.value(sa.select(sa.func.substr(texts.text, start + 1, end - start)).filter_by(document=document))

    def span(since: int, until: int) -> Span:
        return Span(text[since:until], start + since, start + until)

    opening = start and text.find(" ", 0, first - start) + 1  # whole words only
    continues = len(text) == end - start
    closing = text.rfind(" ", last - start) if continues else -1
    snippet = span(opening, len(text) if closing < 0 else closing)
    return Quote(snippet, [span(since - start, until - start) for since, until in ranges], continues)
