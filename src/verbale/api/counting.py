"""Counting what a project holds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from verbale.api.project import ProjectSource, opened
from verbale.store.records import Listing, Rows
from verbale.store.statistics.records import Counted, FieldSummary, Share, Tally, Unit


def count(
    project: ProjectSource, of: Unit, output: str | Path | None = None, *, delimiter: str = ",", **options: Any
) -> Tally:
    """The options are those of `Project.statistics.count`. The table is written to `output` too, if that is given."""
    with opened(project) as source:
        tally = source.statistics.count(of, **options)
    if output is not None:
        from verbale.writers import write_rows

        table = table_of(tally, of, options.get("sum"))
        write_rows(table.columns, table.rows, output, delimiter=delimiter)
    return tally


def counted(project: ProjectSource, of: Unit, **options: Any) -> Listing[Counted]:
    """The records behind a number. The options are those of `Project.statistics.records`."""
    with opened(project) as source:
        return source.statistics.records(of, **options)


def fields(project: ProjectSource, of: Unit) -> list[FieldSummary]:
    """What documents, mentions, events or incidents can be counted and filtered by."""
    with opened(project) as source:
        return source.statistics.fields(of)


def table_of(tally: Tally, of: Unit, summed: str | None) -> Rows:
    """A row for each group, or for each share of one. What is unknown is an empty cell."""
    is_placed = any(group.latitude is not None for group in tally.groups)
    columns = [name for name in (tally.by, tally.split) if name] + (["latitude", "longitude"] if is_placed else [])
    sums = [" ".join(filter(None, ["sum of", summed, tally.currency])), f"{of} in the sum"] if summed else []

    def rows() -> Iterator[tuple[list[Any], Any]]:
        for group in tally.groups:
            point = [group.latitude, group.longitude] if is_placed else []
            shares: list[Share] = group.shares or [group]
            yield from (([group.label, *([each.label] if tally.split else []), *point], each) for each in shares)

    found = rows() if tally.by else [([], tally.total)]
    return Rows([*columns, of, *sums], [[*keys, n.count, *([n.sum, n.known] if summed else [])] for keys, n in found])
