"""Saving annotation sets so that every link leads to an entity that exists."""

from collections.abc import Collection, Sequence
from itertools import groupby

import sqlalchemy as sa

from verbale.store import tables
from verbale.store.changes import Changing
from verbale.store.database import Database, chunks
from verbale.store.subjects import State, Subject, load, state_at

LINKS = tables.spans.join(tables.sets).join(tables.documents).join(tables.collections)
"""Mentions, with the knowledge base that their `entity` is in."""

QUOTED = "quoted"  # marks an entity that took its name from a mention, and is erased with the last of those
Edits = Sequence[tuple[Subject, State]]


def is_live(entity: Subject) -> bool:
    """The state of an entity that was deleted is empty, and that of one that was merged has only `merged_into`."""
    return "name" in entity.state


def linked(mention: State, entity: str | None) -> State:
    return mention | {"entity": entity} if entity else {key: value for key, value in mention.items() if key != "entity"}


def entities_named(database: Database, knowledge_base: str, ids: Collection[str]) -> dict[str, Subject]:
    query = sa.select(tables.entities).filter_by(knowledge_base=knowledge_base)
    found = (load(database, query.where(tables.entities.c.id.in_(some))) for some in chunks(ids))
    return {entity["id"]: entity for some in found for entity in some}


def save_sets(change: Changing, edits: Edits, restoring: bool = False) -> list[Subject]:
    """An unknown entity is created. A link to one that was merged or deleted follows that decision, unless an earlier
    state is being restored: then the entity comes back too."""
    database = change.database
    new = [
        (subject["document"], state, key)
        for subject, state in edits
        for key, item in state.items()
        if key.startswith("mention:") and item.get("entity") not in (None, subject.state.get(key, {}).get("entity"))
    ]
    owners = sa.select(tables.documents.c.key, tables.collections.c.knowledge_base).join(tables.collections)
    bases: dict[int, str] = {}
    for keys in chunks({document for document, _, _ in new}):
        bases |= database.pairs(owners.where(tables.documents.c.key.in_(keys)))
    for base, group in groupby(sorted(new, key=lambda link: bases[link[0]]), key=lambda link: bases[link[0]]):
        _resolve(change, base, [(state, key) for _, state, key in group], restoring)
    return change.save(tables.sets, edits)


def _resolve(change: Changing, base: str, links: list[tuple[State, str]], restoring: bool) -> None:
    known = entities_named(change.database, base, {state[key]["entity"] for state, key in links})
    needed: dict[str, tuple[Subject, State]] = {}
    for state, key in links:
        mention = state[key]
        entity = known.get(id := mention["entity"])
        if id in needed or (entity and is_live(entity)):
            continue
        if entity is None:
            first = {"name": " ".join(mention["text"].split()) or id, "type": mention["type"], QUOTED: True}
            needed[id] = Subject({"knowledge_base": base, "id": id}), first
        elif restoring:
            earlier = (state_at(change.database, tables.entities, entity, n) for n in range(entity.version, 0, -1))
            needed[id] = entity, next(state for state in earlier if "name" in state)
        else:
            while successor := entity.state.get("merged_into"):
                entity = entities_named(change.database, base, [successor])[successor]
            state[key] = linked(mention, entity["id"] if is_live(entity) else None)
    change.save(tables.entities, needed.values())
