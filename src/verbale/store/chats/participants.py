"""The table of participants, which follows from each chat's annotation set `participants`.

That set has an empty mention for each of them, linked to their entity. So merging, splitting, undoing and erasing
treat a participant like any other mention.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from verbale.core.errors import NotFoundError
from verbale.core.words import is_stop_word, words_of
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.layers import annotations_of
from verbale.store.subjects import State, Subject

SET = "participants"

IN_BASE = tables.participants.join(tables.documents).join(tables.collections)
"""Participants, with the knowledge base that their `entity` is in."""

WROTE = (tables.participants.c.chat == tables.messages.c.chat) & (tables.participants.c.id == tables.messages.c.sender)

_NO_NAME = frozenset(  # titles, kin, and an address book's tags
    words_of(
        "zio zia nonno nonna mamma papà cugino cugina don suor sig dott avv ing prof mr mrs ms dr uncle aunt mum dad "
        "lavoro casa ufficio cell nuovo nuova amico amica work home office new friend deleted account"
    )
)
_SECOND_NAMES = frozenset(  # as in Maria Grazia
    words_of("maria grazia teresa luisa rita pia chiara elena laura luca marco paolo carlo luigi jane ann anne marie")
)


def full_name(name: str) -> str | None:
    """The form in which two spellings of a first name with a surname are equal. None for any lesser name."""
    words = [word for word in words_of(name) if word.isalpha()]
    names = [word for word in words if len(word) > 1 and word not in _NO_NAME and not is_stop_word(word)]
    return " ".join(words) if set(names[1:]) - _SECOND_NAMES else None


def follow(database: Database, sets: Sequence[Subject]) -> None:
    """Of annotation sets that were just saved."""
    table, rows = tables.participants, list[tuple[Any, ...]]()
    for keys in chunks(each["document"] for each in sets):
        database.execute(table.delete().where(table.c.chat.in_(keys)))
    for each in sets:
        people = [item for kind, item in annotations_of(each.state) if kind == "mention"]
        entities = {person.get("entity") for person in people}
        is_direct = len(entities) == 2 and not each.state["meta"].get("group")
        for person in people:
            meta, entity = person.get("meta", {}), person.get("entity")
            name, account = str(meta.get("name", person["id"])), meta.get("account") and person["id"]
            other = next(iter(entities - {entity})) if is_direct else None
            rows.append((each["document"], person["id"], name, account or None, full_name(name), entity, other))
    database.insert(table, rows)


def participants_of(database: Database, documents: Collection[int]) -> dict[int, dict[str, str]]:
    """For each document that is in a chat, the entities of that chat's participants, by name."""
    messages, participants = tables.messages.c, tables.participants.c
    chats: dict[int, int] = {}
    for keys in chunks(documents):
        chats |= database.pairs(sa.select(messages.document, messages.chat).where(messages.document.in_(keys)))
    people: dict[int, dict[str, str]] = defaultdict(dict)
    query = sa.select(participants.chat, participants.name, participants.entity).where(participants.entity.is_not(None))
    for keys in chunks(set(chats.values())):
        for chat, name, entity in database.rows(query.where(participants.chat.in_(keys))):
            people[chat][name] = entity
    return {document: people[chat] for document, chat in chats.items()}


def traces_in(database: Database, documents: Collection[int]) -> dict[str, set[str]]:
    """For each entity, the names and accounts under which it takes part in these chats."""
    table, traces = tables.participants.c, defaultdict(set)
    for keys in chunks(documents):
        for entity, *given in database.rows(sa.select(table.entity, table.name, table.id).where(table.chat.in_(keys))):
            traces[entity].update(given)
    return traces


def without_traces(database: Database, entity: Subject, traces: set[str]) -> State:
    """An entity's state, less the names and accounts that only erased chats gave it."""
    table, state = tables.participants.c, dict(entity.state)
    query = sa.select(table.name, table.id).select_from(IN_BASE).where(table.entity == entity["id"])
    left = database.rows(
        query.where(tables.collections.c.knowledge_base == entity["knowledge_base"]).order_by(table.chat)
    )
    gone = traces.difference(*left)
    if left and state["name"] in gone:
        state["name"] = left[0].name
    if "aliases" in state:
        state["aliases"] = [alias for alias in state["aliases"] if alias not in gone]
    if "meta" in state:
        state["meta"] = {name: value for name, value in state["meta"].items() if str(value) not in gone}
    return state


def meant_by(database: Database, who: str) -> Any:
    """A condition on participants, for a name in any letter case, a phone number or an entity's id.

    It covers every participant that is the same entity as one of those.
    """
    table, wanted = tables.participants, who.strip().casefold()
    number = re.sub(r"^00", "+", re.sub(r"[\s().-]", "", wanted))
    columns = table.c.id, table.c.name, table.c.entity, tables.collections.c.knowledge_base
    rows = database.rows(sa.select(*columns).select_from(IN_BASE).distinct())
    found = [row for row in rows if who == row.entity or row.id in (who, number) or wanted == row.name.casefold()]
    if not found:
        raise NotFoundError(f"No chat has the participant {who[:80]!r}. Give a whole name, a number or an entity's id.")
    same = {(row.entity, row.knowledge_base) for row in found if row.entity}
    in_base = sa.select(tables.documents.c.key).join(tables.collections)
    bases = {base: in_base.where(tables.collections.c.knowledge_base == base) for _, base in same}
    own = tables.documents.c.key == table.c.chat
    return sa.or_(
        table.c.entity.is_(None) & table.c.id.in_({row.id for row in found}),
        *(
            table.c.entity.in_([entity for entity, its in same if its == base])
            & chats.where(own).correlate(table).exists()
            for base, chats in bases.items()
        ),
    )
