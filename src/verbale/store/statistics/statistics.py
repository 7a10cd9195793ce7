"""Counts by any field, and the records behind each."""

from collections import Counter
from collections.abc import Sequence
from typing import Unpack

import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.store import limits
from verbale.store.changes import Part
from verbale.store.records import Listing
from verbale.store.statistics.catalogue import Catalogue
from verbale.store.statistics.fields import Date, Field, Place, point_of
from verbale.store.statistics.listing import Describer
from verbale.store.statistics.naming import locate_by_name, name_entities
from verbale.store.statistics.records import Counted, FieldSummary, Tally, Unit
from verbale.store.statistics.selection import Filters, Selection, conditions_of
from verbale.store.statistics.tallying import Cell, added, cells_by_entity, cells_of, fitting_step, groups_of

MAX_GROUPS, MAX_LOCATED = 100_000, 1_000


class Statistics(Part):
    """Of the annotation set `main`. The events of documents that were set aside are left out."""

    def fields(self, of: Unit) -> list[FieldSummary]:
        """What they can be counted and filtered by. Any other key of the documents' metadata works as `meta.KEY`."""
        with self._database.reading():
            return list(Catalogue(self._database, of).summaries.values())

    def count(
        self,
        of: Unit,
        *,
        by: str | None = None,
        split: str | None = None,
        sum: str | None = None,
        currency: str | None = None,
        locate: bool = False,
        limit: int = 1_000,
        **filters: Unpack[Filters],
    ) -> Tally:
        """How many there are with each value of the field `by`, `split` by a second one, with the `sum` of a third.

        Money is added up in one `currency`, by default the commonest. With `locate`, words are looked up as places.
        """
        if not 1 <= limit <= (most := MAX_LOCATED if locate else MAX_GROUPS):
            raise InputError(f"The limit must be 1 to {most:,}, not {limit}.")
        if split and not by:
            raise InputError("Name a field to count by, before one to split by.")
        database, names = self._database, [name for name in (by, split) if name]
        with database.reading():
            catalogue = Catalogue(database, of)
            fields, summed = [catalogue.use(name) for name in names], _summed(catalogue, sum)
            if split in catalogue.summaries and catalogue.summaries[split].several:
                raise InputError(f"A record may have several values of {split}. Count by it, and split by the other.")
            selection = Selection(catalogue, filters)
            is_plain = names == ["entity"] and not any(filters.values())
            cells = cells_by_entity(database) if is_plain else cells_of(database, selection, fields, summed)
            whole = cells_of(database, selection, [], summed) if fields and fields[0].several else cells
            currencies = _currencies(whole)
            _keep_to(currency := currency or next(iter(currencies), None), [*cells, *whole])
            for at, field in enumerate(fields):
                if isinstance(field, Date) and not field.step:
                    field.step = fitting_step(cell.keys[at][0] for cell in cells)
                    names[at] += f":{field.step}"
            groups, omitted = groups_of(cells, fields, limit) if fields else ([], 0)
            if "entity" in names:
                name_entities(database, groups if by == "entity" else [s for group in groups for s in group.shares])
        if fields and isinstance(fields[0], Place):
            for group in groups:
                group.latitude, group.longitude = point_of(group.value or "")
        elif locate:
            locate_by_name(groups)
        by, split, *_ = *names, None, None
        return Tally(added(cell.figure for cell in whole), by, split, groups, omitted, currency, currencies)

    def records(
        self, of: Unit, *, offset: int = 0, limit: int = limits.PAGE_SIZE, **filters: Unpack[Filters]
    ) -> Listing[Counted]:
        """Those that pass the filters: the latest first, and those with no date last."""
        filtered = [name.partition(":")[0] for name, _ in conditions_of(filters)]
        with self._database.reading():
            selection = Selection(Catalogue(self._database, of), filters)
            keys = [column.label(f"key_{at}") for at, column in enumerate(selection.source.identity)]
            found = selection.select(keys, [selection.source.date.label("date")]).subquery()
            identity = [found.c[key.name] for key in keys]
            page, total = self._page(
                sa.select(*identity).order_by(found.c.date.desc().nulls_last(), *identity), offset, limit
            )
            describer = Describer(self._database, self._uris, filtered)
            return Listing([describer.describe(of, *row) for row in self._database.rows(page)], total, offset)


def _summed(catalogue: Catalogue, name: str | None) -> Field | None:
    if name and (field := catalogue.use(name)).number is None:
        raise InputError(f"{name} is neither an integer nor a sum of money, so it cannot be added up.")
    return field if name else None


def _currencies(cells: Sequence[Cell]) -> list[str]:
    """The commonest first."""
    counts = Counter[str]()
    for cell in cells:
        if cell.currency:
            counts[cell.currency] += cell.figure.count
    return sorted(counts, key=lambda currency: (-counts[currency], currency))


def _keep_to(currency: str | None, cells: Sequence[Cell]) -> None:
    for cell in cells:
        if cell.currency and cell.currency != currency:
            cell.figure.known, cell.figure.sum = 0, None
