"""Incidents, people's decisions on them, and the pairs that may be one."""

from pathlib import Path
from typing import Any, Literal, Unpack

from verbale.api.incidents import incidents
from verbale.api.project import Project
from verbale.server.operations import Download, Routes
from verbale.server.routes.shared import Explained, Number, Page, Versioned
from verbale.store.incidents.incidents import Order
from verbale.store.incidents.records import Incident, IncidentDoubt, IncidentSummary, Report
from verbale.store.records import MAIN, Listing, Touched, Version

route = Routes("Incidents")
INCIDENT = "/incidents/{incident}"


class IncidentSplit(Versioned, kw_only=True):
    """The `reports` to take out of the incident at `version`."""

    reports: list[Report]


class IncidentMove(IncidentSplit, kw_only=True):
    """`to` is the id of the incident that gets the reports."""

    to: str


class IncidentMerge(Explained, kw_only=True):
    """The `ids` of the incidents to merge into this one, and the `versions` at which any of them were read."""

    ids: list[str]
    versions: dict[str, Number] = {}


class IncidentValue(Versioned, kw_only=True):
    """A claim's `value`, or one as a person types it, such as `at least 8`. Null says that it is unknown."""

    value: Any


class IncidentAnswer(Explained, kw_only=True):
    """Whether the two are the `same` incident."""

    same: bool


@route("GET", "/incidents")
def list_incidents(
    project: Project,
    query: str = "",
    type: str | None = None,
    conflicts: bool = False,
    document: str | None = None,
    collection: str = MAIN,
    order: Order = "date",
    **page: Unpack[Page],
) -> Listing[IncidentSummary]:
    """The incidents, or those with some words, of one type, with unsettled conflicts, or of one document."""
    return project.incidents.list(
        query=query, type=type, conflicts=conflicts, document=document, collection=collection, order=order, **page
    )


@route("GET", INCIDENT)
def get_incident(project: Project, incident: str) -> Incident:
    """An incident with its members and all claims. One that was merged away gives the one that it went into."""
    return project.incidents.get(incident)


@route("GET", f"{INCIDENT}/versions")
def list_incident_versions(project: Project, incident: str, **page: Unpack[Page]) -> Listing[Version]:
    """The versions of an incident, newest first."""
    return project.incidents.versions(incident, **page)


@route("POST", f"{INCIDENT}/move")
def move_reports(project: Project, incident: str, body: IncidentMove) -> Touched:
    """Move some documents or events to another incident."""
    return project.incidents.move(incident, **body.given())


@route("POST", f"{INCIDENT}/merge")
def merge_incidents(project: Project, incident: str, body: IncidentMerge) -> Touched:
    """Merge other incidents into this one."""
    return project.incidents.merge(into=incident, **body.given())


@route("POST", f"{INCIDENT}/split")
def split_incident(project: Project, incident: str, body: IncidentSplit) -> Touched:
    """Move some documents or events to a new incident, whose URI comes first in the reply."""
    return project.incidents.split(incident, **body.given())


@route("PUT", INCIDENT + "/values/{name}")
def overrule_value(project: Project, incident: str, name: str, body: IncidentValue) -> Touched:
    """Overrule a coded value, or the modality."""
    return project.incidents.overrule(incident, name, **body.given())


@route("DELETE", INCIDENT + "/values/{name}")
def reset_value(project: Project, incident: str, name: str, version: Number, message: str = "") -> Touched:
    """Let the schema's rule pick a value again."""
    return project.incidents.reset(incident, name, version=version, message=message)


@route("GET", "/incident-doubts")
def list_incident_doubts(project: Project, incident: str | None = None, **page: Unpack[Page]) -> Listing[IncidentDoubt]:
    """The pairs of incidents that may be one, likeliest first, each with its reasons."""
    return project.incidents.doubts(incident=incident, **page)


@route("POST", "/incident-doubts/{doubt}")
def decide_incident_doubt(project: Project, doubt: Number, body: IncidentAnswer) -> Touched:
    """Decide whether two incidents are one. The decision can be undone."""
    return project.incidents.decide(doubt, **body.given())


@route("GET", "/incident-table")
def export_incidents(
    project: Project,
    scratch: Path,
    format: Literal["csv", "xlsx", "jsonl"] = "csv",
    type: str | None = None,
    delimiter: str = ",",
) -> Download:
    """One row for each incident, with its values, their quotes and their sources."""
    incidents(project, file := scratch / f"incidents.{format}", type=type, delimiter=delimiter)
    return Download.of(file)
