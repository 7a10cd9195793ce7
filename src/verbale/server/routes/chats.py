"""Chats, and the graph."""

from typing import Annotated, TypedDict, Unpack

import msgspec

from verbale.api.chats import graphml_of
from verbale.api.project import Project
from verbale.server.operations import Download, Routes
from verbale.server.routes.shared import COLLECTION, KNOWLEDGE_BASE, Limit, Page
from verbale.store.chats.chats import Chat, Message
from verbale.store.chats.graph import MAX_EDGES, MAX_STEPS, Scope
from verbale.store.chats.graph_records import Evidence, Network
from verbale.store.chats.ties import Kind
from verbale.store.limits import PAGE_SIZE
from verbale.store.records import Listing

route = Routes("Chats and the graph")

CHAT, GRAPH = COLLECTION + "/chats/{chat}", KNOWLEDGE_BASE + "/graph"
Steps = Annotated[int, msgspec.Meta(ge=1, le=MAX_STEPS)]
Edges = Annotated[int, msgspec.Meta(ge=1, le=20_000)]


class Period(TypedDict, total=False):
    """Times such as 2024-03 or 2024-03-02T21:35, both included."""

    since: str
    until: str


class Reading(Period, Page, total=False):
    sender: str
    around: str


class Narrowing(Period, total=False):
    kind: tuple[Kind, ...]
    type: str


class NarrowedPage(Narrowing, Page, total=False):
    pass


@route("GET", "/chats")
def list_chats(
    project: Project, collection: str | None = None, participant: str | None = None, **page: Unpack[Page]
) -> Listing[Chat]:
    """The chats, or those of one participant: a name, a phone number or an entity's id."""
    return project.chats.list(collection, participant=participant, **page)


@route("GET", CHAT)
def get_chat(project: Project, collection: str, chat: str) -> Chat:
    """A chat, with its participants."""
    return project.chats.get(chat, collection=collection)


@route("GET", f"{CHAT}/messages")
def list_messages(project: Project, collection: str, chat: str, **options: Unpack[Reading]) -> Listing[Message]:
    """A chat's messages in the order of time, with their attachments. `around` centres the page on one."""
    return project.chats.messages(chat, collection=collection, **options)


@route("GET", GRAPH)
def get_graph(project: Project, knowledge_base: str, limit: Edges = 1_000, **only: Unpack[Narrowing]) -> Network:
    """The heaviest edges of the graph."""
    return project.graph.whole(limit=limit, **_scope(knowledge_base, only))


@route("GET", f"{GRAPH}/neighbours")
def get_neighbours(
    project: Project, knowledge_base: str, node: str, steps: Steps = 1, limit: Edges = 1_000, **only: Unpack[Narrowing]
) -> Network:
    """The edges around a node, given by its URI, id, phone number or whole name."""
    return project.graph.neighbours(node, steps=steps, limit=limit, **_scope(knowledge_base, only))


@route("GET", f"{GRAPH}/paths")
def get_paths(
    project: Project,
    knowledge_base: str,
    source: str,
    target: str,
    steps: Steps = 4,
    limit: Limit = 10,
    **only: Unpack[Narrowing],
) -> Network:
    """The shortest paths between two nodes."""
    return project.graph.paths(source, target, steps=steps, limit=limit, **_scope(knowledge_base, only))


@route("GET", f"{GRAPH}/evidence")
def list_evidence(
    project: Project, knowledge_base: str, source: str, target: str, **only: Unpack[NarrowedPage]
) -> Listing[Evidence]:
    """The messages and mentions behind the edges from one node to another."""
    offset, limit = only.get("offset", 0), only.get("limit", PAGE_SIZE)
    return project.graph.evidence(source, target, offset=offset, limit=limit, **_scope(knowledge_base, only))


@route("GET", f"{GRAPH}/download")
def download_graph(project: Project, knowledge_base: str, **only: Unpack[Narrowing]) -> Download:
    """The whole graph as GraphML."""
    return Download("graph.graphml", graphml_of(project.graph.whole(limit=MAX_EDGES, **_scope(knowledge_base, only))))


def _scope(knowledge_base: str, only: Narrowing) -> Scope:
    kinds, since, until = only.get("kind", ()), only.get("since"), only.get("until")
    return Scope(knowledge_base=knowledge_base, kinds=kinds, type=only.get("type"), since=since, until=until)
