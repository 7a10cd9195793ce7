"""Labels that people typed, as spans."""

from msgspec.structs import replace

from verbale.core.labels import labels_of, value_text, with_labels
from verbale.core.records import Document, Reject
from verbale.core.schema import Schema
from verbale.core.text import Finder
from verbale.grounding.locator import ABSENT, Located, Locator
from verbale.grounding.occurrences import place_all


def ground_typed(document: Document, schema: Schema) -> Document:
    """The document with its `annotation` as events and mentions. Strings are taken literally, and never trimmed.

    A document with no typed strings is returned as it is. Raises InputError for a label that the schema lacks.
    """
    if document.annotation is None or document.events or document.mentions:
        return document
    locator, rejects = Locator(document.text), []
    found: dict[str, list[list[Located]]] = {}
    for heading, fillers in labels_of(document, schema).items():
        located = [[(string, _literal(locator, string)) for string in map(value_text, filler)] for filler in fillers]
        rejects += [Reject(heading, string, ABSENT) for filler in located for string, at in filler if not at.places]
        found[heading] = [kept for filler in located if (kept := [at for _, at in filler if at.places])]
    return replace(with_labels(document, schema, place_all(document, schema.labels(), found)), rejects=rejects)


def _literal(locator: Locator, string: str) -> Located:
    """A person may mean part of what looks like one number, such as the 5 of "articoli 4,5"."""
    found = locator.literal(string)
    return found if found.places else Located(Finder(locator.text).find(string), "normalised")
