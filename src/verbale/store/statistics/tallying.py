"""Counting a selection by one field, and splitting the counts by another."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from msgspec.structs import asdict

from verbale.core.errors import InputError
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.entities.occurrences import mention_counts
from verbale.store.statistics.catalogue import source_of
from verbale.store.statistics.fields import STEPS, Date, Field
from verbale.store.statistics.records import Figure, Group, Share, Step
from verbale.store.statistics.selection import Selection

MAX_SHARES = 500
_MAX_PERIODS = 125  # ten years by the month, or four months by the day


class Cell(NamedTuple):
    """The records that agree in all that the database groups by. `keys` and `spellings` have an item for each field."""

    keys: list[tuple[Any, ...]]
    spellings: list[str | None]
    currency: str | None
    figure: Figure


def cells_of(database: Database, selection: Selection, fields: Sequence[Field], summed: Field | None) -> list[Cell]:
    groupings = [field.grouping() for field in fields]
    currency = [summed.currency] if summed and summed.currency is not None else []
    keys = _labelled("key", [*(column for grouping in groupings for column in grouping), *currency])
    spellings = _labelled("spelling", [field.spelling() for field in fields])
    number = (summed.number if summed else sa.cast(sa.null(), sa.Double)).label("number")
    rows = selection.select(keys, [*spellings, number], [*fields, *([summed] if summed else [])]).subquery()
    grouped, named = [rows.c[key.name] for key in keys], [sa.func.max(rows.c[each.name]) for each in spellings]
    totals = sa.func.count(), sa.func.count(rows.c.number), sa.func.sum(rows.c.number)
    cells = []
    for count, known, total, *rest in database.rows(sa.select(*totals, *named, *grouped).group_by(*grouped)):
        left = iter(rest[len(named) :])
        own = [tuple([next(left) for _ in grouping]) for grouping in groupings]
        total = int(total) if total is not None and total == int(total) else total
        cells.append(Cell(own, rest[: len(named)], next(left, None), Figure(count, known, total)))
    return cells


def cells_by_entity(database: Database) -> list[Cell]:
    """Those of all mentions by `entity`, ten times as fast as `cells_of`: the index of links has them in order."""
    mentions, counts = source_of("mentions"), database.pairs(mention_counts(None))
    counts[None] = database.count(mentions.rows, *mentions.where, tables.spans.c.entity.is_(None))
    return [Cell([(entity,)], [None], None, Figure(count)) for entity, count in counts.items() if count]


def fitting_step(dates: Iterable[str | None]) -> Step:
    """The finest step that gives few enough periods, and that most of the dates are exact enough for."""
    if not (starts := sorted(date.partition("/")[0] for date in dates if date and date[:4].isdecimal())):
        return "year"
    first, last = (
        12 * int(date[:4]) + int(date[5:7] if date[5:7].isdecimal() else 1) for date in (starts[0], starts[-1])
    )
    periods: dict[Step, int] = {"day": 31 * (last - first + 1), "month": last - first + 1}
    for step, count in periods.items():
        if count <= _MAX_PERIODS and 2 * sum(len(date) >= STEPS[step] for date in starts) > len(starts):
            return step
    return "year"


def added(figures: Iterable[Figure]) -> Figure:
    total = Figure()
    for figure in figures:
        total.count, total.known = total.count + figure.count, total.known + figure.known
        total.sum = total.sum if figure.sum is None else (total.sum or 0) + figure.sum
    return total


def groups_of(cells: Sequence[Cell], fields: Sequence[Field], limit: int) -> tuple[list[Group], int]:
    """Up to `limit` values of the first field and the unknown, and how many more there are."""
    divided = _divided(cells, fields, 0)
    known = [each for each in divided if each[0].value is not None]
    groups = [
        Group(**asdict(share), shares=[each for each, _ in _divided(own, fields, 1)] if len(fields) > 1 else [])
        for share, own in [*known[:limit], *divided[len(known) :]]
    ]
    if len({share.value for group in groups for share in group.shares}) > MAX_SHARES:
        raise InputError(f"The field to split by has more than {MAX_SHARES} values. Filter it, or count by it instead.")
    return groups, max(0, len(known) - limit)


def _divided(cells: Sequence[Cell], fields: Sequence[Field], at: int) -> list[tuple[Share, list[Cell]]]:
    field, by_value, shares = fields[at], defaultdict(list), []
    for cell in cells:
        for value in field.values(*cell.keys[at]):
            by_value[value].append(cell)
    for value, own in by_value.items():
        label = value and max(cell.spellings[at] or field.label(value) for cell in own)
        total = own[0].figure if len(own) == 1 else added(cell.figure for cell in own)
        shares.append((Share(total.count, total.known, total.sum, value=value, label=label), own))
    return sorted(shares, key=lambda each: _place(each[0], field))


def _place(share: Share, field: Field) -> tuple[Any, ...]:
    if share.value is None:
        return (1,)
    if isinstance(field, Date):
        return 0, share.value
    if field.number is not None and (stated := re.search(r"\d+(\.\d+)?", share.value)):
        return 0, float(stated[0]), 0, share.value
    return 0, -(share.sum or 0), -share.count, share.value


def _labelled(prefix: str, columns: Sequence[Any]) -> list[Any]:
    return [column.label(f"{prefix}_{number}") for number, column in enumerate(columns)]
