"""The stage `group` of a run: handing out documents, keeping their profiles, and placing their reports.

A run only places reports that are in no incident. It holds the write lock just to save, a few hundred at a time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from verbale.core.incidents import Explanation, is_chatter, new_incident
from verbale.core.records import Document
from verbale.models.embedder import DEFAULT_EMBEDDER
from verbale.store import limits, tables
from verbale.store.changes import Changing
from verbale.store.database import chunks
from verbale.store.documents import annotated_documents
from verbale.store.entities.verdicts import INCIDENT, standing
from verbale.store.incidents.membership import MEMBERS, incidents_of, standing_originals
from verbale.store.incidents.states import WHOLE, Place, heir_of, incidents_named
from verbale.store.records import MAIN
from verbale.store.running.progress import Embedded, Task
from verbale.store.settings import Settings
from verbale.store.subjects import State, Subject
from verbale.store.triaging.standing import aside_among

_BATCH = 300


class Pending(NamedTuple):
    """A document to make profiles of. `vectors` are those of its passages, by the default embedder."""

    document: Document
    vectors: Embedded | None


class Group(NamedTuple):
    """New reports, for the `incident` with this id or for a new one, whose id follows from the `seed`."""

    incident: str | None
    seed: str
    reports: dict[Place, Explanation | None]


class _Standing(NamedTuple):
    """The versions of a document and of its main set. It `counts` unless it is set aside, or a copy."""

    versions: list[int | None]
    counts: bool


class Grouping(Task):
    def __init__(self, change: Changing, settings: Settings) -> None:
        super().__init__(change.database, "group", settings)
        self._change, self._read, self._seen = change, list[int](), dict[int, _Standing]()

    def batches(self) -> Iterator[tuple[list[int], dict[int, Pending]]]:
        """The keys of some documents that are not done, and those of them that have reports of their own."""
        query = sa.select(tables.documents.c.key).where(~self.is_done()).order_by(tables.documents.c.key)
        for keys in chunks(self.database.column(query), _BATCH):
            with self.database.reading():
                self._seen = self._standings(keys)
                documents = annotated_documents(self.database, [key for key, each in self._seen.items() if each.counts])
                vectors = self._vectors(documents)
            yield keys, {k: Pending(d, vectors.get(k)) for k, d in documents.items() if self._is_grouped(d)}

    def keep(self, keys: list[int], pending: Mapping[int, Pending], profiles: Mapping[int, bytes]) -> None:
        """Save a batch's profiles, and place the reports that came with an incident. Edited documents are left."""
        table = tables.profiles
        with self.database.writing():
            keys = [key for key, each in self._standings(keys).items() if each == self._seen.get(key)]
            self.database.execute(table.delete().where(table.c.document.in_(keys)))
            self.database.insert(table, [(key, profiles.get(key, b"")) for key in keys])
            given: dict[str, dict[Place, Explanation | None]] = defaultdict(dict)
            for key in sorted(pending.keys() & keys):
                for event, id in _given(pending[key].document):
                    given[id][Place(key, event)] = None
            self._place([Group(id, "", reports) for id, reports in given.items()])
        self._read += keys

    def profiles(self) -> Iterator[tuple[int, bytes]]:
        """Of every document that has reports. Call it within a transaction."""
        table = tables.profiles
        query = sa.select(table).where(sa.func.length(table.c.content) > 0).order_by(table.c.document)
        return ((key, content) for key, content in self.database.stream(query))

    def settled(self) -> dict[tuple[int, int], str]:
        """The incident of each report that has one, by its document and its number there."""
        query = sa.select(*tables.members.c["document", "number"], tables.incidents.c.id).select_from(MEMBERS)
        return {(key, number): id for key, number, id in self.database.stream(query)}

    def verdicts(self) -> list[State]:
        return [each.state for each in standing(self.database, INCIDENT, "")]

    def place(self, groups: Iterable[Group]) -> list[str]:
        """The id of each group's incident."""
        ids = []
        for batch in chunks(groups, _BATCH):
            with self.database.writing():
                ids += self._place(batch)
        return ids

    def doubt(self, pairs: Iterable[tuple[str, str, Explanation]]) -> None:
        """Each replaces what was thought of its two incidents before."""
        table, incidents = tables.incident_doubts, tables.incidents.c
        for batch in chunks(pairs, _BATCH):
            with self.database.writing():
                query = sa.select(incidents.id, incidents.key).where(
                    incidents.id.in_({i for p in batch for i in p[:2]})
                )
                keys = self.database.pairs(query)
                rows = {
                    (*sorted((keys[one], keys[other])),): (why.probability, limits.to_json(why.reasons))
                    for one, other, why in batch
                    if one != other and one in keys and other in keys
                }
                same = (table.c.one == sa.bindparam("first")) & (table.c.other == sa.bindparam("second"))
                self.database.execute(table.delete().where(same), [{"first": a, "second": b} for a, b in rows])
                numbered = enumerate(rows.items(), self.database.advance(table.name, len(rows)))
                self.database.insert(table, [(key, *pair, *why) for key, (pair, why) in numbered])

    def finish(self) -> None:
        for keys in chunks(self._read):
            with self.database.writing():
                self.mark(dict.fromkeys(self._unchanged(keys)))

    def _place(self, groups: Sequence[Group]) -> list[str]:
        database, documents = self.database, {place.document for group in groups for place in group.reports}
        unchanged, placed = self._unchanged(documents), incidents_of(database, documents)
        taken = {(key, event) for key, own in placed.items() for event, _ in own}
        wanted = [group.incident or new_incident(group.seed) for group in groups]
        known, edits, ids = incidents_named(database, wanted), dict[str, tuple[Subject, State]](), []
        for group, id in zip(groups, wanted, strict=True):
            if not group.incident and (id in edits or (id in known and known[id].state)):
                id = new_incident(group.seed, lambda other: other in edits or incidents_named(database, [other]))
            incident = heir_of(database, known[id]) if group.incident in known else known.get(id, Subject({"id": id}))
            if new := {at: why for at, why in group.reports.items() if at.document in unchanged and at not in taken}:
                _, state = edits.setdefault(incident["id"], (incident, dict(incident.state)))
                state |= {place.key: why._asdict() if why else {} for place, why in new.items()}
            ids.append(incident["id"])
        self._change.save(tables.incidents, edits.values())
        return ids

    def _is_grouped(self, document: Document) -> bool:
        """Unless grouping was asked for, one with no event is no incident: most of a stream is irrelevant."""
        return not is_chatter(document) and bool(self.settings.group or document.events)

    def _unchanged(self, keys: Iterable[int]) -> set[int]:
        """Those whose profiles still hold."""
        table = tables.profiles.c
        query = sa.select(table.document).where(table.content.is_not(None))
        return {key for some in chunks(keys) for key in self.database.column(query.where(table.document.in_(some)))}

    def _standings(self, keys: list[int]) -> dict[int, _Standing]:
        documents, sets = tables.documents.c, tables.sets.c
        query = sa.select(documents.key, documents.version, sets.version).where(documents.key.in_(keys))
        query = query.outerjoin(tables.sets, (sets.document == documents.key) & (sets.name == MAIN))
        others = aside_among(self.database, keys) | standing_originals(self.database, keys).keys()
        return {key: _Standing(versions, key not in others) for key, *versions in self.database.rows(query)}

    def _vectors(self, keys: Iterable[int]) -> dict[int, Embedded]:
        """The weights were fitted to one embedder's scale."""
        if self.settings.embedder != DEFAULT_EMBEDDER:
            return {}
        vectors = tables.vectors.c
        query = sa.select(vectors.document, vectors.passages, vectors.vectors).where(vectors.document.in_([*keys]))
        return {key: Embedded(*parts) for key, *parts in self.database.rows(query)}


def _given(document: Document) -> Iterator[tuple[str, str]]:
    """Each report that came with an incident, and that incident's id."""
    events, main = document.events or [], next(iter(document.incidents), None)
    given = [(event.id or WHOLE, event.incident or (main if len(events) == 1 else None)) for event in events]
    for event, id in given or [(WHOLE, main)]:
        if id and id.strip():
            yield event, limits.storable(id)[: limits.ID_LENGTH]
