"""A project's incidents, and the pairs of them that may be one."""

from typing import Any, Literal

import msgspec
import sqlalchemy as sa

from verbale.core.errors import ConflictError, InputError, NotFoundError
from verbale.core.words import words_of
from verbale.store import limits, tables
from verbale.store.entities.verdicts import INCIDENT, STANDS, within
from verbale.store.incidents.dossiers import Told
from verbale.store.incidents.editing import IncidentEdits
from verbale.store.incidents.records import Incident, IncidentDoubt, IncidentSummary, Member
from verbale.store.incidents.states import Place, heir_of
from verbale.store.lookup import document_named
from verbale.store.records import MAIN, Listing, Touched, Version
from verbale.store.subjects import State

Order = Literal["date", "documents", "added"]

_SUMMARY = tables.incident_summaries.c
_ORDERS: dict[str, list[Any]] = {
    "date": [_SUMMARY.date.desc().nulls_last()],
    "documents": [_SUMMARY.documents.desc()],
    "added": [],
}
_ONE, _OTHER = tables.incidents.alias(), tables.incidents.alias()


class Incidents(IncidentEdits):
    def list(
        self,
        *,
        query: str = "",
        type: str | None = None,
        conflicts: bool = False,
        document: str | None = None,
        collection: str = MAIN,
        order: Order = "date",
        offset: int = 0,
        limit: int = limits.PAGE_SIZE,
    ) -> Listing[IncidentSummary]:
        """Each word of `query` must begin a word of the id, the title or a value. `conflicts` keeps those with a
        conflict that nobody has settled, and `document` those of one document."""
        if order not in _ORDERS:
            raise InputError(f"The order must be one of {', '.join(_ORDERS)}, not {order!r}.")
        where = [_SUMMARY.words.contains(f" {word}", autoescape=True) for word in words_of(query)[:20]]
        where += [_SUMMARY.type == type] * (type is not None) + [_SUMMARY.conflicts > 0] * conflicts
        with self._database.reading():
            if document is not None:
                key = document_named(self._database, collection, document).key
                where.append(_SUMMARY.incident.in_(sa.select(tables.members.c.incident).filter_by(document=key)))
            found = sa.select(_SUMMARY.incident).where(*where).order_by(*_ORDERS[order], _SUMMARY.incident)
            page, total = self._page(found, offset, limit)
            summaries = self._summaries(keys := self._database.column(page))
        return Listing([summaries[key] for key in keys], total, offset)

    def get(self, id: str) -> Incident:
        """The id of one that was merged away gives the incident that it went into."""
        with self._database.reading():
            key = heir_of(self._database, self._any(id)).key
            if not (dossier := self._dossiers([key]).get(key)):
                raise NotFoundError(f"The incident {id} has no reports now.")
            summary = msgspec.structs.asdict(self._summaries([key])[key])
        members = [self._member(each, dossier.incident.state) for each in dossier.members]
        return Incident(**summary, members=members, coded=dossier.coded)

    def versions(self, id: str, *, offset: int = 0, limit: int = limits.PAGE_SIZE) -> Listing[Version]:
        """Newest first; also of an incident that was merged away."""
        return self._versions(tables.incidents, self._any(id), offset, limit)

    def doubts(
        self, *, incident: str | None = None, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[IncidentDoubt]:
        """The pairs that a run kept apart and that may be one incident, likeliest first."""
        doubts, found = tables.incident_doubts.c, _open()
        with self._database.reading():
            if incident is not None:
                key = self._any(incident).key
                found = found.where((doubts.one == key) | (doubts.other == key))
            page, total = self._page(found.order_by(doubts.probability.desc(), doubts.key), offset, limit)
            rows = self._database.rows(page)
            keys = [key for row in rows for key in (row.one, row.other)]
            summaries, dossiers = self._summaries(keys), self._dossiers(keys)
        items = []
        for row in rows:
            beginnings = [dossiers[key].members[0].beginning for key in (row.one, row.other)]
            why = row.probability, msgspec.json.decode(row.reasons)
            items.append(IncidentDoubt(row.key, summaries[row.one], summaries[row.other], beginnings, *why))
        return Listing(items, total, offset)

    def decide(self, doubt: int, same: bool, *, message: str = "") -> Touched:
        """Say whether a doubt's two incidents are one. If so, the later is merged into the earlier."""
        doubts = tables.incident_doubts
        with self._changing("decide same" if same else "decide different", message) as change:
            if not self._database.count(doubts, doubts.c.key == doubt):
                raise NotFoundError(f"There is no doubt {doubt} about incidents. List the doubts again.")
            if not (rows := self._database.rows(_open().where(doubts.c.key == doubt))):
                raise ConflictError(f"The doubt {doubt} was settled in the meantime. List the doubts again.")
            one, other = map(self._live, rows[0][-2:])
            if same:
                return self._merge(change, one, [other])
            self._decide(change, one, other, (self._sample(one), self._sample(other)), same=False)
            return self._touched(change, one, other)

    def _member(self, told: Told, state: State) -> Member:
        row, event = told
        note = {} if row.original else state[Place(row.document, row.placement).key]
        id, type, modality = (event.id, event.type, event.modality) if event else (None, None, None)
        return Member(
            self._uris.document(row.collection, row.id),
            *(row.collection, row.id, id, type, row.title, row.date, told.beginning),
            *(modality, row.copy_of, note.get("by"), note.get("probability"), note.get("reasons", {})),
        )


def _open() -> sa.Select[Any]:
    """The doubts whose incidents both have members, and on which nobody has decided; then their two ids."""
    doubts, verdicts, ids = tables.incident_doubts.c, tables.verdicts.c, (_ONE.c.id, _OTHER.c.id)
    decided = (
        sa.exists().where(
            within(INCIDENT, ""), verdicts.document == 0, verdicts.one == one, verdicts.other == other, STANDS
        )
        for one, other in (ids, ids[::-1])
    )
    live = (sa.exists().where(_SUMMARY.incident == side) for side in (doubts.one, doubts.other))
    pairs = tables.incident_doubts.join(_ONE, doubts.one == _ONE.c.key).join(_OTHER, doubts.other == _OTHER.c.key)
    return sa.select(tables.incident_doubts, *ids).select_from(pairs).where(*live, *(~each for each in decided))
