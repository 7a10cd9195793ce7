"""Documents as GateNLP's JSON, for outside annotators. The versions that were read travel in a document feature."""

from typing import Unpack

import msgspec

from verbale.api.adding import add
from verbale.api.project import Project
from verbale.core.records import Document
from verbale.interchange.gate import GateDocument, from_gate, to_gate
from verbale.interchange.gate.features import OURS, take
from verbale.interchange.offsets import OffsetType
from verbale.server.operations import Routes
from verbale.server.routes.documents import Adding
from verbale.server.routes.shared import COLLECTION, DOCUMENT, Number
from verbale.store.records import MAIN, Added

route = Routes("GateNLP")

_FEATURE = "versions"


class _Versions(msgspec.Struct):
    meta: Number = 0
    sets: dict[str, Number] = {}


@route("GET", f"{DOCUMENT}/gatenlp")
def get_gatenlp(project: Project, collection: str, document: str, offsets: OffsetType = "p") -> GateDocument:
    """A document with all its sets, counted in code points (p) or UTF-16 units (j)."""
    stored = project.documents.get(document, collection=collection)
    gate = to_gate(stored.document, offsets)
    gate.features[OURS + _FEATURE] = _Versions(stored.version, stored.sets)
    return gate


@route("PUT", f"{DOCUMENT}/gatenlp")
def put_gatenlp(
    project: Project, collection: str, document: str, body: GateDocument, message: str = ""
) -> GateDocument:
    """Save the sets and features of a document that was annotated elsewhere, and get it as it now is.

    Keep the feature `verbale.versions` as it came. Sets that are left out or unchanged stay as they are.
    """
    versions, record = _unpacked(body, document)
    sets = {name: version for name, version in versions.sets.items() if name != MAIN or "" in body.annotation_sets}
    with project.database.writing():
        stored = project.documents.get(document, collection=collection)
        project.annotations.write_back(record, versions=sets, collection=collection, message=message)
        if record.meta != stored.document.meta and (versions.meta or record.meta):
            project.documents.describe(
                document, record.meta, version=versions.meta, collection=collection, message=message
            )
        saved = get_gatenlp(project, collection, document, body.offset_type or "p")
    if record.warnings:  # they include the features that had no place
        saved.features[f"{OURS}warnings"] = record.warnings
    return saved


@route("POST", f"{COLLECTION}/gatenlp")
def add_gatenlp(
    project: Project, collection: str, body: GateDocument | list[GateDocument], **options: Unpack[Adding]
) -> Added:
    """Add one document or a list of them. The id of each is its name, or else a digest of its text."""
    records = [_unpacked(gate)[1] for gate in (body if isinstance(body, list) else [body])]
    return add(project, records, collection=collection, **options)


def _unpacked(gate: GateDocument, id: str | None = None) -> tuple[_Versions, Document]:
    return take(gate.features, _FEATURE, _Versions, _Versions()), from_gate(gate, id)
