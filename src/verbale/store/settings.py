"""The state of the project itself: its schema, and what `run` works with."""

from typing import Any

import msgspec

from verbale.core.records import Record
from verbale.core.schema import Schema
from verbale.core.triage import Estimate, Rules
from verbale.models.embedder import DEFAULT_EMBEDDER
from verbale.models.llm.settings import LLM
from verbale.store import tables
from verbale.store.changes import Changing
from verbale.store.database import Database
from verbale.store.layers import Label, Relabel, labels_in
from verbale.store.limits import to_json
from verbale.store.reviewing.plan import Lesson, Plan
from verbale.store.subjects import Subject, find


class Rename(Record):
    """A label that a change renamed or, if there is no `new`, dropped."""

    change: int
    old: Label
    new: Label | None = None


class Settings(msgspec.Struct):
    """`extractor` describes what finds the annotations, and `since` is the change that chose it. With no `embedder`,
    there is no search by meaning."""

    schema: Schema | None = None
    renames: list[Rename] = []
    extractor: dict[str, Any] | None = None
    since: int = 0
    embedder: str | None = DEFAULT_EMBEDDER
    link: bool = True
    group: bool | None = None  # by default, only where there are events
    imports: list[int] = []  # the keys of the files of facts and the lessons that are active
    answerer: LLM | None = None  # the language model for questions
    triage: Rules = msgspec.field(default_factory=Rules)
    relevance: Estimate | None = None
    review: Plan = msgspec.field(default_factory=Plan)
    lesson: Lesson | None = None

    def renamed_after(self, change: int) -> Relabel:
        """From the names at a change to today's. A name that the schema lacks follows earlier renames too."""
        known = set(labels_in(self.schema)) if self.schema else set()

        def relabel(label: Label) -> Label:
            last = change if label in known else 0
            for rename in self.renames:
                if rename.change > last and rename.old == label and rename.new:
                    label, last = rename.new, rename.change
            return label

        return relabel


def project_row(database: Database) -> Subject:
    row = find(database, tables.project)
    assert row
    return row


def load_settings(database: Database) -> Settings:
    return msgspec.convert(project_row(database).state, Settings)


def save_settings(change: Changing, settings: Settings) -> None:
    change.save(tables.project, [(project_row(change.database), msgspec.json.decode(to_json(settings)))])
