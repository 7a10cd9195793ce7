"""People's decisions on incidents. Each is one change, which can be undone, and which no run takes back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from verbale.coding.reconciling import Overruling
from verbale.coding.typed import entered
from verbale.core.errors import ConflictError, InputError
from verbale.core.incidents import new_incident
from verbale.core.records import Detail
from verbale.core.schema import MODALITY, MODALITY_VARIABLE, Variable
from verbale.core.variables import as_cell, infer_variables, is_known
from verbale.store import limits, tables
from verbale.store.changes import Changing
from verbale.store.entities.verdicts import INCIDENT, Question, record
from verbale.store.incidents.dossiers import Dossier
from verbale.store.incidents.part import IncidentPart
from verbale.store.incidents.records import Report
from verbale.store.incidents.states import MERGED_INTO, VALUE, Place, incidents_named
from verbale.store.lookup import document_named
from verbale.store.records import Touched
from verbale.store.subjects import State, Subject

MAX_MERGED = 400  # so that undoing saves them all at once
_SAMPLE = 12  # how many of each side's reports a verdict names, for runs to learn from

Reports = Sequence[Report | str]
"""A string is the id of a document in the main collection."""


class IncidentEdits(IncidentPart):
    def move(self, id: str, reports: Reports, *, to: str, version: int, message: str = "") -> Touched:
        """Move some of an incident's reports to another. Their copies go with them."""
        if to == id:
            raise InputError("Name another incident to move the reports to.")
        with self._changing("move reports", message) as change:
            source, target = self._live(id, version), self._live(to)
            moved = self._placements(source, reports)
            sides = self._sample(source, moved), self._sample(target)
            self._transfer(change, source, moved, target)
            self._decide(change, source, target, sides, same=True)
            return self._touched(change, target, source)

    def split(self, id: str, reports: Reports, *, version: int, message: str = "") -> Touched:
        """Move some reports to a new incident. Its URI comes first in the result."""
        with self._changing("split incident", message) as change:
            source = self._live(id, version)
            moved = self._placements(source, reports)
            seed = f"{self._uris.incident(id)} {version}"
            target = Subject({"id": new_incident(seed, lambda other: incidents_named(self._database, [other]))})
            self._transfer(change, source, moved, target)
            if not (left := self._sample(source)):
                raise InputError(f"Those are all the reports of {id}. Leave at least one.")
            self._decide(change, source, target, (left, self._sample(target)), same=False)
            return self._touched(change, target, source)

    def merge(
        self, ids: Sequence[str], *, into: str, versions: Mapping[str, int] | None = None, message: str = ""
    ) -> Touched:
        """`into` gets their reports, and their overrulings where it has none. `versions` are those that were read."""
        if not 0 < len(ids) <= MAX_MERGED or into in ids:
            raise InputError(f"Name 1 to {MAX_MERGED} incidents to merge, apart from the one to merge them into.")
        with self._changing("merge incidents", message) as change:
            target, *others = (self._live(id, (versions or {}).get(id)) for id in dict.fromkeys([into, *ids]))
            return self._merge(change, target, others)

    def overrule(self, id: str, name: str, value: Any, *, version: int, message: str = "") -> Touched:
        """Set a variable, or the `modality`, to a claim's value or to any other. With no value, it is unknown."""
        with self._changing("overrule value", message) as change:
            incident = self._live(id, version)
            read, detail = self._read(self._dossiers([incident.key])[incident.key], name, value)
            ruling = Overruling(read, self._author, message, detail)
            change.save(tables.incidents, [(incident, incident.state | limits.plain_meta({VALUE + name: ruling}))])
            return self._touched(change, incident)

    def reset(self, id: str, name: str, *, version: int, message: str = "") -> Touched:
        """Let the schema's rule pick a variable's value again."""
        with self._changing("reset value", message) as change:
            incident = self._live(id, version)
            change.save(tables.incidents, [(incident, _without(incident.state, [VALUE + name]))])
            return self._touched(change, incident)

    def _merge(self, change: Changing, target: Subject, others: Sequence[Subject]) -> Touched:
        state, own = dict(target.state), self._sample(target)
        for other in others:
            self._decide(change, target, other, (own, self._sample(other)), same=True)
            state = self._signed(other.state) | state
        change.save(tables.incidents, [(target, state), *((other, {MERGED_INTO: target["id"]}) for other in others)])
        return self._touched(change, target, *others)

    def _transfer(self, change: Changing, source: Subject, keys: Sequence[str], target: Subject) -> None:
        gained = target.state | self._signed(dict.fromkeys(keys))
        change.save(tables.incidents, [(source, _without(source.state, keys)), (target, gained)])

    def _decide(self, change: Changing, one: Subject, other: Subject, sides: Any, same: bool) -> None:
        """`same` is about the two `sides`. Whatever it says, the two incidents are in doubt no more."""
        question = Question.of_pair(INCIDENT, "", one["id"], other["id"])
        record(change, {question: {"same": same, "sides": [*sides]}})

    def _sample(self, incident: Subject, keys: Sequence[str] | None = None) -> list[list[int]]:
        """Its first reports, or those placed under `keys`, each as its document's key and its number there."""
        members = tables.members.c
        query = sa.select(members.document, members.number, members.placement).filter_by(
            incident=incident.key, original=None
        )
        rows = self._database.rows(query.order_by(members.document, members.number))
        return [[key, number] for key, number, at in rows if keys is None or Place(key, at).key in keys][:_SAMPLE]

    def _placements(self, incident: Subject, reports: Reports) -> list[str]:
        """The keys of its state that place these reports."""
        if not reports or isinstance(reports, str):
            raise InputError("Give a list of one or more reports to move.")
        keys, members = [], sa.select(tables.members).filter_by(incident=incident.key)
        for report in (Report(each) if isinstance(each, str) else each for each in reports):
            document = document_named(self._database, report.collection, report.document)
            rows = [
                r
                for r in self._database.rows(members.filter_by(document=document.key))
                if report.event in (None, r.event)
            ]
            if not rows:
                raise ConflictError(f"{report.event or report.document} is not, or is no longer, in {incident['id']}.")
            if rows[0].original:
                raise InputError(
                    f"{report.document} is a copy. Move its original, or say in triage that it is no copy."
                )
            keys += [Place(row.document, row.placement).key for row in rows]
        return keys

    def _read(self, dossier: Dossier, name: str, value: Any) -> tuple[Any, Detail | None]:
        """A claim's value keeps its bounds or its place. Any other is read as a person types it."""
        inferred = {} if dossier.kind else infer_variables(each.event for each in dossier.members if each.event)
        variables = dict.fromkeys(dossier.coded, Variable()) | inferred | (dossier.kind.values if dossier.kind else {})
        if (variable := (variables | {MODALITY: MODALITY_VARIABLE}).get(name)) is None:
            raise InputError(f"The incident has no variable {name!r}. It has: {', '.join({**variables, MODALITY: 0})}.")
        if not is_known(value):
            return None, None
        claims = dossier.coded[name].claims if name in dossier.coded else []
        for claim in claims:
            if value == as_cell(claim.value, claim.detail) or (isinstance(value, list) and value == claim.value):
                return claim.value, claim.detail
        return entered(value, variable, self._author)

    def _signed(self, state: State) -> State:
        return {key: {"by": self._author} if Place.of(key) else item for key, item in state.items()}

    def _touched(self, change: Changing, *incidents: Subject) -> Touched:
        return Touched(change.id, [self._uris.incident(incident["id"]) for incident in incidents])


def _without(state: State, keys: Iterable[str]) -> State:
    gone = set(keys)
    return {key: item for key, item in state.items() if key not in gone}
