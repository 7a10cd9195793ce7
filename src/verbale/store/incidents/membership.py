"""From placements to members: the reports that exist and count today, and the copies that go with them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import sqlalchemy as sa
from msgspec.structs import replace

from verbale.core.errors import ConflictError
from verbale.core.records import Document
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.incidents.states import MERGED_INTO, WHOLE, Place
from verbale.store.layers import order_of
from verbale.store.records import MAIN
from verbale.store.subjects import Delta, Subject
from verbale.store.triaging.standing import aside_among, originals_of

MEMBERS = tables.members.join(tables.incidents)


def save_placements(database: Database, saved: Sequence[tuple[Subject, Delta]]) -> tuple[set[int], set[int]]:
    """Returns the documents whose placements changed, and those of them that have lost one."""
    table, gone, rows = tables.placements, set[Place](), {}
    for incident, delta in saved:
        if MERGED_INTO in incident.state and len(incident.state) > 1:
            raise ConflictError(f"The incident {incident['id']} was merged into another since. Undo that first.")
        for place in filter(None, map(Place.of, delta.keys())):
            if place.key in delta.replaced:
                gone.add(place)
            if (note := incident.state.get(place.key)) is not None:
                rows[place] = *place, incident.key, note.get("by"), note.get("probability")
    same = (table.c.document == sa.bindparam("key")) & (table.c.event == sa.bindparam("id"))
    database.execute(table.delete().where(same), [{"key": key, "id": id} for key, id in gone])
    for keys in chunks({place.document for place in rows}):
        placed = database.rows(sa.select(table.c.document, table.c.event).where(table.c.document.in_(keys)))
        if any(tuple(row) in rows for row in placed):
            raise ConflictError("One of its reports was put in another incident since. Undo that first.")
    database.insert(table, rows.values())
    return {place.document for place in (*gone, *rows)}, {place.document for place in gone - rows.keys()}


def save_members(database: Database, documents: Collection[int]) -> tuple[set[int], set[int]]:
    """Of some documents and of their copies. Returns those that were or are in an incident, and the incidents."""
    members, placements, duplicates = tables.members, tables.placements.c, tables.duplicates.c
    keys = {*documents, *database.column(sa.select(duplicates.document).where(duplicates.original.in_(documents)))}
    originals, placed = standing_originals(database, keys), defaultdict[int, dict[str, int]](dict)
    query = sa.select(placements.document, placements.event, placements.incident)
    for document, event, incident in database.rows(query.where(placements.document.in_({*keys, *originals.values()}))):
        placed[document][event] = incident
    deletion = members.delete().where(members.c.document.in_(keys)).returning(members.c.document, members.c.incident)
    before, rows = database.rows(deletion), []
    counted = {key for key in keys if originals.get(key, key) in placed}
    counted -= aside_among(database, counted)
    events = _events_of(database, counted | set(originals.values()) if counted else ())
    for key in sorted(counted):
        own, source = events[key], originals.get(key, key)
        for number, placement in _held(events[source] or [WHOLE], placed[source]):
            event = own[number] if number < len(own) else WHOLE
            rows.append((key, number, event, placed[source][placement], originals.get(key), placement))
    database.insert(members, rows)
    return {row[0] for row in (*before, *rows)}, {*(row.incident for row in before), *(row[3] for row in rows)}


def standing_originals(database: Database, keys: Collection[int]) -> dict[int, int]:
    """A copy of a document that was set aside stands for itself."""
    originals = originals_of(database, keys)
    aside = aside_among(database, set(originals.values()))
    return {copy: original for copy, original in originals.items() if original not in aside}


def incidents_of(database: Database, keys: Collection[int]) -> dict[int, list[tuple[str, str]]]:
    """For those documents that are in any: each report's event and the id of its incident, in order."""
    members, found = tables.members.c, defaultdict(list)
    query = sa.select(members.document, members.event, tables.incidents.c.id).select_from(MEMBERS)
    for some in chunks(keys):
        for key, event, id in database.rows(query.where(members.document.in_(some)).order_by(members.number)):
            found[key].append((event, id))
    return dict(found)


def with_incidents(document: Document, reports: Sequence[tuple[str, str]] | None) -> Document:
    """`reports` are as from `incidents_of`. They take the place of any incidents that the document came with."""
    if not reports:
        return document
    events = document.events and [replace(each, incident=dict(reports).get(each.id or "")) for each in document.events]
    return replace(document, events=events, incidents=list(dict.fromkeys(id for _, id in reports)))


def _held(reports: Sequence[str], placed: Mapping[str, int]) -> Iterator[tuple[int, str]]:
    """The number of each report that has a placement, and which.

    A document stays in its incident when it gains its first events, or loses or replaces its only one.
    """
    vacant = [event for event in placed if event not in reports]
    for number, event in enumerate(reports):
        if event in placed:
            yield number, event
        elif number == 0 and len(vacant) == 1:
            yield number, vacant[0]


def _events_of(database: Database, keys: Collection[int]) -> dict[int, list[str]]:
    sets, found = tables.sets.c, defaultdict(list)
    query = sa.select(sets.document, tables.events.c.id).join(tables.events).where(sets.name == MAIN)
    for key, id in database.rows(query.where(sets.document.in_(keys))) if keys else ():
        found[key].append(id)
    return {key: sorted(found[key], key=order_of) for key in keys}
