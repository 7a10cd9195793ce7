"""Saving a review: as one of two opinions, or as the document's reviewed labels."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from verbale.core.records import ROLE, Document, Layer, Record
from verbale.core.schema import Schema
from verbale.store import limits, tables
from verbale.store.annotating.corrections import Corrections, merged
from verbale.store.annotating.edits import Create, Edit, Editor, Review
from verbale.store.changes import Changing
from verbale.store.database import Database
from verbale.store.entities.links import save_sets
from verbale.store.entities.verdicts import record_relinks
from verbale.store.layers import annotations_of, labels_of_state, to_layer, with_annotations
from verbale.store.lookup import named, set_of
from verbale.store.records import MAIN
from verbale.store.reviewing.differences import Tally, carries_link, say_the_same, tallies
from verbale.store.reviewing.holds import Hold
from verbale.store.reviewing.queue import ADJUDICATION, lot_of
from verbale.store.subjects import State, Subject, load, revisions_of, state_at

SUGGESTED = "suggested"
"""The annotation set that keeps what a model had found in a document when it was reviewed."""

_BY_HAND = "edit annotations", "write annotations"  # the actions of changes


class Report(Record):
    """The state of a row of `tables.reviews`. It holds no text.

    A `double` review is `pending` until a `final` one gives the document its labels. `fields` and `unchanged`
    compare it with the suggestions of the `model`, if there were any.
    """

    lot: int
    adjudication: bool = False
    blind: bool = False
    double: bool = False
    audit: bool = False
    pending: bool = False
    final: bool = False
    seconds: float | None = None
    model: str | None = None
    unchanged: bool = False
    fields: dict[str, Tally] = {}


def opinion_set(reviewer: str) -> str:
    """The annotation set for that person's half of a double review."""
    return f"review:{reviewer}"[: limits.NAME_LENGTH]


def pending_reviews(database: Database, document: int) -> list[Subject]:
    reviews = tables.reviews
    return load(database, sa.select(reviews).filter_by(document=document, pending=True).order_by(reviews.c.key))


@dataclass
class Settling:
    """One person's review of one document, within one change."""

    change: Changing
    stored: Subject
    document: Document
    schema: Schema | None

    def __post_init__(self) -> None:
        self._database = self.change.database
        self.main = set_of(self._database, self.stored, MAIN)

    def save_edited(self, edits: Iterable[Edit], hold: Hold, seconds: float | None) -> None:
        """The labels as they stand, but for `edits`."""
        self._save(self._edited(self.main.state, edits), hold, seconds)

    def save_anew(self, layer: Layer, hold: Hold, seconds: float | None) -> None:
        """Labels in place of those that stand. Any that were there before keep their ids, links and incidents."""
        current = self.main.state
        given = {(mention.start, mention.end) for mention in layer.mentions}
        carriers = [each for each in to_layer(current).mentions if ROLE in each.meta]
        mentions = layer.mentions + [each for each in carriers if (each.start, each.end) not in given]
        edits = [Create(mention=replace(mention, id=None)) for mention in mentions]
        labels = self._edited({}, edits + [Create(event=replace(event, id=None)) for event in layer.events])
        uncorrected = Subject({}, version=self.main.version, state=current)
        self._save(merged(uncorrected, labels, labels_of_state(current) | labels_of_state(labels)), hold, seconds)

    def _save(self, labels: State, hold: Hold, seconds: float | None) -> None:
        """Two opinions that say the same need no adjudication."""
        earlier = pending_reviews(self._database, self.stored.key)
        is_opinion = hold.double and hold.awaits != ADJUDICATION
        is_final = not is_opinion or any(say_the_same(labels, self._opinion(each)) for each in earlier)
        is_audit = hold.audit or any(each.state.get("audit") for each in earlier)
        terms = hold.awaits == ADJUDICATION, hold.blind, is_opinion, is_audit
        report = Report(lot_of(self.stored), *terms, not is_final, is_final, seconds)
        if suggested := self._suggestions():
            report.model = ", ".join(suggested.get("remarks", {}).get("made_by", ())) or "imported labels"
            report.unchanged, report.fields = say_the_same(suggested, labels), tallies(suggested, labels)
            self._keep(SUGGESTED, suggested)
        if is_opinion:
            self._keep(opinion_set(self.change.author), labels)
        if is_final:
            self._settle(labels)
        closed = [(each, each.state | {"pending": False}) for each in earlier if is_final]
        own = Subject({"document": self.stored.key, "reviewer": self.change.author})
        self.change.save(tables.reviews, [*closed, (own, msgspec.json.decode(limits.to_json(report)))])

    def _opinion(self, review: Subject) -> State:
        return set_of(self._database, self.stored, opinion_set(review["reviewer"])).state

    def _suggestions(self) -> State:
        """The main set before people's latest edits, which may have been made outside the queue."""
        revisions = tables.revisions.c
        query = sa.select(sa.func.max(revisions.version)).join(tables.changes)
        query = query.where(revisions_of(tables.sets, self.main), tables.changes.c.action.not_in(_BY_HAND))
        state = state_at(self._database, tables.sets, self.main, self._database.value(query) or 0)
        return {} if "reviewed" in state else state

    def _keep(self, name: str, labels: State) -> None:
        """With no links, which would count as further mentions of their entities."""

        def unlinked(item: State) -> dict[str, Any]:
            return {field: value for field, value in item.items() if field not in ("entity", "incident")}

        kept = {
            f"{kind}:{item['id']}": unlinked(item) for kind, item in annotations_of(labels) if not carries_link(item)
        }
        self.change.save(tables.sets, [(set_of(self._database, self.stored, name), with_annotations({}, kept))])

    def _settle(self, labels: State) -> None:
        before, state = self.main.state, self._edited(labels, [Review()])
        Corrections.note(self.main, state, self.schema)
        save_sets(self.change, [(self.main, state)])
        base = named(self._database, tables.collections, self.stored["collection"])["knowledge_base"]
        record_relinks(self.change, base, self.main, before)

    def _edited(self, state: State, edits: Iterable[Edit]) -> State:
        editor = Editor(replace(self.main, state=state), self.document, self.schema, self.change.author)
        for edit in edits:
            editor.apply(edit)
        return editor.state
