"""The review queue, as one person works through it."""

import math
from collections.abc import Iterable
from typing import Any, get_args

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from verbale.core.errors import ConflictError, InputError
from verbale.core.records import Layer
from verbale.store import tables
from verbale.store.annotating.corrections import Corrections
from verbale.store.annotating.edits import Edit
from verbale.store.changes import Part
from verbale.store.database import Row
from verbale.store.documents import annotated_documents
from verbale.store.layers import to_layer
from verbale.store.lookup import document_named, named, set_of, with_texts
from verbale.store.records import MAIN
from verbale.store.reviewing.differences import say_the_same
from verbale.store.reviewing.holds import Hold, Holds
from verbale.store.reviewing.plan import Plan
from verbale.store.reviewing.quality import quality
from verbale.store.reviewing.queue import ADJUDICATION, waiting
from verbale.store.reviewing.records import Batch, Item, Outcome, Quality, Task, Waiting
from verbale.store.reviewing.settling import Settling, opinion_set, pending_reviews
from verbale.store.settings import load_settings, save_settings
from verbale.store.subjects import Subject, find, state_at
from verbale.store.triaging.triage import Triage

MOST_AT_ONCE = 200


class Reviews(Part):
    def take(self, count: int = 1, *, task: Task = "review", collection: str | None = None) -> Batch:
        """Up to `count` items: first those that the author holds, then the next in the queue.

        Nobody else is given them for half an hour, which starts again with each call.
        """
        if not 1 <= count <= MOST_AT_ONCE:
            raise InputError(f"Take 1 to {MOST_AT_ONCE} items at once, not {count}.")
        if task not in get_args(Task):
            raise InputError(f"The task is `review` or `adjudication`, not {task!r}.")
        with self._database.writing():
            if collection is not None:
                named(self._database, tables.collections, collection)
            holds = self._holds().take(count, task, collection)
            return Batch(list(map(self._item, holds)), waiting(self._database, collection))

    def take_document(self, document: str, *, collection: str = MAIN) -> Item:
        """That document, whatever its place in the queue."""
        with self._database.writing():
            return self._item(self._holds().take_one(self._entry(document_named(self._database, collection, document))))

    def submit(
        self,
        document: str,
        layer: Layer | None = None,
        *,
        edits: Iterable[Edit] = (),
        version: int | None = None,
        seconds: float | None = None,
        collection: str = MAIN,
        message: str = "",
    ) -> Outcome:
        """Accept a document's labels, after any `edits`; or give its whole `layer`, as blind work and adjudication do.

        It is a conflict if its labels have changed since `version`, by default the one that was handed out.
        """
        database, edits = self._database, list(edits)
        if layer is not None and edits:
            raise InputError("Give the whole layer or the edits to it, and not both.")
        if seconds is not None and not 0 <= seconds < math.inf:
            raise InputError(f"The seconds must be 0 or more, not {seconds}.")
        with self._changing("review", message or f"Review {document}") as change:
            stored, holds = document_named(database, collection, document), self._holds()
            entry = self._entry(stored)
            hold = holds.earlier(entry) or holds.unheld(entry)
            settling = Settling(change, stored, with_texts(database, [stored])[0], load_settings(database).schema)
            self._check_unchanged(document, settling.main, hold, hold.version if version is None else version)
            if layer is not None:
                settling.save_anew(layer, hold, seconds)
            elif hold.blind or hold.awaits == ADJUDICATION:
                raise InputError(f"{document} came with no suggestions to accept. Give all of its labels.")
            else:
                settling.save_edited(edits, hold, seconds)
            holds.release(document=stored.key)
            awaits = database.value(sa.select(tables.queue.c.awaits).filter_by(document=stored.key))
            return Outcome(self._uris.document(collection, document), change.id, awaits or "reviewed")

    def dismiss(self, document: str, *, collection: str = MAIN, message: str = "") -> Outcome:
        """Say that it is not relevant. It is set aside, and triage learns from it."""
        with self._database.writing():
            triage = Triage(self._database, self._author, self._uris)
            triaged = triage.decide(document, relevant=False, collection=collection, message=message)
            self._holds().release(document=document_named(self._database, collection, document).key)
            return Outcome(triaged.uri, triaged.change, "set aside")

    def skip(self, document: str, *, collection: str = MAIN) -> Outcome:
        """Leave it to others. The author is not given it again for a day."""
        with self._database.writing():
            self._holds().skip(self._entry(document_named(self._database, collection, document)))
        return Outcome(self._uris.document(collection, document), None, "skipped")

    def release(self, *, skipped: bool = False) -> Waiting:
        """Put back all that the author holds. With `skipped`, those that they skipped come round again too."""
        with self._database.writing():
            self._holds().release(**({} if skipped else {"skipped": False}))
            return waiting(self._database)

    def plan(self, *, message: str = "", **changes: Any) -> Plan:
        """The plan, after any changes to its `order` and its shares: `blind`, `double` and `audit`."""
        if not changes:
            return load_settings(self._database).review
        with self._changing("plan review", message) as change:
            settings = load_settings(self._database)
            try:
                plan = msgspec.convert(msgspec.structs.asdict(settings.review) | changes, Plan)
            except msgspec.ValidationError as error:
                raise InputError(f"That is not a plan for review: {error}") from None
            save_settings(change, replace(settings, review=plan))
            return plan

    def quality(self) -> Quality:
        """Progress, pace, acceptance by field, and each model's error rate in the audit."""
        with self._database.reading():
            return quality(self._database)

    def _holds(self) -> Holds:
        return Holds(self._database, self._author, load_settings(self._database).review)

    def _entry(self, stored: Subject) -> Row:
        """Its row in the queue, if the author may work on it."""
        database, id = self._database, stored["id"]
        if not (entries := database.rows(sa.select(tables.queue).filter_by(document=stored.key))):
            raise InputError(f"{id} is a chat, or a notice in one. It is a chat's messages that are reviewed.")
        if entries[0].awaits is None:
            by = set_of(database, stored, MAIN).state.get("reviewed", {}).get("by")
            raise ConflictError(f"{id} was reviewed by {by}." if by else f"{id} is set aside as not relevant.")
        if [each["reviewer"] for each in pending_reviews(database, stored.key)] == [self._author]:
            raise ConflictError(f"{self._author} has reviewed {id}, which now waits for a second person.")
        return entries[0]

    def _check_unchanged(self, document: str, main: Subject, hold: Hold, version: int) -> None:
        """New links are no conflict. Nor are a model's new labels, to somebody who did not start from the old."""
        if version == main.version:
            return
        is_unseen = (hold.blind or hold.awaits == ADJUDICATION) and Corrections.of(main) == Corrections()
        if not (is_unseen or say_the_same(state_at(self._database, tables.sets, main, version), main.state)):
            raise ConflictError(f"The labels of {document} changed after it was handed out. Take it again.")

    def _item(self, hold: Hold) -> Item:
        database, stored = self._database, find(self._database, tables.documents, key=hold.document)
        assert stored
        uri, collection = self._uris.document(stored["collection"], stored["id"]), stored["collection"]
        if hold.blind:
            document = replace(with_texts(database, [stored])[0], incidents=[])
            return Item(uri, collection, "review", hold.version, True, None, document, {})
        document = annotated_documents(database, [stored.key])[stored.key]
        if hold.awaits == ADJUDICATION:
            reviewers = [each["reviewer"] for each in pending_reviews(database, stored.key)]
            opinions = {name: to_layer(set_of(database, stored, opinion_set(name)).state) for name in reviewers}
            first = opinions[reviewers[0]]
            document = replace(document, mentions=first.mentions, events=first.events, rejects=[], made_by=[])
            return Item(uri, collection, "adjudication", hold.version, False, None, document, opinions)
        uncertainty = database.value(sa.select(tables.queue.c.uncertainty).filter_by(document=stored.key))
        return Item(uri, collection, "review", hold.version, False, round(uncertainty, 3), document, {})
