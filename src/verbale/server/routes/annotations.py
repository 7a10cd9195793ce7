"""Annotation sets, and single annotations."""

from typing import Any, Unpack

import msgspec

from verbale.api.project import Project
from verbale.core.records import Detail, Event, Layer, Mention, Section
from verbale.server.operations import Body, Routes
from verbale.server.routes.shared import DOCUMENT, SET, Number, Page, Versioned
from verbale.store.annotating.edits import Create, Delete, Edit, Replace
from verbale.store.records import Annotation, AnnotationSet, Difference, Listing, Version

route = Routes("Annotations")

ANNOTATION = SET + "/annotations/{annotation}"


class Edits(Versioned, kw_only=True):
    """Edits that were made on `version`, which is 0 for a set that does not exist yet."""

    edits: list[Edit]


class SetContent(Versioned, kw_only=True):
    """All the annotations of a set, to put in the place of those at `version`."""

    mentions: list[Mention] = []
    events: list[Event] = []
    sections: list[Section] = []


class OneAnnotation(Versioned, kw_only=True):
    """One of a mention, an event and a section, for the set at `version`."""

    mention: Mention | None = None
    event: Event | None = None
    section: Section | None = None


class Rollback(Versioned, kw_only=True):
    """Go from `version` back `to` an earlier one."""

    to: Number


class TypedValue(Body, kw_only=True):
    """What a person `typed` for the value `name` of a `type` of event."""

    type: str
    name: str
    typed: str


class EnteredValue(msgspec.Struct):
    """For an event's `values` and `details`."""

    value: Any
    detail: Detail


@route("GET", f"{DOCUMENT}/entities")
def name_entities(project: Project, collection: str, document: str) -> dict[str, str]:
    """By id, the names of the entities that any set of a document links to."""
    return project.annotations.entity_names(document, collection=collection)


@route("POST", "/values", role="reader")
def read_value(project: Project, body: TypedValue) -> EnteredValue:
    """Read a value as the schema's variable takes it, such as `at least 8`. Nothing is saved."""
    return EnteredValue(*project.annotations.read_value(**body.given()))


@route("GET", SET)
def get_set(project: Project, collection: str, document: str, set: str, version: Number | None = None) -> AnnotationSet:
    """An annotation set as it is, or as it was at a version."""
    return project.annotations.get(document, set=set, collection=collection, version=version)


@route("PUT", SET)
def write_set(project: Project, collection: str, document: str, set: str, body: SetContent) -> AnnotationSet:
    """Replace all the annotations of a set, or create the set."""
    layer = Layer(body.mentions, body.events, body.sections)
    return project.annotations.write(
        document, layer, version=body.version, set=set, collection=collection, message=body.message
    )


@route("DELETE", SET)
def delete_set(
    project: Project, collection: str, document: str, set: str, version: Number, message: str = ""
) -> AnnotationSet:
    """Delete a set. Its versions stay, so it can be rolled back."""
    return project.annotations.delete(document, version=version, set=set, collection=collection, message=message)


@route("POST", f"{SET}/edits")
def edit_set(project: Project, collection: str, document: str, set: str, body: Edits) -> AnnotationSet:
    """Make several edits as one new version, or none of them."""
    return project.annotations.edit(document, set=set, collection=collection, **body.given())


@route("GET", f"{SET}/versions")
def list_set_versions(
    project: Project, collection: str, document: str, set: str, **page: Unpack[Page]
) -> Listing[Version]:
    """The versions of a set, newest first."""
    return project.annotations.versions(document, set=set, collection=collection, **page)


@route("GET", f"{SET}/compare")
def compare_versions(
    project: Project, collection: str, document: str, set: str, old: Number, new: Number
) -> list[Difference]:
    """The annotations that two versions of a set disagree on."""
    return project.annotations.compare(document, old, new, set=set, collection=collection)


@route("POST", f"{SET}/rollback")
def roll_back_set(project: Project, collection: str, document: str, set: str, body: Rollback) -> AnnotationSet:
    """Make a new version that equals an earlier one."""
    return project.annotations.rollback(document, set=set, collection=collection, **body.given())


@route("POST", f"{SET}/annotations", status=201)
def create_annotation(project: Project, collection: str, document: str, set: str, body: OneAnnotation) -> AnnotationSet:
    """Add one annotation."""
    edit = Create(body.mention, body.event, body.section)
    return edit_set(project, collection, document, set, Edits(edits=[edit], version=body.version, message=body.message))


@route("GET", ANNOTATION)
def get_annotation(project: Project, collection: str, document: str, set: str, annotation: str) -> Annotation:
    """One mention, event or section."""
    return project.annotations.one(document, annotation, set=set, collection=collection)


@route("PUT", ANNOTATION)
def replace_annotation(
    project: Project, collection: str, document: str, set: str, annotation: str, body: OneAnnotation
) -> AnnotationSet:
    """Replace one annotation. It keeps its id."""
    edit = Replace(body.mention, body.event, body.section)
    edit.item.id = annotation
    return edit_set(project, collection, document, set, Edits(edits=[edit], version=body.version, message=body.message))


@route("DELETE", ANNOTATION)
def delete_annotation(
    project: Project, collection: str, document: str, set: str, annotation: str, version: Number, message: str = ""
) -> AnnotationSet:
    """Delete one annotation."""
    edits = Edits(edits=[Delete(annotation)], version=version, message=message)
    return edit_set(project, collection, document, set, edits)
