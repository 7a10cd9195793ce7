"""The entities of a knowledge base."""

from typing import Unpack

from msgspec import UNSET, UnsetType

from verbale.api.project import Project
from verbale.server.operations import Routes
from verbale.server.routes.shared import ENTITY, KNOWLEDGE_BASE, Explained, Number, Page, Versioned
from verbale.store.entities.entities import Order
from verbale.store.entities.occurrences import Occurrence
from verbale.store.records import Entity, Listing, Meta, Touched, Version

route = Routes("Entities")


class NewEntity(Explained, kw_only=True):
    """With no `id`, it gets one that starts with `new:`."""

    name: str
    id: str | None = None
    type: str | None = None
    aliases: list[str] = []
    description: str = ""
    meta: Meta = {}


class EntityChange(Versioned, kw_only=True):
    """Fields that are left out stay as they are."""

    name: str | UnsetType = UNSET
    type: str | UnsetType | None = UNSET
    aliases: list[str] | UnsetType = UNSET
    description: str | UnsetType = UNSET
    meta: Meta | UnsetType = UNSET


class Merge(Explained, kw_only=True):
    """The `ids` of the entities to merge into this one."""

    ids: list[str]


class Split(Explained, kw_only=True):
    """The URIs of the `mentions` to move, `into` another entity or to a new one. With no `name`, that is named after
    the longest."""

    mentions: list[str]
    name: str | None = None
    into: str | None = None


@route("GET", f"{KNOWLEDGE_BASE}/entities")
def list_entities(
    project: Project,
    knowledge_base: str,
    query: str = "",
    type: str | None = None,
    order: Order = "added",
    **page: Unpack[Page],
) -> Listing[Entity]:
    """The entities, or those with a name or an alias whose words begin as the query's do."""
    return project.entities.list(knowledge_base=knowledge_base, query=query, type=type, order=order, **page)


@route("GET", f"{KNOWLEDGE_BASE}/entity-types")
def count_entity_types(project: Project, knowledge_base: str) -> dict[str, int]:
    """How many entities each type has."""
    return project.entities.types(knowledge_base=knowledge_base)


@route("POST", f"{KNOWLEDGE_BASE}/entities", status=201)
def create_entity(project: Project, knowledge_base: str, body: NewEntity) -> Entity:
    """Create an entity."""
    return project.entities.create(knowledge_base=knowledge_base, **body.given())


@route("GET", ENTITY)
def get_entity(project: Project, knowledge_base: str, entity: str) -> Entity:
    """An entity."""
    return project.entities.get(entity, knowledge_base=knowledge_base)


@route("PATCH", ENTITY)
def update_entity(project: Project, knowledge_base: str, entity: str, body: EntityChange) -> Entity:
    """Rename an entity, or change its other fields."""
    return project.entities.update(entity, knowledge_base=knowledge_base, **body.given())


@route("DELETE", ENTITY)
def delete_entity(
    project: Project,
    knowledge_base: str,
    entity: str,
    version: Number,
    reassign_to: str | None = None,
    message: str = "",
) -> Touched:
    """Delete an entity. Its mentions stay, linked to another one or to none."""
    return project.entities.delete(
        entity, version=version, reassign_to=reassign_to, knowledge_base=knowledge_base, message=message
    )


@route("GET", f"{ENTITY}/mentions")
def list_entity_mentions(
    project: Project,
    knowledge_base: str,
    entity: str,
    set: tuple[str, ...] = (),
    since: str | None = None,
    until: str | None = None,
    **page: Unpack[Page],
) -> Listing[Occurrence]:
    """An entity's mentions in context, the latest first: in each `set` that is named, or in all."""
    return project.entities.mentions(entity, knowledge_base=knowledge_base, sets=set, since=since, until=until, **page)


@route("GET", f"{ENTITY}/versions")
def list_entity_versions(project: Project, knowledge_base: str, entity: str, **page: Unpack[Page]) -> Listing[Version]:
    """The versions of an entity, newest first."""
    return project.entities.versions(entity, knowledge_base=knowledge_base, **page)


@route("POST", f"{ENTITY}/merge")
def merge_entities(project: Project, knowledge_base: str, entity: str, body: Merge) -> Touched:
    """Merge other entities into this one."""
    return project.entities.merge(into=entity, knowledge_base=knowledge_base, **body.given())


@route("POST", f"{ENTITY}/split")
def split_entity(project: Project, knowledge_base: str, entity: str, body: Split) -> Touched:
    """Move some mentions to a new entity or to another, whose URI comes first in the reply."""
    return project.entities.split(entity, knowledge_base=knowledge_base, **body.given())
