"""Searching and counting."""

from pathlib import Path
from typing import Any

from verbale.api.project import ProjectSource, opened
from verbale.retrieval.results import Results
from verbale.store.records import Rows, View
from verbale.store.sql.queries import MAX_ROWS, SECONDS, run_query
from verbale.store.sql.views import Views


def search(project: ProjectSource, query: str = "", **options: Any) -> Results:
    """The options are those of `Project.search`. For many searches, open the project once."""
    with opened(project) as source:
        return source.search(query, **options)


def sql(
    project: ProjectSource,
    query: str,
    output: str | Path | None = None,
    *,
    seconds: float = SECONDS,
    max_rows: int = MAX_ROWS,
    delimiter: str = ",",
) -> Rows:
    """The result of one SELECT over the `views`. It is written to `output` too, if that names a file."""
    with opened(project) as source:
        result = run_query(source.database, query, seconds, max_rows)
    if output is not None:
        from verbale.writers import write_rows

        write_rows(result.columns, result.rows, output, delimiter=delimiter)
    return result


def views(project: ProjectSource) -> list[View]:
    """The views that `sql` can read, with what each column holds."""
    with opened(project) as source, source.database.reading():
        return Views(source.database).described
