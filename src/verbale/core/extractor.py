"""What a trained model, an LLM, a file of replies, rules and a committee have in common."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from msgspec.structs import replace

from verbale.core.records import Document
from verbale.core.schema import Schema


class Extractor(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def schema(self) -> Schema: ...

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        """The documents in order, each done or failed with a cause. Those that had already failed pass through."""


def done(document: Document, extractor: Extractor, unchecked: Iterable[str] = ()) -> Document:
    """A document with the extractor's labels, marked as its work. `unchecked` labels are those that it missed out."""
    others = [name for name in document.unchecked if not extractor.schema.heading(name)]
    marked = replace(document, status="done", made_by=[extractor.name], abstained={}, repairs={})
    return replace(marked, unchecked=[*others, *unchecked])


def failed(document: Document, extractor: Extractor, cause: str) -> Document:
    """It keeps its text, and has no labels that might pass for the extractor's."""
    schema = extractor.schema
    return replace(
        document,
        status="failed",
        error=f"{document.id}: {cause}.",
        annotation=None,
        rejects=[],
        mentions=None if schema.entities else document.mentions,
        events=None if schema.events else document.events,
    )
