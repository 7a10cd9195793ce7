"""The history, undoing, and erasing, which cannot be undone."""

from typing import Annotated, Unpack

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from verbale.api import managing
from verbale.api.project import Project
from verbale.server.operations import Routes
from verbale.server.routes.project import without_folders
from verbale.server.routes.shared import Explained, Number, Page
from verbale.store.records import Change, Erased, Listing, Touched

route = Routes("History and erasing")


class Erasure(Explained, kw_only=True):
    """One of: `documents` of a `collection`, `entities` of a `knowledge_base`, either of those whole, and a `model`."""

    documents: Annotated[list[str], msgspec.Meta(min_length=1)] | UnsetType = UNSET
    entities: Annotated[list[str], msgspec.Meta(min_length=1)] | UnsetType = UNSET
    collection: str | None = None
    knowledge_base: str | None = None
    model: str | None = None


@route("GET", "/history")
def list_changes(project: Project, author: str | None = None, **page: Unpack[Page]) -> Listing[Change]:
    """The changes, newest first."""
    return project.history.list(author=author, **page)


@route("GET", "/history/{change}")
def get_change(project: Project, change: Number) -> Change:
    """Who made a change, when and why."""
    return project.history.get(change)


@route("GET", "/history/{change}/touched")
def list_touched(project: Project, change: Number, **page: Unpack[Page]) -> Listing[str]:
    """The URIs of what a change touched."""
    return project.history.touched(change, **page)


@route("POST", "/history/{change}/undo")
def undo_change(project: Project, change: Number, body: Explained) -> Touched:
    """Take a change back, as a new change."""
    return project.history.undo(change, message=body.message)


@route("POST", "/erase")
def erase(project: Project, body: Erasure) -> Erased:
    """Erase for good, from the history, the indexes and the files on disk.

    An empty list is refused, so that an empty selection never erases the whole collection or knowledge base.
    """
    erased = managing.erase(project, **body.given())
    return replace(erased, models=without_folders(erased.models))
