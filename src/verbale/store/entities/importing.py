"""Bringing a knowledge base into a project. Whatever people have edited, merged or deleted stays as they left it."""

from collections import Counter
from collections.abc import Iterable

from verbale.core.entries import Entry
from verbale.core.errors import InputError
from verbale.store import limits, tables
from verbale.store.changes import Changing
from verbale.store.database import chunks
from verbale.store.entities.entity_part import FIELDS, edited, entity_state
from verbale.store.entities.links import entities_named, is_live
from verbale.store.records import Imported
from verbale.store.running.progress import IMPORTS
from verbale.store.subjects import State, Subject, find


def import_entries(change: Changing, base: str, entries: Iterable[Entry]) -> Imported:
    """All of them, or none. No id may come twice."""
    database, counts = change.database, Counter[str]()
    with database.writing():
        if not find(database, tables.knowledge_bases, name=limits.check_name(base, "A knowledge base's name")):
            change.save(tables.knowledge_bases, [(Subject({"name": base}), {})])
        for batch in chunks(entries):
            given = {entry.id: _state(entry) for entry in batch}
            stored, edits = entities_named(database, base, given), []
            for id, state in given.items():
                entity = stored.get(id) or Subject({"knowledge_base": base, "id": id})
                edits.append((entity, kept := _around_edits(entity, state)))
                outcome = "added" if not entity.state else "unchanged" if kept == entity.state else "updated"
                counts.update([outcome] + ["kept"] * any(kept.get(field) != state.get(field) for field in FIELDS))
            change.save(tables.entities, edits)
        if counts["added"] or counts["updated"]:
            database.advance(IMPORTS)
    return Imported(*(counts[name] for name in Imported.__struct_fields__))


def _state(entry: Entry) -> State:
    try:
        limits.check_name(entry.id, "An entity's id", limits.ID_LENGTH)
        return entity_state(**{field: getattr(entry, field) for field in FIELDS})
    except InputError as error:
        raise InputError(f"The entity {entry.id[:80]!r} cannot be imported. {error}") from None


def _around_edits(entity: Subject, given: State) -> State:
    if entity.state and not is_live(entity):
        return entity.state
    theirs = [field for field in FIELDS if edited(field) in entity.state]
    kept = {key: entity.state[key] for field in theirs for key in (field, edited(field)) if key in entity.state}
    return {field: value for field, value in given.items() if field not in theirs} | kept
