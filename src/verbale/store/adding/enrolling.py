"""Gives each new participant of a chat an entity: that of whoever has the same account or full name, or a new one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from verbale.store import limits, tables
from verbale.store.adding.arrivals import Arrival
from verbale.store.changes import Changing
from verbale.store.chats.participants import IN_BASE, SET, full_name
from verbale.store.database import chunks
from verbale.store.entities.links import QUOTED, entities_named, save_sets
from verbale.store.lookup import named, new_set
from verbale.store.subjects import State, Subject, load

PERSON = "PER"


class _Person(NamedTuple):
    id: str
    name: str
    account: str | None
    was: str | None  # its id in an earlier export


def enrol(change: Changing, collection: str, chats: Sequence[tuple[Arrival, Subject]]) -> None:
    """A chat that comes with the set, as from an export of a project, keeps its entities."""
    database, sets = change.database, dict[int, Subject]()
    for keys in chunks(chat.key for _, chat in chats):
        found = load(database, sa.select(tables.sets).filter_by(name=SET).where(tables.sets.c.document.in_(keys)))
        sets |= {each["document"]: each for each in found}
    people = [_people(arrival.meta) for arrival, _ in chats]
    register = _Register(change, collection, [person for some in people for person in some])
    states: dict[int, State] = {}
    for (arrival, chat), some in zip(chats, people, strict=True):
        own = sets.setdefault(chat.key, new_set(chat.key, SET))
        state = states.setdefault(chat.key, dict(own.state))
        state["meta"] = state.get("meta", {}) | ({"group": True} if arrival.meta.get("group") else {})
        given = arrival.layers.pop(SET)[1] if SET in arrival.layers else {}
        for person in some:
            if (key := f"mention:{person.id}") not in state:
                known = given.get(key) or state.get(f"mention:{person.was}") or {}
                others = {
                    item.get("entity") for item in state.values() if isinstance(item, dict) and not person.account
                }
                meta = {"name": person.name} | ({"account": person.account} if person.account else {})
                mention = {"text": "", "start": 0, "end": 0, "type": PERSON, "id": person.id, "meta": meta}
                state[key] = mention | {"entity": register.entity(person, known.get("entity"), others)}
    register.save()
    save_sets(change, [(sets[key], state) for key, state in states.items()])


def _people(meta: State) -> list[_Person]:
    def text(value: object) -> str | None:
        return limits.storable(value)[: limits.ID_LENGTH] if isinstance(value, str) and value.strip() else None

    def by_name(key: str) -> State:
        return meta[key] if isinstance(meta.get(key), dict) else {}

    accounts, former = by_name("accounts"), by_name("formerly")
    people = ((name, text(accounts.get(name))) for name in filter(None, map(text, meta["participants"])))
    return [_Person(account or name, name, account, text(former.get(name))) for name, account in people]


class _Register:
    """Accounts join people across a knowledge base. Names do so within a collection, unless there is doubt."""

    def __init__(self, change: Changing, collection: str, people: list[_Person]) -> None:
        self._change, self._database = change, change.database
        self._base = named(self._database, tables.collections, collection)["knowledge_base"]
        self._by_account: dict[str, str] = {}
        self._by_name: dict[str | None, dict[str, bool]] = defaultdict(dict)  # each entity, and if it has an account
        self._met: dict[str, _Person] = {}
        table = tables.participants.c
        query = sa.select(table.account, table.full_name, table.entity).select_from(IN_BASE)
        query = query.where(table.entity.is_not(None), tables.collections.c.knowledge_base == self._base)
        for some in chunks({person.account for person in people} - {None}):
            for account, _, entity in self._database.rows(query.where(table.account.in_(some)).order_by(table.chat)):
                self._by_account.setdefault(account, entity)
        query = query.where(tables.collections.c.name == collection).distinct()
        for some in chunks({full_name(person.name) for person in people} - {None}):
            for account, name, entity in self._database.rows(query.where(table.full_name.in_(some))):
                self._by_name[name][entity] = self._by_name[name].get(entity) or bool(account)

    def entity(self, person: _Person, known: str | None, others: set[str | None]) -> str:
        """`others` are the entities of the same chat's other participants."""
        name = full_name(person.name)
        namesakes = self._by_name[name] if name else {}
        entity = known or self._by_account.get(person.account or "")
        if not entity and len(namesakes) == 1:
            ((namesake, has_account),) = namesakes.items()
            entity = None if namesake in others or (has_account and person.account) else namesake
        entity = entity or self._new_id()
        if person.account:
            self._by_account.setdefault(person.account, entity)
        namesakes[entity] = namesakes.get(entity) or bool(person.account)
        if entity not in self._met or not _has_letters(self._met[entity].name):
            self._met[entity] = person
        return entity

    def save(self) -> None:
        """An entity that was known only by its number takes the first name that a chat gives it."""
        stored, edits = entities_named(self._database, self._base, self._met), list[tuple[Subject, State]]()
        for id, person in self._met.items():
            if id not in stored:
                kind = "phone" if (person.account or "").lstrip("+").isdigit() else "account"
                state = {"name": person.name, "type": PERSON, QUOTED: True}
                state |= {"meta": {kind: person.account}} if person.account else {}
                edits.append((Subject({"knowledge_base": self._base, "id": id}), state))
            elif (old := stored[id]).version == 1 and not _has_letters(old["name"]) and _has_letters(person.name):
                edits.append((old, old.state | {"name": person.name}))
        self._change.save(tables.entities, edits)

    def _new_id(self) -> str:
        while True:
            id = f"new:{self._database.advance('new entities')}"
            if id not in self._met and not entities_named(self._database, self._base, [id]):
                return id


def _has_letters(name: str) -> bool:
    return any(map(str.isalpha, name))
