"""What a linker must be told to go on where the last run stopped."""

from collections.abc import Iterator

import msgspec
import sqlalchemy as sa

from verbale.core.entries import Entry, Sighting
from verbale.store import tables
from verbale.store.chats.participants import IN_BASE
from verbale.store.database import Database
from verbale.store.entities.links import LINKS, QUOTED


def entries_of(database: Database, base: str) -> Iterator[Entry]:
    """An entity that only mentions gave a name to is left out once it has none."""
    entities, spans = tables.entities.c, tables.spans.c
    linked = sa.select(spans.entity).select_from(LINKS).where(_in(base), spans.entity.is_not(None))
    mentioned = set(database.column(linked.distinct()))
    query = sa.select(entities.id, entities.state).filter_by(knowledge_base=base).where(entities.name.is_not(None))
    for id, encoded in database.stream(query.order_by(entities.key)):
        state = msgspec.json.decode(encoded)
        if id in mentioned or QUOTED not in state:
            yield msgspec.convert(state | {"id": id}, Entry)


def sightings_of(database: Database, base: str) -> Iterator[tuple[str, Sighting]]:
    """Each goes to the entity that its mention has now, whatever people have merged, split or relinked."""
    participants, sightings, spans = tables.participants.c, tables.sightings.c, tables.spans.c
    chatting = sa.select(participants.entity, participants.chat).select_from(IN_BASE)
    for entity, chat in database.stream(chatting.where(_in(base), participants.entity.is_not(None))):
        yield entity, Sighting(chat=str(chat))
    seen = LINKS.join(tables.sightings, (sightings.set == spans.set) & (sightings.mention == spans.id))
    query = sa.select(spans.entity, sightings.content).select_from(seen).where(_in(base), spans.entity.is_not(None))
    for entity, content in database.stream(query.order_by(sightings.position)):
        yield entity, msgspec.json.decode(content, type=Sighting)


def _in(base: str) -> sa.ColumnElement[bool]:
    return tables.collections.c.knowledge_base == base
