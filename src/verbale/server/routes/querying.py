"""Search and SQL. Their POSTs change nothing, so they are open to readers."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from verbale.api import querying
from verbale.api.project import Project
from verbale.retrieval.results import Mode, Results
from verbale.server.operations import Body, Download, Routes
from verbale.server.routes.shared import DOCUMENT, Limit, Number
from verbale.store.records import Rows, View
from verbale.store.sql.queries import SECONDS

route = Routes("Search and SQL")


class Search(Body, kw_only=True):
    """`where` has, for each facet, the value or any of the values that a hit must have. `facets` asks for the counts of
    all fields or of the named ones. `like` is the id of a document of `collection`, in place of a `query`.
    `sender`, `chat`, `since` and `until` filter messages; with `chats`, the hits are whole chats."""

    query: str = ""
    mode: Mode = "hybrid"
    where: dict[str, str | list[str]] = {}
    facets: bool | list[str] = False
    facet_limit: Limit = 10
    like: str | None = None
    collection: str | None = None
    sender: str | None = None
    chat: str | None = None
    since: str | None = None
    until: str | None = None
    chats: bool = False
    offset: Number = 0
    limit: Limit = 10


class _Select(Body, kw_only=True):
    query: str
    seconds: Annotated[float, msgspec.Meta(gt=0, le=SECONDS)] = SECONDS


class SqlQuery(_Select, kw_only=True):
    """One SELECT over the views. More than `max_rows` is an error, so page it with LIMIT and OFFSET."""

    max_rows: Annotated[int, msgspec.Meta(ge=1, le=100_000)] = 10_000


class SqlDownload(_Select, kw_only=True):
    """One SELECT over the views, of up to a million rows. `delimiter` is for CSV."""

    format: Literal["csv", "tsv", "xlsx", "parquet", "json", "jsonl"] = "csv"
    delimiter: str = ","


@route("GET", "/search")
def search_simply(
    project: Project,
    query: str = "",
    mode: Mode = "hybrid",
    facets: bool = False,
    collection: str | None = None,
    offset: Number = 0,
    limit: Limit = 10,
) -> Results:
    """Search with no filters."""
    return project.search(query, mode=mode, facets=facets, collection=collection, offset=offset, limit=limit)


@route("POST", "/search", role="reader")
def search(project: Project, body: Search) -> Results:
    """Search by words and by meaning, filter by facets, and count them."""
    return project.search(**body.given())


@route("GET", f"{DOCUMENT}/similar")
def list_similar(
    project: Project, collection: str, document: str, mode: Mode = "hybrid", offset: Number = 0, limit: Limit = 10
) -> Results:
    """The documents of the collection that are most like this one."""
    return project.search(like=document, collection=collection, mode=mode, offset=offset, limit=limit)


@route("GET", "/sql/views")
def list_views(project: Project) -> list[View]:
    """The views that SQL can read, with what each column holds."""
    return querying.views(project)


@route("POST", "/sql", role="reader")
def run_sql(project: Project, body: SqlQuery) -> Rows:
    """The result of a query."""
    return querying.sql(project, **body.given())


@route("POST", "/sql/download", role="reader")
def download_sql(project: Project, scratch: Path, body: SqlDownload) -> Download:
    """The result of a query as a CSV, xlsx or Parquet file."""
    file = scratch / f"query.{body.format}"
    querying.sql(project, body.query, file, seconds=body.seconds, delimiter=body.delimiter)
    return Download.of(file)
