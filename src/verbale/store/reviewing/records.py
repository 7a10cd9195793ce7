"""What the review queue answers with."""

from typing import Literal

from msgspec import Struct

from verbale.core.records import Document, Layer
from verbale.store.reviewing.plan import Lesson, Plan

Task = Literal["review", "adjudication"]


class Item(Struct):
    """A document for one person to work on. `version` is that of its main set.

    A `blind` one comes with no labels and no `uncertainty`. One to adjudicate has each reviewer's `opinions`,
    and the first of them as its labels.
    """

    uri: str
    collection: str
    task: Task
    version: int
    blind: bool
    uncertainty: float | None
    document: Document
    opinions: dict[str, Layer]


class Waiting(Struct):
    """How many documents wait for a first `review`, for a `second`, and for `adjudication`."""

    review: int = 0
    second: int = 0
    adjudication: int = 0


class Batch(Struct):
    items: list[Item]
    waiting: Waiting


class Outcome(Struct):
    """Where a document stands after a review. `change` is what to undo."""

    uri: str
    change: int | None
    standing: Literal["reviewed", "second", "adjudication", "set aside", "skipped"]


class Acceptance(Struct):
    """Of the values that a model `suggested`, people `kept` some; they `added` others. `rate` is from 0 to 100."""

    suggested: int
    kept: int
    added: int
    rate: float | None


class Work(Struct):
    """Reviews of one kind, or by one person. `seconds` is the median of those that were timed, and `unchanged`
    counts those that ended with just what a model had suggested."""

    reviews: int
    unchanged: int
    seconds: float | None
    overall: Acceptance
    fields: dict[str, Acceptance]


class Rate(Struct):
    """From 0 to 100, with its 95% interval."""

    rate: float
    low: float
    high: float


class Audit(Struct):
    """A model's errors in a random sample: the `documents` with any, and the `values` that were wrong or missing."""

    model: str
    sample: int
    documents: Rate
    values: Rate | None


class Quality(Struct):
    """`audits` has one entry for each model, the latest first."""

    plan: Plan
    waiting: Waiting
    reviewed: int
    prefilled: Work
    blind: Work
    adjudicated: int
    reviewers: dict[str, Work]
    audits: list[Audit]
    lesson: Lesson | None
