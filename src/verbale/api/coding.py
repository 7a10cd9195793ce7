"""One row for each incident, and places on the map."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from verbale.api.coders import load_gazetteer, make_coder
from verbale.api.files import Inputs, SchemaSource, Summary, stream
from verbale.coding.reconciling import Report, reconcile
from verbale.coding.rows import Cell, commonest_type, headings, incident_row
from verbale.core.errors import InputError
from verbale.core.labels import event_type
from verbale.core.progress import log, progress_bar
from verbale.core.records import Document, Event, Place
from verbale.core.schema import EventType, Schema
from verbale.core.schema_file import load_schema
from verbale.core.text import text_digest
from verbale.core.variables import infer_variables
from verbale.models.folder import Model
from verbale.readers import Columns
from verbale.writers import write_rows


@dataclass
class IncidentTable:
    """`summary` counts the documents that were read."""

    columns: list[str]
    rows: list[list[Cell]]
    summary: Summary

    def write(self, output: str | Path, delimiter: str = ",") -> None:
        write_rows(self.columns, self.rows, output, delimiter=delimiter)


def code(
    inputs: Inputs,
    model: str | Path | Model | None = None,
    *,
    schema: SchemaSource | None = None,
    gazetteer: str | Path | None = None,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
) -> IncidentTable:
    """Reconcile the values of grouped documents, into a row for each incident with its quotes and sources.

    With a `model` or a `schema`, events that have no values are coded first. With neither, the variables are inferred
    from the values, and the most reported wins.
    """
    models = [] if model is None else [model if isinstance(model, Model) else Model(model)]
    known = load_schema(schema) if schema else next((each.schema for each in models), None)
    if known and not any(kind.values for kind in known.events.values()):
        raise InputError(f"The schema {known.name} has no `values` to code.")
    summary = Summary()
    documents: Iterable[Document] = stream(inputs, known, columns, skip, examples=True)
    documents = (document for document in summary.watch(documents) if not document.meta.get("set_aside"))
    if known:
        documents = map(make_coder(known, models, gazetteer).complete, documents)
    with progress_bar(iterable=documents, unit=" documents") as counted:
        incidents = _reports_by_incident(counted)
    final = known or _inferred([report.event for reports in incidents.values() for report in reports])
    rows = []
    for id, reports in incidents.items():
        kind = final.events.get(event_type(commonest_type(reports) or "", final) or "")
        rows.append(list(incident_row(id, reports, reconcile(reports, kind), final).values()))
    return IncidentTable(headings(final), rows, summary)


def locate(name: str, context: str = "", *, gazetteer: str | Path | None = None) -> Place | None:
    """The country and coordinates of a place, or None unless it is clear which is meant.

    The other places in the text `context` choose among namesakes. `gazetteer` names a file of further places.
    """
    return load_gazetteer(gazetteer).resolve(name, context)


def _reports_by_incident(documents: Iterable[Document]) -> dict[str, list[Report]]:
    """Texts that are the same are copies, as are those that `triage` marked."""
    incidents: dict[str, list[Report]] = defaultdict(list)
    originals: dict[str, str] = {}
    eventless = ungrouped = 0
    for document in (document for document in documents if not document.failed):
        original = originals.setdefault(text_digest(document.text), str(document.meta.get("copy_of") or document.id))
        date, events = str(document.meta.get("date") or "") or None, document.events or []
        eventless += not events
        for number, event in enumerate(events):
            id = event.incident or next(iter(document.incidents if len(events) == 1 else ()), None)
            ungrouped += not id
            slim = replace(event, roles={}, passages=[])
            report = Report(document.id, slim, date, None if original == document.id else original)
            incidents[id or event.id or f"{document.id}/{number}"].append(report)
    if eventless:
        log.info("Documents that tell of no event, and so are in no row: %s.", f"{eventless:,}")
    if ungrouped:
        log.warning("Events with no incident, and so a row each: %s. Run `verbale group` on them.", f"{ungrouped:,}")
    return incidents


def _inferred(events: list[Event]) -> Schema:
    if not (variables := infer_variables(events)):
        raise InputError("No event has a value. Say what to code, with --schema or --model.")
    return Schema("inferred", events={event.type: EventType(values=variables) for event in events})
