"""What the operations on entities and those on doubts share."""

from collections.abc import Sequence
from typing import Any

from verbale.core.errors import ConflictError, InputError, NotFoundError
from verbale.core.text import printable
from verbale.store import limits, tables
from verbale.store.changes import Changing, Part
from verbale.store.database import Row
from verbale.store.entities.links import QUOTED, entities_named, is_live, links_to, move_links
from verbale.store.entities.occurrences import mention_counts
from verbale.store.entities.verdicts import ENTITY, Question, record, verdict
from verbale.store.lookup import named
from verbale.store.records import Entity, Touched
from verbale.store.subjects import State, Subject

FIELDS = "name", "type", "aliases", "description", "meta"


class EntityPart(Part):
    def _merge(self, change: Changing, base: str, ids: Sequence[str], into: str) -> Touched:
        target, *others = [self._live(base, id) for id in dict.fromkeys([into, *ids])]
        states = [entity.state for entity in (target, *others)]
        names = dict.fromkeys(name for state in states for name in (state["name"], *state.get("aliases", [])))
        fields = {key: value for state in reversed(states) for key, value in state.items() if key in FIELDS}
        meta = {key: value for state in reversed(states) for key, value in state.get("meta", {}).items()}
        merged = entity_state(**fields | target.state | {"aliases": [*names][1:], "meta": meta})
        change.save(
            tables.entities,
            [(target, as_edited(target.state, merged)), *((other, {"merged_into": into}) for other in others)],
        )
        record(change, {Question.of_pair(ENTITY, base, id, into): verdict(True) for id in ids})
        return self._relink(change, [target, *others], self._database.rows(links_to(base, ids)), into)

    def _quoting(self, change: Changing, base: str, links: Sequence[Row], type: str | None) -> Subject:
        """A new entity, named after the longest of some mentions."""
        name = printable(max((link.text for link in links), key=len))[: limits.ID_LENGTH]
        return self._create(change, base, None, entity_state(name=name, type=type, **{QUOTED: True}))

    def _create(self, change: Changing, base: str, id: str | None, state: State) -> Subject:
        named(self._database, tables.knowledge_bases, base)
        while id is None:
            id = f"new:{self._database.advance('new entities')}"
            id = None if entities_named(self._database, base, [id]) else id
        limits.check_name(id, "An entity's id", limits.ID_LENGTH)
        entity = entities_named(self._database, base, [id]).get(id) or Subject({"knowledge_base": base, "id": id})
        if is_live(entity):
            raise ConflictError(f"There already is an entity {id} in the knowledge base {base}.")
        return change.save(tables.entities, [(entity, state)])[0]

    def _relink(self, change: Changing, entities: Sequence[Subject], links: Sequence[Row], to: str | None) -> Touched:
        move_links(change, links, to, by_person=True)
        uris = [self._uris.entity(entity["knowledge_base"], entity["id"]) for entity in entities]
        return Touched(change.id, [*uris, *map(self._uri, links)])

    def _any(self, base: str, id: str) -> Subject:
        if entity := entities_named(self._database, base, [id]).get(id):
            return entity
        named(self._database, tables.knowledge_bases, base)
        raise NotFoundError(f"There is no entity {id!r} in the knowledge base {base}.")

    def _live(self, base: str, id: str, error: Any = ConflictError) -> Subject:
        if is_live(entity := self._any(base, id)):
            return entity
        raise error(
            f"The entity {id} was "
            + (f"merged into {heir}." if (heir := entity.state.get("merged_into")) else "deleted.")
        )

    def _uri(self, link: Row) -> str:
        return self._uris.annotation(self._uris.set(link.collection, link.document, link.set), link.id)

    def _records(self, entities: Sequence[Subject]) -> list[Entity]:
        """Of one knowledge base."""
        ids = [entity["id"] for entity in entities]
        counts = self._database.pairs(mention_counts(entities[0]["knowledge_base"], ids)) if ids else {}
        return [self._record(entity, counts.get(entity["id"], 0)) for entity in entities]

    def _record(self, entity: Subject, mentions: int) -> Entity:
        base, id, state = entity["knowledge_base"], entity["id"], entity.state
        about = state.get("type"), state.get("aliases", []), state.get("description", ""), state.get("meta", {})
        return Entity(self._uris.entity(base, id), base, id, entity.version, state["name"], *about, mentions)


def entity_state(**fields: Any) -> State:
    if isinstance(fields.get("aliases"), str):
        raise InputError("The aliases must be a list of names.")
    for name in (fields["name"], *fields.get("aliases", ())):
        limits.check_name(name, "An entity's name", limits.MESSAGE_LENGTH)
    if fields.get("type"):
        limits.check_name(fields["type"], "A type")
    return limits.plain_meta({field: value for field, value in fields.items() if value})


def edited(field: str) -> str:
    """The key of a state that marks a field as a person's, which no import changes."""
    return f"edited {field}"


def as_edited(before: State, after: State) -> State:
    return after | {edited(field): True for field in FIELDS if before.get(field) != after.get(field)}
