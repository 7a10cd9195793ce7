"""The SQL views of incidents, and the columns that hold the values of an event or of an incident."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from verbale.core.errors import NotFoundError
from verbale.core.schema import MODALITY, EventType, Role, Variable
from verbale.store import tables
from verbale.store.chats.chat_views import Definition
from verbale.store.database import Database
from verbale.store.incidents.membership import MEMBERS
from verbale.store.incidents.part import SUMMARIES
from verbale.store.incidents.states import schema_of
from verbale.store.records import Rows
from verbale.store.sql.names import MAX_COLUMNS, Columns, free_name

_TYPED = {
    "value": "As text, with `; ` between categories.",
    "number": "For an integer or a sum of money.",
    "low": "The least that an integer can be.",
    "high": "The most that it can be; empty for `at least`.",
    "country": "The ISO code of a place's country.",
    "latitude": "A place's, if the gazetteer has it.",
    "longitude": "A place's, if the gazetteer has it.",
    "quotes": "The words that it rests on, with ` | ` between them.",
}
_PICKED = {
    "rule": "The rule that picked it, or who overruled.",
    "conflict": "The claims that disagree, each with its documents.",
    "sources": "The ids of the documents that claim it.",
}
_PARTS = {"integer": ("low", "high"), "place": ("country", "latitude", "longitude")}
_SUMMARY = {
    "type": "The commonest type of its events; empty if its documents have none.",
    "title": "The title or the first words of its earliest report.",
    "date": "That of its first date variable, or else of its earliest document.",
    "place": "Its most specific place.",
    "latitude": "That place's.",
    "longitude": "That place's.",
    "modality": "`attempted`, `alleged` or `denied`; empty if it happened.",
    "documents": "How many documents tell of it.",
    "reports": "How many of those are no copies.",
    "conflicts": "On how many variables they disagree, less those that a person has settled.",
    "sources": "Their ids, with `; ` between them.",
}
_INCIDENT: Columns = {"incident": (tables.incidents.c.id, "The id of the incident.")}
_DOCUMENT: Columns = {
    "collection": (tables.documents.c.collection, "The document's collection."),
    "document": (tables.documents.c.id, "The document's id."),
}
_PLACED = sa.select(tables.incidents.c.id).where(
    tables.members.c.incident == tables.incidents.c.key,
    tables.members.c.document == tables.documents.c.key,
    tables.members.c.event == tables.events.c.id,
)
OF_EVENT: Columns = {
    "incident": (sa.func.coalesce(_PLACED.scalar_subquery(), tables.events.c.incident), "The id of its incident."),
    "modality": (tables.events.c.modality, _SUMMARY["modality"]),
}
"""For the views of events."""


def typed_columns(table: sa.Table) -> Columns:
    """Of the long view of `event_values` or of `incident_values`."""
    return {"name": (table.c.name, "The variable.")} | {
        name: (table.c[name], about) for name, about in (_TYPED | _PICKED).items() if name in table.c
    }


def add_values(columns: Columns, variables: dict[str, Variable], table: sa.Table, owner: Any) -> None:
    """Give a wide view the columns of each variable. `owner` ties a row of the `table` of values to the view's."""
    for name, variable in variables.items():

        def cell(column: Any, name: str = name) -> Any:
            return sa.select(column).where(owner, table.c.name == name).scalar_subquery()

        if len(columns) > MAX_COLUMNS:
            return
        numbers = {"integer": sa.cast(table.c.number, sa.BigInteger)}
        about = f"The {variable.type} {name}. {variable.definition}".strip()
        columns[free_name(name, columns, "value")] = cell(numbers.get(variable.type, table.c.value)), about
        parts = *_PARTS.get(variable.type, ("number",) * (variable.type == "money")), "quotes", *_PICKED
        for part in (part for part in parts if part in table.c):
            column = sa.cast(table.c[part], sa.BigInteger) if part in _PARTS["integer"] else table.c[part]
            columns[free_name(f"{name}_{part}", columns, "value")] = cell(column), (_TYPED | _PICKED)[part]


def variables_in(database: Database, table: sa.Table, *where: Any) -> dict[str, Variable]:
    """For an event type that the schema lacks, by what its values look like."""
    is_whole = sa.func.count(table.c.low) + sa.func.count(table.c.high) >= sa.func.count(table.c.value)
    query = sa.select(table.c.name, is_whole, sa.func.count(table.c.latitude)).where(table.c.name != MODALITY, *where)
    rows = database.rows(query.group_by(table.c.name).order_by(table.c.name))
    return {name: Variable("integer" if whole else "place" if placed else "text") for name, whole, placed in rows}


def incident_table(database: Database, type: str | None) -> Rows:
    """The rows of `wide_view`, by date."""
    summaries = tables.incident_summaries.c
    with database.reading():
        types = {*schema_of(database).events, *filter(None, database.column(sa.select(summaries.type).distinct()))}
        if type not in (None, *types):
            raise NotFoundError(
                f"There is no event type {type!r}. The project has: {', '.join(sorted(types)) or 'none'}."
            )
        _, rows, columns, where = wide_view(database, type)
        query = sa.select(*(column.label(name) for name, (column, _) in columns.items())).select_from(rows).where(where)
        return Rows(
            [*columns], [*map(list, database.rows(query.order_by(summaries.date.nulls_last(), summaries.incident)))]
        )


def wide_view(database: Database, type: str | None) -> tuple[str, sa.FromClause, Columns, Any]:
    """Of the incidents of one event type, or of all: its description, its rows, its columns and its condition."""
    summaries, values, roles = tables.incident_summaries.c, tables.incident_values, tables.incident_roles
    chosen = [kind for name, kind in schema_of(database).events.items() if type in (None, name)]
    of_type = sa.true() if type is None else summaries.type == type
    if not chosen:
        own = sa.select(summaries.incident).where(of_type)
        used = database.column(sa.select(roles.c.role).where(roles.c.incident.in_(own)).distinct())
        variables = variables_in(database, values, values.c.incident.in_(own))
        chosen = [EventType(dict.fromkeys(sorted(used), Role()), values=variables)]
    columns: Columns = {"id": (tables.incidents.c.id, "Its id, which stays as documents arrive.")}
    columns |= {name: (summaries[name], about) for name, about in _SUMMARY.items()}
    variables = {name: variable for kind in chosen for name, variable in kind.values.items()}
    add_values(columns, variables, values, values.c.incident == summaries.incident)
    for role in [*dict.fromkeys(role for kind in chosen for role in kind.roles)][: max(MAX_COLUMNS - len(columns), 0)]:
        cell = sa.select(roles.c.fillers).where(roles.c.incident == summaries.incident, roles.c.role == role)
        columns[free_name(role, columns, "role")] = cell.scalar_subquery(), f"The distinct fillers of the role {role}."
    return f"One row for each incident{f' of the type {type}' if type else ''}.", SUMMARIES, columns, of_type


def long_views() -> Iterator[Definition]:
    claims, members, placements = tables.claims.c, tables.members.c, tables.placements.c
    about = "One row for each variable of an incident that is claimed or overruled."
    yield (
        "incident_values",
        about,
        tables.incident_values.join(tables.incidents),
        _INCIDENT | typed_columns(tables.incident_values),
    )
    rows = tables.claims.join(tables.incidents).join(tables.documents, claims.document == tables.documents.c.key)
    yield "incident_claims", "One row for each value that an event claims for its incident.", rows, _INCIDENT | {
        "name": (claims.name, "The variable."),
        "value": (claims.value, "As text, with any bounds: `at least 8`."),
        "number": (claims.number, _TYPED["number"]),
        "picked": (sa.cast(claims.picked, sa.Integer), "1 if it is the incident's value, else 0."),
        **_DOCUMENT,
        "event": (claims.event, "The event's id in the document."),
        "quote": (claims.quote, "The first words that it rests on."),
        "start": (claims.start, "Where they start."),
        "end": (claims.end, "Where they end."),
    }  # fmt: skip
    originals = tables.documents.alias()
    rows = MEMBERS.join(tables.documents, members.document == tables.documents.c.key).outerjoin(
        tables.placements,
        (placements.document == members.document)
        & (placements.event == members.placement)
        & members.original.is_(None),
    )
    original = sa.select(originals.c.id).where(originals.c.key == members.original).scalar_subquery()
    yield "incident_members", "One row for each event or whole document in an incident.", rows, _INCIDENT | {
        **_DOCUMENT,
        "event": (sa.func.nullif(members.event, ""), "The event's id in the document."),
        "copy_of": (original, "The id of the document that this is a copy of."),
        "placed_by": (placements.person, "The person who put it there; empty for a run."),
        "probability": (placements.probability, "How sure the run was."),
    }  # fmt: skip
