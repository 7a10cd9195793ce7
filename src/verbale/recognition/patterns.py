"""Dates, sums, laws and identifiers, as mentions with their values; and companies."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from verbale.core.extractor import done
from verbale.core.records import Document, Mention
from verbale.core.schema import Schema
from verbale.normalising import FINDERS, Values
from verbale.normalising.reading import Found
from verbale.recognition.built_in import PATTERNS
from verbale.recognition.companies import find_companies


def kinds_of_value(schema: Schema) -> dict[str, str]:
    """The entity types that hold values, each with its key in `FINDERS`."""
    return {name: name.upper() for name in schema.entities if name.upper() in FINDERS}


class Patterns:
    name = PATTERNS

    def __init__(self, wanted: Schema) -> None:
        self._kinds = kinds_of_value(wanted)
        self._organisations = [name for name in wanted.entities if name.upper() == "ORG"]
        self.schema = Schema(self.name, entities={n: wanted.entities[n] for n in (*self._kinds, *self._organisations)})

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        return (document if document.failed else done(self._annotate(document), self) for document in documents)

    def _annotate(self, document: Document) -> Document:
        values, mentions = Values(document), []
        found = {name: values.all(kind) for name, kind in self._kinds.items()}
        found |= {name: [Found(*at, None) for at in find_companies(document.text)] for name in self._organisations}
        for name, own in found.items():
            for start, end, value in own:
                span = document.span(start, end)
                mentions.append(Mention(span.text, start, end, page=span.page, type=name, normalised=value))
        return replace(document, mentions=mentions)
