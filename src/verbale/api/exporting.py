"""Taking documents, a citable data set or the whole project out, and a whole project back in."""

from collections.abc import Sequence
from pathlib import Path

from verbale.api.files import Summary, write
from verbale.api.project import ProjectSource, opened
from verbale.interchange.offsets import OffsetType
from verbale.store import transfer
from verbale.store.records import MAIN
from verbale.store.sql.views import Views
from verbale.writers import Citation, Format, Frozen, write_dataset

_NOT_FROZEN = ("all_mentions", "changes")


def export(
    project: ProjectSource,
    output: str | Path,
    *,
    collection: str | None = None,
    set: str | None = None,
    reviewed: bool = False,
    delimiter: str = ",",
    format: Format | None = None,
    offsets: OffsetType | None = None,
    pseudonymise: bool = False,
) -> Summary:
    """Write the documents with their annotations, in any format of `write`: all sets, or only `set`.

    To `pseudonymise` is to replace each person and each identifier by a number, and to leave out most metadata.
    """
    with opened(project) as source, source.database.reading():
        if pseudonymise:
            from verbale.api.pseudonymising import with_pseudonyms

            documents = with_pseudonyms(source, collection, set, reviewed)
        else:
            documents = source.documents.stream(collection, set=set, reviewed=reviewed)
        return write(documents, output, delimiter=delimiter, format=format, offsets=offsets)


def freeze(project: ProjectSource, folder: str | Path, *, title: str, authors: Sequence[str] = ()) -> Frozen:
    """Write the project as it is now into a new folder: documents, tables, a codebook, a citation and checksums."""
    with opened(project) as source, source.database.reading():
        status, views = source.status.get(), Views(source.database)
        latest = [
            f"Last change: number {change.id}, at {change.time}." for change in source.history.list(limit=1).items
        ]
        provenance = [f"Project: {source.uri}.", *latest, f"Reviewed by people: {status.reviewed:,} documents."]
        provenance += [f"Extracted with: {status.extractor}."] if status.extractor else []
        provenance += [f"Not processed: {status.pending:,} documents pending, {status.failed:,} failed."]
        tables, descriptions = {}, dict[str, str]()
        for view in views.described:
            if view.name not in _NOT_FROZEN:
                query = views.queries[view.name]
                columns = [
                    column for column in query.selected_columns if (view.name, column.name) != ("documents", "text")
                ]
                rows = source.database.stream(query.with_only_columns(*columns).order_by(*views.orders[view.name]))
                tables[view.name] = [column.name for column in columns], rows
                descriptions |= {view.name: view.description} | {f"{view.name}.{c}": t for c, t in view.columns.items()}
        return write_dataset(
            source.documents.stream(set=MAIN),
            folder,
            schema=source.schema.get().schema,
            tables=tables,
            citation=Citation(title, list(authors) or [source.author], provenance=provenance),
            descriptions=descriptions,
        )


def backup(project: ProjectSource, file: str | Path) -> None:
    """Write the whole project, with its history, originals, models and users, as one file."""
    with opened(project) as source:
        transfer.back_up(source.database, Path(file))


def restore(file: str | Path, project: str | Path) -> None:
    """Make a project from a backup, in a new folder or an empty PostgreSQL database."""
    transfer.restore(Path(file), project)
