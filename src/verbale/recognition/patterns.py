"""Dates, sums, laws and identifiers, as mentions with their values."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from verbale.core.extractor import done
from verbale.core.records import Document, Mention
from verbale.core.schema import Schema
from verbale.normalising import FINDERS, Values
from verbale.recognition.built_in import PATTERNS


def kinds_of_value(schema: Schema) -> dict[str, str]:
    """The entity types that hold values, each with its key in `FINDERS`."""
    return {name: name.upper() for name in schema.entities if name.upper() in FINDERS}


class Patterns:
    name = PATTERNS

    def __init__(self, wanted: Schema) -> None:
        self._kinds = kinds_of_value(wanted)
        self.schema = Schema(self.name, entities={name: wanted.entities[name] for name in self._kinds})

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        return (document if document.failed else done(self._annotate(document), self) for document in documents)

    def _annotate(self, document: Document) -> Document:
        values, mentions = Values(document), []
        for name, kind in self._kinds.items():
            for start, end, value in values.all(kind):
                span = document.span(start, end)
                mentions.append(Mention(span.text, start, end, page=span.page, type=name, normalised=value))
        return replace(document, mentions=mentions)
