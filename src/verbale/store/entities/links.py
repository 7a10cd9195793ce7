"""Saving annotation sets so that every link leads to an entity that exists."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from verbale.core.entries import LINK
from verbale.store import tables
from verbale.store.annotating.corrections import Corrections
from verbale.store.changes import Changing
from verbale.store.database import Database, Row, chunks
from verbale.store.records import MAIN
from verbale.store.subjects import State, Subject, load, state_at

LINKS = tables.spans.join(tables.sets).join(tables.documents).join(tables.collections)
"""Mentions, with the knowledge base that their `entity` is in."""

QUOTED = "quoted"  # marks an entity that took its name from a mention, and is erased with the last of those
DISCOVERED = "discovered"  # marks one that a run made
Edits = Sequence[tuple[Subject, State]]


def is_live(entity: Subject) -> bool:
    """The state of any other has only `deleted` or `merged_into`, or is empty where its making was undone."""
    return "name" in entity.state


def linked(mention: State, entity: str | None) -> State:
    return mention | {"entity": entity} if entity else {key: value for key, value in mention.items() if key != "entity"}


def entities_named(database: Database, knowledge_base: str, ids: Collection[str]) -> dict[str, Subject]:
    query = sa.select(tables.entities).filter_by(knowledge_base=knowledge_base)
    found = (load(database, query.where(tables.entities.c.id.in_(some))) for some in chunks(ids))
    return {entity["id"]: entity for some in found for entity in some}


def links_to(base: str, ids: Sequence[str] | None = None) -> sa.Select[Any]:
    """Where these entities are mentioned; with no `ids`, every span."""
    spans, sets, documents = tables.spans.c, tables.sets.c, tables.documents.c
    place = sets.key, documents.collection, documents.id.label("document"), sets.name.label("set")
    query = sa.select(*place, spans.id, spans.text, spans.start, spans.end).select_from(LINKS)
    query = query.where(tables.collections.c.knowledge_base == base, *([] if ids is None else [spans.entity.in_(ids)]))
    return query.order_by(sets.key, spans.start, spans.end)


def move_links(change: Changing, links: Sequence[Row], to: str | None, by_person: bool) -> None:
    by_set = defaultdict(list)
    for link in links:
        by_set[link.key].append(f"mention:{link.id}")
    for keys in chunks(by_set, 500):
        edits = []
        for subject in load(change.database, sa.select(tables.sets).where(tables.sets.c.key.in_(keys))):
            state = subject.state | {key: linked(subject.state[key], to) for key in by_set[subject.key]}
            if by_person:
                Corrections.note(subject, state)
            edits.append((subject, state))
        change.save(tables.sets, edits)


def save_sets(change: Changing, edits: Edits, restoring: bool = False) -> list[Subject]:
    """An unknown entity is created. A link to one that was merged or deleted follows that decision, unless an earlier
    state is being restored: then the entity comes back too."""
    database = change.database
    _drop_candidates(edits)
    _reopen(database, [subject["document"] for subject, state in edits if _needs_linking(subject, state)])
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


def _drop_candidates(edits: Edits) -> None:
    """A linker's notes in a file name other entities, and would outlive them here."""
    for _, state in edits:
        for key, item in state.items():
            if key.startswith("mention:") and LINK in item.get("meta", ()) and isinstance(item["meta"][LINK], dict):
                meta = {name: value for name, value in item["meta"].items() if name != LINK}
                state[key] = {name: value for name, value in (item | {"meta": meta}).items() if value != {}}


def _needs_linking(subject: Subject, state: State) -> bool:
    """Whether a main set's events change, or it gains a mention."""
    before = subject.state
    return subject["name"] == MAIN and any(
        before.get(key) != state.get(key)
        if key.startswith("event:")
        else key.startswith("mention:")
        and key in state
        and linked(state[key], None) != linked(before.get(key, {}), None)
        for key in before.keys() | state.keys()
    )


def _reopen(database: Database, documents: list[int]) -> None:
    for keys in chunks(documents):
        database.execute(tables.progress.delete().filter_by(stage="link").where(tables.progress.c.document.in_(keys)))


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
