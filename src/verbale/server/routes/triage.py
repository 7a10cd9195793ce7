"""What was set aside or found to be a copy, the rules for it, and people's decisions."""

from typing import Literal, Unpack

from msgspec import UNSET, UnsetType

from verbale.api.project import Project
from verbale.core.triage import Rules
from verbale.server.operations import Routes
from verbale.server.routes.shared import DOCUMENT, Explained, Page, Versioned
from verbale.store.records import Listing
from verbale.store.triaging.triage import Overview, Triaged

route = Routes("Triage")


class NewRules(Versioned, kw_only=True):
    rules: Rules


class Relevance(Explained, kw_only=True):
    """`copy` can only deny that it is one. Null takes a decision back."""

    relevant: bool | UnsetType | None = UNSET
    copy: bool | UnsetType | None = UNSET


@route("GET", "/triage")
def get_triage(project: Project) -> Overview:
    """The rules of triage, what they have done, and how well the classifier does."""
    return project.triage.overview()


@route("PUT", "/triage")
def set_triage(project: Project, body: NewRules) -> Overview:
    """Change the rules. The next run applies them."""
    return project.triage.set_rules(**body.given())


@route("GET", "/triage/documents")
def list_triaged(
    project: Project, kind: Literal["set_aside", "copies"] = "set_aside", **page: Unpack[Page]
) -> Listing[Triaged]:
    """The documents that were set aside, the likeliest to be relevant first; or the copies."""
    return project.triage.list(kind, **page)


@route("GET", f"{DOCUMENT}/triage")
def get_triaged(project: Project, collection: str, document: str) -> Triaged:
    """Whether a document is set aside and why, and whether it is a copy."""
    return project.triage.get(document, collection=collection)


@route("PUT", f"{DOCUMENT}/triage")
def decide_triaged(project: Project, collection: str, document: str, body: Relevance) -> Triaged:
    """Say whether a document is relevant, or that it is no copy. The decision binds later runs, and can be undone."""
    return project.triage.decide(document, collection=collection, **body.given())
