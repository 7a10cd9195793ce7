"""What a search answers with."""

from typing import Literal

from msgspec import Struct

from verbale.core.records import Span

Mode = Literal["hybrid", "keyword", "semantic"]


class Hit(Struct):
    """`highlights` are the query's words within the `snippet`; both count from the start of the document. A hit with
    no `keywords` was found by its meaning alone.

    In a `chat`, the snippet is of one `message` or attachment: the hit itself or, for a whole chat, the best in it.
    """

    id: str
    collection: str
    uri: str
    score: float
    keywords: bool
    title: str | None
    date: str | None
    snippet: Span
    highlights: list[Span]
    chat: str | None = None
    message: str | None = None
    sender: str | None = None
    time: str | None = None


class FacetValue(Struct):
    """`count` documents have the value. An entity's `value` is its id, and its `label` its name."""

    value: str
    label: str
    count: int


class Results(Struct):
    """One page of `total` hits, best first. `unembedded` documents could be found by their words only."""

    hits: list[Hit]
    total: int
    offset: int
    facets: dict[str, list[FacetValue]]
    unembedded: int
