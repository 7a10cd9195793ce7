"""The links and duplicates that wait for a person, and what people have decided."""

from typing import Unpack

from verbale.api.project import Project
from verbale.server.operations import Routes
from verbale.server.routes.shared import KNOWLEDGE_BASE, Explained, Number, Page
from verbale.store.records import Doubt, Listing, Touched, Verdict

route = Routes("Doubts")


class Answer(Explained, kw_only=True):
    """Whether the candidate is the `same` entity."""

    same: bool


@route("GET", f"{KNOWLEDGE_BASE}/doubts")
def list_doubts(
    project: Project, knowledge_base: str, entity: str | None = None, **page: Unpack[Page]
) -> Listing[Doubt]:
    """The open doubts, or those about one entity, each with its reasons. Possible duplicates come first."""
    return project.doubts.list(entity=entity, knowledge_base=knowledge_base, **page)


@route("POST", KNOWLEDGE_BASE + "/doubts/{doubt}")
def decide_doubt(project: Project, knowledge_base: str, doubt: Number, body: Answer) -> Touched:
    """Decide a doubt. The decision binds later runs, and can be undone."""
    return project.doubts.decide(doubt, knowledge_base=knowledge_base, **body.given())


@route("GET", f"{KNOWLEDGE_BASE}/verdicts")
def list_verdicts(
    project: Project, knowledge_base: str, entity: str | None = None, **page: Unpack[Page]
) -> Listing[Verdict]:
    """What people have found to be the same or different, newest first."""
    return project.doubts.decided(entity=entity, knowledge_base=knowledge_base, **page)
