"""What a question is answered with."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from verbale.core.facts import Fact
from verbale.core.records import Record, Span
from verbale.store.facts.sources import Quotation

MAX_ROWS = 200
_BEGINNING = 200  # characters that stand for a whole document

Method = Literal["facts", "query", "passages", "llm", "unconstrained"]


class Evidence(Record):
    """A fact, a place in a document, both, or a row of a query. `text` is the fact, the row or else the `quote`.

    An imported fact has its `file` and `line`. With no `start` and `end`, the quote is the document's beginning.
    An incident's value that a person entered has no place.
    """

    text: str
    subject: str | None = None
    relation: str | None = None
    object: str | None = None
    file: str | None = None
    line: int | None = None
    collection: str | None = None
    document: str | None = None
    title: str | None = None
    start: int | None = None
    end: int | None = None
    page: int | None = None
    quote: str | None = None
    passage: Span | None = None

    @classmethod
    def of_row(cls, row: Sequence[Any]) -> "Evidence":
        return cls(" | ".join(map(str, row)))

    @classmethod
    def of_fact(cls, fact: Fact, file: str | None = None, line: int | None = None) -> "Evidence":
        return cls(" | ".join(fact), *fact, file, line)

    @classmethod
    def of_quotation(cls, quotation: Quotation, fact: Fact | None = None, passage: Span | None = None) -> "Evidence":
        collection, document, span = quotation
        quote, title = span.text if span else document.text[:_BEGINNING], document.meta.get("title")
        place = {"start": span.start, "end": span.end, "page": span.page} if span else {}
        return replace(
            cls.of_fact(fact) if fact else cls(quote),
            collection=collection,
            document=document.id,
            title=None if title is None else str(title),
            quote=quote,
            passage=passage,
            **place,
        )


class Answer(Struct):
    """`answers` come best first, and are empty for "I don't know". `reason` then says why; else it may hold a caveat.

    A computed answer has its `query`, and the first of its `rows`. A follow-up has the form it was `rewritten` in.
    """

    question: str
    answers: list[str] = []
    evidence: list[Evidence] = []
    method: Method | None = None
    reason: str = ""
    query: str | None = None
    columns: Sequence[str] = []
    rows: Sequence[Sequence[Any]] = []
    rewritten: str | None = None
