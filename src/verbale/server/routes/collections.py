"""Collections and knowledge bases."""

from typing import Unpack

from verbale.api.project import Project
from verbale.server.operations import Routes
from verbale.server.routes.shared import COLLECTION, KNOWLEDGE_BASE, Description, Explained, Page
from verbale.store.records import Collection, KnowledgeBase, Listing, Meta

route = Routes("Collections and knowledge bases")


class NewCollection(Explained, kw_only=True):
    """It gets a knowledge base of its own name, unless another is named."""

    name: str
    knowledge_base: str | None = None
    meta: Meta = {}


@route("GET", "/collections")
def list_collections(project: Project, **page: Unpack[Page]) -> Listing[Collection]:
    """The collections."""
    return project.collections.list(**page)


@route("POST", "/collections", status=201)
def create_collection(project: Project, body: NewCollection) -> Collection:
    """Create a collection, and its knowledge base if need be."""
    return project.collections.create(**body.given())


@route("GET", COLLECTION)
def get_collection(project: Project, collection: str) -> Collection:
    """A collection."""
    return project.collections.get(collection)


@route("PUT", f"{COLLECTION}/meta")
def describe_collection(project: Project, collection: str, body: Description) -> Collection:
    """Replace a collection's metadata."""
    return project.collections.describe(collection, **body.given())


@route("GET", "/knowledge-bases")
def list_knowledge_bases(project: Project, **page: Unpack[Page]) -> Listing[KnowledgeBase]:
    """The knowledge bases."""
    return project.knowledge_bases.list(**page)


@route("GET", KNOWLEDGE_BASE)
def get_knowledge_base(project: Project, knowledge_base: str) -> KnowledgeBase:
    """A knowledge base."""
    return project.knowledge_bases.get(knowledge_base)


@route("PUT", f"{KNOWLEDGE_BASE}/meta")
def describe_knowledge_base(project: Project, knowledge_base: str, body: Description) -> KnowledgeBase:
    """Replace a knowledge base's metadata."""
    return project.knowledge_bases.describe(knowledge_base, **body.given())
