"""What the graph answers with."""

from typing import Literal

from msgspec import Struct

from verbale.store.chats.ties import Kind
from verbale.store.records import Quote


class Node(Struct):
    """An entity has a `type`; a chat or another document has a `collection`."""

    uri: str
    kind: Literal["entity", "chat", "document"]
    id: str
    name: str
    type: str | None
    collection: str | None


class Edge(Struct):
    """`source` and `target` are the URIs of nodes. `count` messages, mentions or documents lie behind it."""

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
    """One message, mention or document behind an edge. Its `quotes` show the mentions, or else how it begins."""

    kind: Kind
    uri: str
    collection: str
    document: str
    title: str | None
    chat: str | None
    time: str | None
    sender: str | None
    quotes: list[Quote]

    @property
    def text(self) -> str:
        return " … ".join(span.text for quote in self.quotes for span in quote.highlights or [quote.snippet])
