"""Slot F1, as in MUC-4: whether values are found, and in the right events."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verbale.core.labels import Value, alternatives, events_of, value_text
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.scoring.averages import summarise
from verbale.scoring.metrics import Tally
from verbale.scoring.pairing import Pair
from verbale.scoring.results import Metric

TYPE, MICRO = "event type", "micro"

_ARTICLES = {
    "it": re.compile(r"\b(?:(?:il|lo|la|i|gli|le|un|uno|una)(?=\s)|(?:l|un)['’])"),
    "en": re.compile(r"(?<!\S)(?:a|an|the)(?!\S)"),
}
_PUNCTUATION = re.compile(r"[^\w\s]|_")


class _Form(NamedTuple):
    """An event as it is compared: the types that it may have, and each role's fillers as plain strings."""

    types: set[str]
    roles: dict[str, list[list[str]]]

    def slots(self) -> Counter[str]:
        return Counter({TYPE: 1} | {role: len(fillers) for role, fillers in self.roles.items()})


def has_events_to_tell_apart(gold: Sequence[Document]) -> bool:
    types = {event.type for document in gold for event in document.events or []}
    return len(types) > 1 or any(len(document.events or []) > 1 for document in gold)


def score_slots(
    pairs: Sequence[Pair], schema: Schema, language: str | None, resamples: int, seed: int
) -> dict[str, Metric]:
    """For the event type, for each role of whatever type, and for all slots together."""
    spelling = {role.casefold(): role for event in schema.events.values() for role in event.roles}
    counted = []
    for pair in pairs:
        unchecked = {name.rpartition(".")[2].casefold() for name in pair[0].unchecked}
        gold, predicted = (_forms(document, schema, language, unchecked) for document in pair)
        counted.append((_best_hits(gold, predicted), *(sum(map(_Form.slots, s), Counter()) for s in (predicted, gold))))
    slots = list(dict.fromkeys([TYPE, *spelling, *(slot for _, *sides in counted for side in sides for slot in side)]))
    tallies = [[Tally(hits[s], given[s], hits[s], wanted[s]) for s in slots] for hits, given, wanted in counted]
    metrics = zip([*slots, MICRO], summarise(np.array(tallies, float), resamples, seed), strict=False)
    return {spelling.get(slot, slot): metric for slot, metric in metrics if metric}


def _forms(document: Document, schema: Schema, language: str | None, unchecked: set[str]) -> list[_Form]:
    def form(written: str, roles: dict[str, Sequence[Sequence[Value]]]) -> _Form:
        plain = {
            role.casefold(): [[_plain(value_text(value), language) for value in filler] for filler in fillers if filler]
            for role, fillers in roles.items()
            if role.casefold() not in unchecked
        }
        return _Form(set(alternatives(written.casefold())), plain)

    if document.events:
        return [form(event.type, dict(event.roles)) for event in document.events]
    typed = events_of(document, schema)
    return [form(event.type, {h.rpartition(".")[2]: fillers for h, fillers in own.items()}) for event, own in typed]


def _plain(string: str, language: str | None) -> str:
    lower = unicodedata.normalize("NFC", string).lower()
    if language == "it":
        return " ".join(_PUNCTUATION.sub("", _ARTICLES["it"].sub(" ", lower)).split())
    return " ".join(_ARTICLES["en"].sub(" ", _PUNCTUATION.sub("", lower)).split())


def _best_hits(gold: list[_Form], predicted: list[_Form]) -> Counter[str]:
    """With events paired one to one for the most hits."""
    from scipy.optimize import linear_sum_assignment

    if not gold or not predicted:
        return Counter()
    hits = [[_hits(wanted, given) for given in predicted] for wanted in gold]
    rows, columns = linear_sum_assignment([[each.total() for each in row] for row in hits], maximize=True)
    return sum((hits[row][column] for row, column in zip(rows, columns, strict=True)), Counter())


def _hits(wanted: _Form, given: _Form) -> Counter[str]:
    """A filler is right if its first span is any span of a gold filler that no other has used."""
    if wanted.types.isdisjoint(given.types):
        return Counter()
    hits = Counter({TYPE: 1})
    for role, fillers in given.roles.items():
        unused = list(wanted.roles.get(role, []))
        for first, *_ in fillers:
            if partner := next((filler for filler in unused if first in filler), None):
                unused.remove(partner)
                hits[role] += 1
    return hits
