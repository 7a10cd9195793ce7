"""Counts, and the records behind them. The POSTs change nothing, so they are open to readers."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from verbale.api import counting
from verbale.api.project import Project
from verbale.server.operations import Body, Download, Routes
from verbale.server.routes.shared import Limit, Number
from verbale.store.limits import PAGE_SIZE
from verbale.store.records import Listing
from verbale.store.statistics.records import Counted, FieldSummary, Tally, Unit
from verbale.store.statistics.statistics import MAX_GROUPS

route = Routes("Statistics")

_Where = dict[str, str | list[str | None] | None]


class _Selecting(Body, kw_only=True):
    of: Unit
    where: _Where = {}
    since: str | None = None
    until: str | None = None


class Counting(_Selecting, kw_only=True):
    """Count the records with each value of the field `by`, `split` by a second, with the `sum` of a third. `where` has,
    for each field, the value or any of the values that a record must have; null stands for unknown."""

    by: str | None = None
    split: str | None = None
    sum: str | None = None
    currency: str | None = None
    locate: bool = False
    limit: Annotated[int, msgspec.Meta(ge=1, le=MAX_GROUPS)] = 1_000


class CountingDownload(Counting, kw_only=True):
    """`delimiter` is for CSV."""

    format: Literal["csv", "tsv", "xlsx", "parquet", "json", "jsonl"] = "csv"
    delimiter: str = ","


class CountedPage(_Selecting, kw_only=True):
    """For a group's records, give the same `where`, and the tally's `by` with the group's `value` in `also`."""

    also: _Where = {}
    offset: Number = 0
    limit: Limit = PAGE_SIZE


@route("GET", "/statistics/fields")
def list_fields(project: Project, of: Unit) -> list[FieldSummary]:
    """What documents, mentions, events or incidents can be counted and filtered by."""
    return project.statistics.fields(of)


@route("POST", "/statistics", role="reader")
def count(project: Project, body: Counting) -> Tally:
    """Count by any field."""
    return project.statistics.count(**body.given())


@route("POST", "/statistics/records", role="reader")
def list_counted(project: Project, body: CountedPage) -> Listing[Counted]:
    """The records behind a number, the latest first."""
    return project.statistics.records(**body.given())


@route("POST", "/statistics/download", role="reader")
def download_counts(project: Project, scratch: Path, body: CountingDownload) -> Download:
    """The counts as a CSV, xlsx or Parquet file."""
    options = body.given()
    file = scratch / f"{body.of}.{options.pop('format')}"
    counting.count(project, output=file, **options)
    return Download.of(file)
