"""Seeing what triage did, setting its rules, and overruling it."""

from collections.abc import Mapping, Sequence
from typing import Literal

import sqlalchemy as sa
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.triage import Cause, Estimate, Finding, Rules
from verbale.store import limits, tables
from verbale.store.changes import Changing, Part
from verbale.store.lookup import document_named
from verbale.store.records import MAIN, Listing
from verbale.store.settings import load_settings, project_row, save_settings
from verbale.store.subjects import State, Subject, find
from verbale.store.triaging.stage import Label, labels
from verbale.store.triaging.standing import TRIAGE, decisions_on

_BEGINNING = 240


class Overview(Struct):
    """`relevant` and `irrelevant` count the examples that there are to learn from."""

    version: int
    rules: Rules
    set_aside: int
    copies: int
    relevant: int
    irrelevant: int
    estimate: Estimate | None


class Triaged(Struct):
    """Where a document stands. `decided` is whether a person found it relevant, and `change` what a call just did."""

    uri: str
    collection: str
    id: str
    title: str | None
    beginning: str
    set_aside: bool
    cause: Cause | None
    reason: str | None
    keyword: str | None
    relevance: float | None
    decided: bool | None
    copy_of: str | None
    similarity: float | None
    change: int | None = None


class Triage(Part):
    def overview(self) -> Overview:
        database = self._database
        with database.reading():
            settings, said = load_settings(database), [relevant for relevant, _ in labels(database).values()]
            aside = database.count(tables.triage, tables.triage.c.aside)
            copies = database.count(tables.duplicates, ~tables.duplicates.c.denied)
            examples = sum(said), len(said) - sum(said)
            return Overview(
                project_row(database).version, settings.triage, aside, copies, *examples, settings.relevance
            )

    def set_rules(self, rules: Rules, *, version: int | None = None, message: str = "") -> Overview:
        """The next run applies them to every document."""
        with self._changing("choose triage", message) as change:
            if version is not None:
                project_row(self._database).expect(version, "The project")
            settings = load_settings(self._database)
            estimate = settings.relevance if rules.recall == settings.triage.recall else None
            save_settings(change, replace(settings, triage=rules, relevance=estimate))
            return self.overview()

    def list(
        self, kind: Literal["set_aside", "copies"] = "set_aside", *, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[Triaged]:
        """Of those set aside, the likeliest to be relevant come first."""
        triage, duplicates = tables.triage.c, tables.duplicates.c
        query = (
            sa.select(triage.document).where(triage.aside).order_by(triage.score.desc().nulls_last(), triage.document)
            if kind == "set_aside"
            else sa.select(duplicates.document).where(~duplicates.denied).order_by(duplicates.document)
        )
        with self._database.reading():
            page, total = self._page(query, offset, limit)
            return Listing([*self._records(self._database.column(page))], total, offset)

    def get(self, id: str, *, collection: str = MAIN) -> Triaged:
        with self._database.reading():
            return self._records([document_named(self._database, collection, id).key])[0]

    def decide(
        self,
        id: str,
        relevant: bool | UnsetType | None = UNSET,
        *,
        copy: bool | UnsetType | None = UNSET,
        collection: str = MAIN,
        message: str = "",
    ) -> Triaged:
        """Say whether a document is relevant, or that it is no copy. None takes a decision back."""
        if copy is True:
            raise InputError("Only a run finds copies. To put two documents together, merge their incidents.")
        said = {name: value for name, value in (("relevant", relevant), ("copy", copy)) if value is not UNSET}
        with self._changing("triage", message) as change:
            self._record(change, collection, {id: said})
            return replace(self.get(id, collection=collection), change=change.id)

    def teach(self, labels: Mapping[str, Label], *, collection: str = MAIN, message: str = "") -> None:
        """Decide on many documents, by id, in one change."""
        with self._changing("triage", message) as change:
            said = {id: {"relevant": relevant, "kind": kind or None} for id, (relevant, kind) in labels.items()}
            self._record(change, collection, said)

    def _record(self, change: Changing, collection: str, said: Mapping[str, State]) -> None:
        edits = []
        for id, decision in said.items():
            key = document_named(self._database, collection, id).key
            question = {"kind": TRIAGE, "scope": "", "document": key, "one": "", "other": ""}
            subject = find(self._database, tables.verdicts, **question) or Subject(question)
            edits.append((subject, {name: own for name, own in (subject.state | decision).items() if own is not None}))
        change.save(tables.verdicts, [(subject, state) for subject, state in edits if state or subject.version])

    def _records(self, keys: Sequence[int]) -> Sequence[Triaged]:
        documents, triage, duplicates = tables.documents, tables.triage, tables.duplicates
        original, is_copy = documents.alias(), (duplicates.c.document == documents.c.key) & ~duplicates.c.denied
        source = documents.join(tables.texts).outerjoin(triage).outerjoin(duplicates, is_copy)
        query = sa.select(
            *documents.c["key", "collection", "id", "title"],
            sa.func.substr(tables.texts.c.text, 1, _BEGINNING),
            *triage.c["aside", "cause", "keyword", "score"],
            original.c.id,
            duplicates.c.similarity,
        ).select_from(source.outerjoin(original, original.c.key == duplicates.c.original))
        decisions, found = decisions_on(self._database, keys), {}
        for key, *row in self._database.rows(query.where(documents.c.key.in_(keys))):
            collection, id, title, beginning, aside, cause, keyword, score, *copy = row
            decided = decisions.get(key, {}).get("relevant")
            finding = Finding(cause if decided is None and cause else "person", keyword, score) if aside else Finding()
            why = bool(aside), finding.cause, finding.reason, finding.keyword, score, decided
            found[key] = Triaged(self._uris.document(collection, id), collection, id, title, beginning, *why, *copy)
        return [found[key] for key in keys]
