"""The review queue, its figures, and learning from it."""

from typing import Annotated

import msgspec
from starlette.exceptions import HTTPException

from verbale.api.agreeing import agreement
from verbale.api.embedding import NO_EMBEDDER
from verbale.api.project import Project
from verbale.core.records import Layer
from verbale.scoring.agreement_results import Agreement
from verbale.server.jobs import Job, Jobs
from verbale.server.operations import Body, Routes
from verbale.server.routes.jobs import Training
from verbale.server.routes.shared import DOCUMENT, Explained, Number
from verbale.store.annotating.edits import Edit
from verbale.store.reviewing.plan import Order, Plan
from verbale.store.reviewing.records import Batch, Item, Outcome, Quality, Task, Waiting
from verbale.store.reviewing.reviews import MOST_AT_ONCE, Reviews
from verbale.store.reviewing.sides import Between

route = Routes("Review")

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)] | msgspec.UnsetType


class AsReviewer(Body, kw_only=True):
    """In a project with no users, `reviewer` says who is at work. Otherwise the token does."""

    reviewer: str | None = None


class Taking(AsReviewer, kw_only=True):
    """How many items to hold, with those held already."""

    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_AT_ONCE)] = 1
    task: Task = "review"
    collection: str | None = None


class Release(AsReviewer, kw_only=True):
    """With `skipped`, the documents that the reviewer skipped come round again."""

    skipped: bool = False


class Dismissal(AsReviewer, kw_only=True):
    """`message` says why, for the history."""

    message: str = ""


class Submission(Dismissal, kw_only=True):
    """`edits` to the suggestions, where none accepts them; or the whole `layer`. `version` is the item's."""

    edits: list[Edit] = []
    layer: Layer | None = None
    version: Number | None = None
    seconds: Annotated[float, msgspec.Meta(ge=0)] | None = None


class PlanChanges(Explained, kw_only=True):
    """What is left out stays as it is."""

    order: Order | msgspec.UnsetType = msgspec.UNSET
    blind: _Share = msgspec.UNSET
    double: _Share = msgspec.UNSET
    audit: _Share = msgspec.UNSET


class Reviewer(msgspec.Struct):
    """`free` is whether a request may name another reviewer, which it may until the project has users."""

    name: str
    free: bool


@route("GET", "/review/reviewer")
def get_reviewer(project: Project) -> Reviewer:
    """In whose name reviews are made."""
    return Reviewer(project.author, not project.users.list())


@route("POST", "/review/take")
def take_items(project: Project, body: Taking) -> Batch:
    """Take the next documents to review or to adjudicate. Nobody else is given them for half an hour."""
    return _reviews(project, body).take(body.count, task=body.task, collection=body.collection)


@route("POST", "/review/release")
def release_items(project: Project, body: Release) -> Waiting:
    """Put back all that the reviewer holds."""
    return _reviews(project, body).release(skipped=body.skipped)


@route("POST", f"{DOCUMENT}/review/take")
def take_item(project: Project, collection: str, document: str, body: AsReviewer) -> Item:
    """Take one document, whatever its place in the queue."""
    return _reviews(project, body).take_document(document, collection=collection)


@route("POST", f"{DOCUMENT}/review")
def submit_review(project: Project, collection: str, document: str, body: Submission) -> Outcome:
    """Accept or correct a document's labels, or adjudicate it."""
    given = {name: value for name, value in body.given().items() if name != "reviewer"}
    return _reviews(project, body).submit(document, collection=collection, **given)


@route("POST", f"{DOCUMENT}/review/dismiss")
def dismiss_item(project: Project, collection: str, document: str, body: Dismissal) -> Outcome:
    """Say that a document is not relevant. It is set aside, and triage learns from it."""
    return _reviews(project, body).dismiss(document, collection=collection, message=body.message)


@route("POST", f"{DOCUMENT}/review/skip")
def skip_item(project: Project, collection: str, document: str, body: AsReviewer) -> Outcome:
    """Leave a document to other reviewers for a day."""
    return _reviews(project, body).skip(document, collection=collection)


@route("GET", "/review/plan")
def get_plan(project: Project) -> Plan:
    """The queue's order, and the shares that go blind, to two reviewers and into the audit."""
    return project.reviews.plan()


@route("PATCH", "/review/plan")
def change_plan(project: Project, body: PlanChanges) -> Plan:
    """Change the plan. It holds for the documents that are handed out from now on."""
    return project.reviews.plan(**body.given())


@route("GET", "/review/quality")
def get_quality(project: Project) -> Quality:
    """Progress, pace, acceptance by field, each model's error rate, and the last lesson."""
    return project.reviews.quality()


@route("GET", "/agreement")
def get_agreement(
    project: Project,
    set: tuple[str, ...] = (),
    between: Between | None = None,
    collection: str | None = None,
    meaning: bool = True,
) -> Agreement:
    """Agreement between two or more annotation sets, or between the sides of the review queue.

    With `meaning`, values are also matched by the project's embedder, if it has one.
    """
    embedder = None if meaning else NO_EMBEDDER
    return agreement(project, sets=set, between=between, collection=collection, embedder=embedder)


@route("POST", "/learn", status=202)
def start_learning(project: Project, jobs: Jobs, body: Training) -> Job:
    """Start to learn from the corrections. The better model is kept, and the quality figures have the comparison."""
    return jobs.start(project, "learn", body.given() | {"encoder": jobs.encoder})


def _reviews(project: Project, body: AsReviewer) -> Reviews:
    if body.reviewer in (None, project.author):
        return project.reviews
    if project.users.list():
        raise HTTPException(403, "This project has users, so it is the token that says who reviews.")
    return project.acting_as(body.reviewer or "").reviews
