"""The state of an incident.

`report:DOCUMENT:EVENT` places a report in it, and says who did or why. `value:NAME` is a person's overruling, and
`merged_into` names the incident that took its reports. A placement outlasts its event, so that undoing a deletion
brings the event back to its incident.
"""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from verbale.coding.reconciling import Overruling
from verbale.core.schema import Schema
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.subjects import State, Subject, find, load

WHOLE = ""
"""In the place of an event's id, for a document that has no events."""

VALUE, MERGED_INTO = "value:", "merged_into"


class Place(NamedTuple):
    """Where a report is: its document's key, and its event's id."""

    document: int
    event: str

    @property
    def key(self) -> str:
        return f"report:{self.document}:{self.event}"

    @classmethod
    def of(cls, key: str) -> "Place | None":
        """None for any other key of a state."""
        kind, *parts = key.split(":", 2)
        return cls(int(parts[0]), parts[1]) if kind == "report" else None


def overrulings_of(state: State) -> dict[str, Overruling]:
    given = {key.removeprefix(VALUE): item for key, item in state.items() if key.startswith(VALUE)}
    return msgspec.convert(given, dict[str, Overruling])


def incidents_named(database: Database, ids: Collection[str]) -> dict[str, Subject]:
    queries = (sa.select(tables.incidents).where(tables.incidents.c.id.in_(some)) for some in chunks(ids))
    return {incident["id"]: incident for query in queries for incident in load(database, query)}


def heir_of(database: Database, incident: Subject) -> Subject:
    """The incident itself, unless it was merged away."""
    while MERGED_INTO in incident.state and (heir := find(database, tables.incidents, id=incident.state[MERGED_INTO])):
        incident = heir
    return incident


def schema_of(database: Database) -> Schema:
    """The project's, or an empty one. It is read here because `settings` saves changes, which derive incidents."""
    project = find(database, tables.project)
    return msgspec.convert((project and project.state.get("schema")) or {"name": ""}, Schema)
