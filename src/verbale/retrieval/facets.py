"""Filtering and counting by facet. One long array lists the values of each document in turn."""

import re
import zlib
from array import array
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from verbale.core.errors import InputError
from verbale.retrieval.keywords import Mask
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.derived import FACET_PARTS, facet_key

Filters = Mapping[str, str | Sequence[str]]
"""For each field, the value or any of the values that a document must have."""

_ALWAYS = ("collection", "date", "type", "entity", "reviewed_by", "incident", "triage")
_DATES = re.compile(r"(\d{4}(?:-\d\d){0,2})?(\.\.(\d{4}(?:-\d\d){0,2})?)?", re.ASCII)
_MAX_BARS = 62  # of the date histogram, which counts by day, month or year to stay within it


class _Values(dict[str, int]):
    """Numbers each line of field and value. Lines that differ only in letter case share a number."""

    def __init__(self) -> None:
        self.spellings: list[str] = []
        self.by_key: dict[str, int] = {}
        self.fields = {field: number for number, field in enumerate(_ALWAYS)}
        self.field_of: list[int] = []
        self.lots = array("I")  # they settle ties, alike in every copy of the project

    def __missing__(self, line: str) -> int:
        number = self[line] = self.by_key.setdefault(facet_key(line), len(self.spellings))
        if number == len(self.spellings):
            field, _, value = line.partition("\t")
            self.spellings.append(value)
            self.lots.append(zlib.crc32(facet_key(line).encode()))
            self.field_of.append(self.fields.setdefault(field, len(self.fields)))
        return number


class Facets:
    def __init__(self, database: Database) -> None:
        self._database, self._clock, self._known = database, 0, _Values()
        # A slot is one part of one document, and has as many of the values as its size says.
        self._slots = self._sizes = self._values = self._field_of = np.zeros(0, np.int32)
        self._lots = np.zeros(0, np.uint32)

    def refresh(self, clock: int) -> None:
        if clock == self._clock:
            return
        table, known = tables.facets, self._known
        query = sa.select(FACET_PARTS * table.c.document + table.c.part, table.c.lines).where(
            table.c.clock > self._clock
        )
        slots, sizes, values = list[int](), list[int](), []
        for rows in chunks(self._database.stream(query), 10_000):
            lines = [text.splitlines() for _, text in rows]
            slots += [slot for slot, _ in rows]
            sizes += map(len, lines)
            values.append(np.fromiter(map(known.__getitem__, chain.from_iterable(lines)), np.int32))
        if slots:
            kept = ~np.isin(self._slots, slots)
            self._values = np.concatenate([self._values[kept.repeat(self._sizes)], *values])
            self._slots, self._sizes = np.append(self._slots[kept], slots), np.append(self._sizes[kept], sizes)
            self._field_of = np.append(self._field_of, np.array(known.field_of[len(self._field_of) :], np.int32))
            self._lots = np.array(known.lots)
        self._clock = clock

    def having(self, name: str, given: str | Sequence[str], size: int) -> Mask:
        field, is_wanted, having = self._field(name), np.zeros(len(self._field_of), bool), np.zeros(size, bool)
        for value in [given] if isinstance(given, str) else given:
            is_wanted[self._numbers(field, " ".join(value.split()))] = True
        places = np.flatnonzero(is_wanted.take(self._values))
        having[self._slots[self._sizes.cumsum().searchsorted(places, "right")] // FACET_PARTS] = True
        return having

    def counts(self, mask: Mask, fields: Sequence[str] | None, limit: int) -> dict[str, list[tuple[str, int]]]:
        """The commonest values among some documents, by field. Dates come in their order, and all of them."""
        theirs = self._values[mask[self._slots // FACET_PARTS].repeat(self._sizes)]
        counts = np.bincount(theirs, minlength=len(self._field_of))
        seen = np.flatnonzero(counts > 0)
        seen = seen[np.argsort(self._field_of[seen], kind="stable")]
        cuts = np.searchsorted(self._field_of[seen], np.arange(len(self._known.fields) + 1))
        found = {}
        for field in self._known.fields if fields is None else map(self._field, fields):
            numbers = seen[cuts[self._known.fields[field]] : cuts[self._known.fields[field] + 1]]
            if field != "date" and len(numbers) > limit:
                numbers = numbers[np.argpartition(self._lots[numbers] - (counts[numbers] << 32), limit)[:limit]]
            pairs = list(
                zip(map(self._known.spellings.__getitem__, numbers.tolist()), counts[numbers].tolist(), strict=True)
            )
            if pairs or fields is not None:
                found[field] = _histogram(pairs) if field == "date" else sorted(pairs, key=lambda p: (-p[1], p[0]))
        return found

    def _field(self, name: str) -> str:
        """A field by its full name, or by the part after the dot if only one has it."""
        fields, wanted = self._known.fields, name.strip().casefold()
        found = [field for field in fields if field.casefold() == wanted]
        found = found or [field for field in fields if field.casefold().endswith(f".{wanted}")]
        if name in fields or len(found) == 1:
            return name if name in fields else found[0]
        problem = "could be any of" if found else "is not a facet of any document. There are"
        raise InputError(f"{name!r} {problem}: {', '.join([*(found or fields)][:50])}.")

    def _numbers(self, field: str, value: str) -> NDArray[np.intp] | list[int]:
        if field != "date":
            number = self._known.by_key.get(facet_key(f"{field}\t{value}"))
            return [] if number is None else [number]
        if not (parts := _DATES.fullmatch(value)) or not value:
            raise InputError(
                f"Write dates as 2024, 2024-03, 2024-03-02, or a range such as 2023-06..2024; not {value!r}."
            )
        first, last = parts[1] or "", (parts[3] if parts[2] else parts[1]) or "9999"
        dates = np.flatnonzero(self._field_of == self._known.fields[field]).tolist()
        return [number for number in dates if first <= self._known.spellings[number] < f"{last}~"]


def _histogram(bars: list[tuple[str, int]]) -> list[tuple[str, int]]:
    for length in map(len, ("YYYY-MM", "YYYY")):
        if len(bars) > _MAX_BARS:
            wider: dict[str, int] = {}
            for date, count in bars:
                wider[date[:length]] = wider.get(date[:length], 0) + count
            bars = list(wider.items())
    return sorted(bars)
