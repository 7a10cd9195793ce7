"""What a search answers with."""

from typing import Literal

from msgspec import Struct

from verbale.core.records import Span

Mode = Literal["hybrid", "keyword", "semantic"]


class Hit(Struct):
    """`highlights` are the query's words within the `snippet`; both count from the start of the document. A hit with
    no `keywords` was found by its meaning alone."""

    id: str
    collection: str
    uri: str
    score: float
    keywords: bool
    title: str | None
    date: str | None
    snippet: Span
    highlights: list[Span]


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
