"""What reading incidents and changing them share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from verbale.core.errors import ConflictError, NotFoundError
from verbale.core.schema import MODALITY
from verbale.store import tables
from verbale.store.changes import Part
from verbale.store.incidents.dossiers import Dossier, dossiers_of
from verbale.store.incidents.records import IncidentSummary
from verbale.store.incidents.states import heir_of, schema_of
from verbale.store.subjects import Subject, find

SUMMARIES = tables.incident_summaries.join(tables.incidents)
_SHOWN = IncidentSummary.__struct_fields__[3:-1]


class IncidentPart(Part):
    def _any(self, id: str) -> Subject:
        if incident := find(self._database, tables.incidents, id=id):
            return incident
        raise NotFoundError(f"There is no incident {id!r}.")

    def _live(self, id: str, version: int | None = None) -> Subject:
        """One that has members, and so can be changed."""
        incident, summaries = self._any(id), tables.incident_summaries
        if not self._database.count(summaries, summaries.c.incident == incident.key):
            heir = heir_of(self._database, incident)["id"]
            raise ConflictError(
                f"The incident {id} " + ("has no reports." if heir == id else f"was merged into {heir}.")
            )
        if version is not None:
            incident.expect(version, f"The incident {id}")
        return incident

    def _dossiers(self, keys: Sequence[int]) -> dict[int, Dossier]:
        return {each.incident.key: each for each in dossiers_of(self._database, keys, schema_of(self._database))}

    def _summaries(self, keys: Sequence[int]) -> dict[int, IncidentSummary]:
        incidents, coded, values = tables.incidents.c, tables.incident_values.c, defaultdict[int, dict[str, Any]](dict)
        known = coded.incident.in_(keys), coded.value.is_not(None), coded.name != MODALITY
        query = sa.select(coded.incident, coded.name, coded.json).where(*known).order_by(coded.name)
        for key, name, value in self._database.rows(query):
            values[key][name] = msgspec.json.decode(value)
        shown = sa.select(*incidents["key", "id", "version"], *tables.incident_summaries.c[_SHOWN])
        rows = self._database.rows(shown.select_from(SUMMARIES).where(incidents.key.in_(keys)))
        fields: dict[int, Any] = {key: (self._uris.incident(row[0]), *row, values[key]) for key, *row in rows}
        return {key: IncidentSummary(*own) for key, own in fields.items()}
