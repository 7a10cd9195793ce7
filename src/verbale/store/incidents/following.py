"""Keeping members and coded values up to date, in the transaction of whatever they follow from."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.incidents.membership import incidents_of, save_members, save_placements
from verbale.store.incidents.summaries import summarise
from verbale.store.records import MAIN
from verbale.store.subjects import Delta, State, Subject

STAGE = "group"
_OF_EVENTS = "event:", "remarks", "reviewed"  # the last two say whether anyone has looked for events
Faceted = dict[int, list[str]]
"""The ids of the incidents of each document for which they may have changed."""


def follow(database: Database, table: sa.Table, saved: Sequence[tuple[Subject, Delta]]) -> Faceted:
    if table is tables.incidents:
        moved, unplaced = save_placements(database, saved)
        _reopen(database, unplaced)
        return _refresh(database, moved, {incident.key for incident, _ in saved})
    if table is tables.sets:
        changed = (each for each, delta in saved if any(key.startswith(_OF_EVENTS) for key in delta.keys()))  # noqa: SIM118
        return follow_documents(database, [each["document"] for each in changed if each["name"] == MAIN])
    if table is tables.documents:
        edited = (each for each, delta in saved if each.version > 1 and {"title", "date", "lang"} & set(delta.keys()))
        return follow_documents(database, [each.key for each in edited])
    if table is tables.project and any(_recodes(project.state, delta) for project, delta in saved):
        summarise(database, database.column(sa.select(tables.incident_summaries.c.incident)))
    return {}


def follow_documents(database: Database, documents: Collection[int]) -> Faceted:
    """Of those whose reports have changed, or that were set aside, brought back or found to be copies."""
    if not documents or not database.value(sa.select(sa.exists(tables.profiles.select()))):
        return {}
    _reopen(database, documents)
    return _refresh(database, documents, set())


def _refresh(database: Database, documents: Collection[int], incidents: set[int]) -> Faceted:
    touched = set[int]()
    for keys in chunks(documents, 500):
        own, theirs = save_members(database, keys)
        touched |= own
        incidents |= theirs
    summarise(database, incidents)
    found = incidents_of(database, touched)
    return {key: [id for _, id in found.get(key, ())] for key in touched}


def _reopen(database: Database, documents: Collection[int]) -> None:
    """With its profiles gone, a run that is under way leaves a document for the next."""
    progress, profiles = tables.progress, tables.profiles
    for keys in chunks(documents):
        database.execute(progress.delete().filter_by(stage=STAGE).where(progress.c.document.in_(keys)))
        database.execute(profiles.update().where(profiles.c.document.in_(keys)).values(content=None))


def _recodes(project: State, delta: Delta) -> bool:
    """Whether a change of the settings changed any variable."""
    before = dict(project)
    delta.revert(before)
    return _variables(before) != _variables(project)


def _variables(project: State) -> State:
    events = (project.get("schema") or {}).get("events", {})
    return {name: kind["values"] for name, kind in events.items() if "values" in kind}
