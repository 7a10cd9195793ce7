"""What the graph answers with."""

from typing import Literal

from msgspec import Struct

from verbale.core.records import Span
from verbale.store.chats.ties import Kind


class Node(Struct):
    """An entity has a `type`; a chat or another document has a `collection`."""

    uri: str
    kind: Literal["entity", "chat", "document"]
    id: str
    name: str
    type: str | None
    collection: str | None


class Edge(Struct):
    """`source` and `target` are the URIs of nodes. `count` messages or mentions lie behind it."""

    source: str
    target: str
    kind: Kind
    count: int
    first: str | None
    last: str | None


class Network(Struct):
    """The heaviest edges come first. `paths` lists the nodes along each path. It is `truncated` if a bound cut it."""

    nodes: list[Node]
    edges: list[Edge]
    paths: list[list[str]]
    truncated: bool


class Evidence(Struct):
    """One message or mention behind an edge. `span` is the mention, or else the start of the text."""

    kind: Kind
    uri: str
    collection: str
    document: str
    chat: str | None
    time: str | None
    sender: str | None
    span: Span
