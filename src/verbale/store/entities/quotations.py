"""Taking back the names that entities had only from documents that are now erased."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import msgspec
import sqlalchemy as sa

from verbale.core.entries import Sighting
from verbale.core.text import printable
from verbale.store import derived, limits, tables
from verbale.store.chats.participants import IN_BASE
from verbale.store.database import Database
from verbale.store.entities.links import LINKS, QUOTED, entities_named, is_live
from verbale.store.subjects import Delta, State, Subject, load, revisions_of, state_at


def is_quoted(database: Database, entity: Subject) -> bool:
    """Whether it began as a name in a document, and has not been imported since."""
    return QUOTED in (entity.state if is_live(entity) else state_at(database, tables.entities, entity, 1))


def merged_into(database: Database, base: str) -> dict[str | None, list[str]]:
    """For each entity, those that were merged straight into it."""
    found = defaultdict(list)
    for entity in load(database, sa.select(tables.entities).filter_by(knowledge_base=base, name=None)):
        found[entity.state.get("merged_into")].append(entity["id"])
    return found


def with_merged(ids: Collection[str], merges: Mapping[str | None, list[str]]) -> list[str]:
    family = list(ids)
    for id in family:
        family += merges.get(id, [])
    return family


def unquote(database: Database, base: str, ids: Collection[str]) -> list[int]:
    """In every version of these entities and of those merged into them. Returns the keys of those that changed."""
    merges, changed = merged_into(database, base), []
    for id, entity in entities_named(database, base, ids).items():
        family = entities_named(database, base, with_merged([id], merges)).values()
        firsts = [state_at(database, tables.entities, each, 1) for each in family]
        if "merged_into" in entity.state or not (quoted := {first["name"] for first in firsts if QUOTED in first}):
            continue
        given = [first for first in firsts if QUOTED not in first]
        given += (
            [entity.state] if QUOTED in state_at(database, tables.entities, entity, 1).keys() - entity.state else []
        )
        left = _still_quoted(database, base, id)
        gone = quoted.difference(left, *([state.get("name"), *state.get("aliases", [])] for state in given))
        heir = max(sorted(left), key=len, default=next((state["name"] for state in given if "name" in state), id))
        changed += [each.key for each in family if gone and _rewrite(database, each, gone, heir)]
    return changed


def _still_quoted(database: Database, base: str, id: str) -> set[str]:
    spans, sightings, participants = tables.spans.c, tables.sightings.c, tables.participants.c
    own = tables.collections.c.knowledge_base == base
    seen = LINKS.outerjoin(tables.sightings, (sightings.set == spans.set) & (sightings.mention == spans.id))
    names = set(
        database.column(sa.select(participants.name).select_from(IN_BASE).where(own, participants.entity == id))
    )
    for text, content in database.rows(
        sa.select(spans.text, sightings.content).select_from(seen).where(own, spans.entity == id)
    ):
        names.update([text, *msgspec.json.decode(content or "{}", type=Sighting).names])
    return {printable(name)[: limits.ID_LENGTH] for name in names} - {""}


def _rewrite(database: Database, entity: Subject, gone: set[str], heir: str) -> bool:
    def without(state: State) -> State:
        name = {"name": heir} if state.get("name") in gone else {}
        aliases = [alias for alias in state.get("aliases", []) if alias not in gone]
        return state | name | ({"aliases": aliases} if "aliases" in state else {})

    entities, revisions, state = tables.entities, tables.revisions, without(entity.state)
    if is_changed := state != entity.state:
        row = derived.columns(entities, state) | {"state": limits.to_json(state)}
        database.execute(entities.update().filter_by(key=entity.key).values(**row))
    own = revisions_of(entities, entity) & revisions.c.before.is_not(None)
    for version, before in database.rows(sa.select(revisions.c.version, revisions.c.before).where(own)):
        delta = msgspec.json.decode(before, type=Delta)
        if (replaced := without(delta.replaced)) != delta.replaced:
            revision = revisions.update().where(own, revisions.c.version == version)
            database.execute(revision.values(before=limits.to_json(Delta(replaced, delta.added))))
            is_changed = True
    return is_changed
