"""Reading a project's chats, and its graph."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

from msgspec.structs import asdict

from verbale.api.project import ProjectSource, opened
from verbale.core.errors import InputError
from verbale.store.chats.chats import Chat, Message
from verbale.store.chats.graph import MAX_EDGES, Scope
from verbale.store.chats.graph_records import Evidence, Network
from verbale.store.records import Listing
from verbale.writers.graphml import graphml
from verbale.writers.whole import STANDARD_OUTPUT, whole_file


def chats(project: ProjectSource, **options: Any) -> Listing[Chat]:
    """The options are those of `Project.chats.list`."""
    with opened(project) as source:
        return source.chats.list(**options)


def messages(project: ProjectSource, chat: str, **options: Any) -> Listing[Message]:
    """One page of a chat. The options are those of `Project.chats.messages`."""
    with opened(project) as source:
        return source.chats.messages(chat, **options)


def graph(
    project: ProjectSource,
    *nodes: str,
    output: str | Path | None = None,
    steps: int | None = None,
    limit: int | None = None,
    **scope: Unpack[Scope],
) -> Network:
    """The whole graph, the neighbours of one node, or the shortest paths between two.

    It is written to `output` as GraphML too, if that names a file; the whole graph then has all its edges.
    """
    if len(nodes) > 2 or (steps and not nodes):
        raise InputError(
            "Name one node for its neighbours, or two for the paths between them. Quote a name with spaces."
        )
    if output not in (None, STANDARD_OUTPUT) and Path(output or "").suffix.lower() != ".graphml":
        raise InputError(f"The graph is written as GraphML. End the name {output} with .graphml.")
    if output and limit is None and len(nodes) < 2:
        limit = MAX_EDGES
    bounds = {name: value for name, value in {"steps": steps, "limit": limit}.items() if value is not None}
    with opened(project) as source:
        queries: list[Any] = [source.graph.whole, source.graph.neighbours, source.graph.paths]
        network: Network = queries[len(nodes)](*nodes, **bounds, **scope)
    if output:
        with whole_file(output) as file:
            file.writelines(graphml_of(network))
    return network


def evidence(project: ProjectSource, source: str, target: str, **options: Any) -> Listing[Evidence]:
    """What lies behind the edges from one node to another. The options are those of `Project.graph.evidence`."""
    with opened(project) as own:
        return own.graph.evidence(source, target, **options)


def graphml_of(network: Network) -> Iterator[bytes]:
    """Gephi takes `label` for a node's name, and `weight` for an edge's width."""
    nodes = [
        {"id": node.uri, "label": node.name, "kind": node.kind, "identifier": node.id}
        | {"type": node.type, "collection": node.collection}
        for node in network.nodes
    ]
    edges = [{"weight" if name == "count" else name: value for name, value in asdict(e).items()} for e in network.edges]
    return graphml(nodes, edges)
