"""Labels that people typed, as spans."""

from collections.abc import Sequence

from msgspec.structs import replace

from verbale.core.labels import labels_of, new_event, value_text, with_labels
from verbale.core.records import Document, Reject
from verbale.core.schema import Schema
from verbale.core.text import Finder
from verbale.grounding.accounts import Account, Found, Strings, narrowed
from verbale.grounding.locator import ABSENT, Located, Locator
from verbale.grounding.occurrences import place_all


def ground_typed(document: Document, schema: Schema) -> Document:
    """The document with its `annotation` as events and mentions. Strings are taken literally, and never trimmed.

    A document with no typed strings is returned as it is. Raises InputError for a label that the schema lacks.
    """
    if document.annotation is None or document.events or document.mentions:
        return document
    given = {h: [list(map(value_text, filler)) for filler in own] for h, own in labels_of(document, schema).items()}
    return ground_accounts(document, schema, given)


def ground_accounts(document: Document, schema: Schema, strings: Strings, accounts: Sequence[Account] = ()) -> Document:
    """The document with an event for each of the `accounts`, and with `strings` as its other labels."""
    locator, labels, events = Locator(document.text), schema.labels(), []
    rejects: list[Reject] = []
    for kind, own, quotes, meta in accounts:
        quoted = [at for quote in quotes for at in locator.literal(quote).places[:1]]
        fillers = place_all(document, labels, narrowed(document.text, _located(locator, own, rejects), quoted))
        passages = [document.span(*at) for at in quoted]
        events.append(replace(new_event(kind, schema, fillers), passages=passages, meta=dict(meta)))
    found = place_all(document, labels, _located(locator, strings, rejects))
    return replace(with_labels(document, schema, found, events or None), rejects=rejects)


def _located(locator: Locator, strings: Strings, rejects: list[Reject]) -> Found:
    found = {}
    for heading, fillers in strings.items():
        located = [[(string, _literal(locator, string)) for string in filler] for filler in fillers]
        rejects += [Reject(heading, string, ABSENT) for filler in located for string, at in filler if not at.places]
        found[heading] = [kept for filler in located if (kept := [at for _, at in filler if at.places])]
    return found


def _literal(locator: Locator, string: str) -> Located:
    """A person may mean part of what looks like one number, such as the 5 of "articoli 4,5"."""
    found = locator.literal(string)
    return found if found.places else Located(Finder(locator.text).find(string), "normalised")
