"""The stage `link` of a run: handing out the documents to link, and saving what a linker makes of them.

A run only ever fills a link that is empty, and not one that a person emptied.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from verbale.core.entries import Candidate, Entry, Reasons, Sighting
from verbale.core.records import ROLE, Document, Mention
from verbale.store import limits, tables
from verbale.store.annotating.corrections import Corrections
from verbale.store.changes import Changing
from verbale.store.chats.participants import participants_of
from verbale.store.database import chunks
from verbale.store.entities.entity_part import entity_state
from verbale.store.entities.links import DISCOVERED, QUOTED, entities_named, linked, links_to, move_links, save_sets
from verbale.store.entities.verdicts import ENTITY, STANDS, Question, about
from verbale.store.layers import add_annotation, checked, fresh_ids, is_covered, reviewed_labels, to_layer
from verbale.store.lookup import with_texts
from verbale.store.records import MAIN
from verbale.store.running.progress import Task
from verbale.store.settings import Settings
from verbale.store.subjects import State, Subject, kind_of, load

_BATCH, _SAVED = 200, "link batches"


@dataclass
class Sheet:
    """One document's main set, while it is being linked."""

    subject: Subject
    document: Document
    base: str
    chat: str | None
    participants: Mapping[str, str]
    founded: list[Entry] = field(default_factory=list)
    sightings: list[tuple[Mention, Sighting]] = field(default_factory=list)
    doubts: list[tuple[Any, ...]] = field(default_factory=list)

    def __post_init__(self) -> None:
        """The mention that was made for a filler goes with it."""
        self.state, self._corrections = dict(self.subject.state), Corrections.of(self.subject)
        layer = to_layer(self.state)
        filled = {(span.start, span.end) for event in layer.events for span in event.spans()}
        self.document.events, self.document.mentions = layer.events, []
        for each in layer.mentions:
            key = f"mention:{each.id}"
            is_corrected = self._corrections.covers("mention", self.state[key])
            if ROLE in each.meta and (each.start, each.end) not in filled and not is_corrected:
                del self.state[key]
            else:
                self.document.mentions.append(each)

    def mentions(self, for_roles: Sequence[Mention]) -> list[Mention]:
        """Those that are linked or may be. `for_roles` are added, unless people have settled the mentions there."""
        found = [each for each in self.document.mentions or [] if each.entity or not self._corrections.unlinks(each)]
        ids, reviewed = fresh_ids(self.subject.version), reviewed_labels(self.state)
        for mention, (kind, item) in zip(for_roles, checked([*for_roles], self.document), strict=True):
            if not (self._corrections.covers(kind, item) or is_covered(("", mention.type), reviewed)):
                add_annotation(self.state, kind, item, ids)
                mention.id = next(reversed(self.state.values()))["id"]
                found.append(mention)
        return found

    def link(self, mentions: Sequence[Mention], entity: str) -> None:
        self.state |= {(key := f"mention:{each.id}"): linked(self.state[key], entity) for each in mentions}

    def doubt(
        self,
        mentions: Sequence[Mention],
        entity: str | None,
        candidate: Candidate,
        weighed: Reasons,
        is_duplicate: bool,
    ) -> None:
        first, other = mentions[0].id or "", candidate.entity
        question = Question(ENTITY, self.base, self.subject["document"], first, other)
        if is_duplicate and entity:
            question = Question.of_pair(ENTITY, self.base, entity, other)
        encoded = map(limits.to_json, ([each.id for each in mentions], candidate.reasons, weighed))
        self.doubts.append((self.subject.key, first, other, entity, candidate.probability, *question[1:], *encoded))


class Linking(Task):
    def __init__(self, change: Changing, settings: Settings) -> None:
        super().__init__(change.database, "link", settings)
        self._change, self._clocks, self._seen = change, (-1, -1), 0

    def batches(self) -> Iterator[list[int]]:
        """The keys of the documents that are not done, in the order in which they were added."""
        key, last = tables.documents.c.key, 0
        while keys := self.database.column(
            sa.select(key).where(key > last, ~self.is_done()).order_by(key).limit(_BATCH)
        ):
            last = keys[-1]
            yield keys

    def bases(self, keys: list[int]) -> dict[int, str]:
        """The knowledge base of each of those documents that is still to do, and has annotations."""
        documents, sets = tables.documents.c, tables.sets.c
        query = sa.select(documents.key, tables.collections.c.knowledge_base).join(tables.collections).join(tables.sets)
        return self.database.pairs(query.where(documents.key.in_(keys), ~self.is_done(), sets.name == MAIN))

    def catch_up(self) -> bool:
        """Whether entities or verdicts were changed by others since the last call, so that linkers are out of date."""
        counters, revisions = self.database.counters(), tables.revisions.c
        clocks, seen = (counters.get("erasures", 0), counters.get(_SAVED, 0)), self._seen
        kinds = revisions.kind.in_(map(kind_of, (tables.entities, tables.verdicts)))
        is_stale = clocks != self._clocks or self.database.value(
            sa.select(sa.exists().where(revisions.change > seen, revisions.change != (self._change.id or 0), kinds))
        )
        self._clocks, self._seen = clocks, counters.get(tables.changes.name, 0)
        return bool(is_stale)

    def sheets(self, keys: list[int]) -> list[Sheet]:
        database, documents, messages, bases = self.database, tables.documents, tables.messages.c, self.bases(keys)
        stored = load(database, sa.select(documents).where(documents.c.key.in_(bases)).order_by(documents.c.key))
        chats = database.pairs(sa.select(messages.document, messages.chat).where(messages.document.in_(bases)))
        sets, people = self.main_sets([*bases]), participants_of(database, bases)
        return [
            Sheet(sets[key], document, bases[key], str(chats[key]) if key in chats else None, people.get(key, {}))
            for key, document in zip((each.key for each in stored), with_texts(database, stored), strict=True)
        ]

    def save(self, keys: list[int], sheets: Sequence[Sheet]) -> None:
        for base in dict.fromkeys(sheet.base for sheet in sheets):
            self._found(base, [entry for sheet in sheets if sheet.base == base for entry in sheet.founded])
        save_sets(self._change, [(sheet.subject, sheet.state) for sheet in sheets])
        self._save_sightings(sheets)
        self._save_doubts(sheets)
        self.mark(dict.fromkeys(keys))
        self._clocks = self._clocks[0], self.database.advance(_SAVED)

    def discovered(self, base: str, ids: set[str]) -> set[str]:
        """Those that a run has made."""
        return {id for id, entity in entities_named(self.database, base, ids).items() if DISCOVERED in entity.state}

    def absorb(self, base: str, id: str, into: str) -> bool:
        """Merge a discovered entity into another, unless a person has had anything to do with it."""
        database, entity = self.database, entities_named(self.database, base, [id])[id]
        links = database.rows(links_to(base, [id]))
        is_judged = database.count(tables.verdicts, about(ENTITY, base, [id]), STANDS)
        if is_judged or entity.version > 1 or any(link.set != MAIN for link in links):
            return False
        self._change.save(tables.entities, [(entity, {"merged_into": into})])
        move_links(self._change, links, into, by_person=False)
        return True

    def _found(self, base: str, entries: list[Entry]) -> None:
        stored, edits = entities_named(self.database, base, [entry.id for entry in entries]), []
        for entry in entries:
            entity = stored.get(entry.id) or Subject({"knowledge_base": base, "id": entry.id})
            name = limits.storable(entry.name[: limits.ID_LENGTH])
            state: State = entity_state(name=name, type=entry.type, **{QUOTED: True, DISCOVERED: True})
            edits.append((entity, entity.state or state))
        self._change.save(tables.entities, edits)

    def _save_sightings(self, sheets: Sequence[Sheet]) -> None:
        """A mention that was linked before keeps its sighting."""
        table = tables.sightings
        query = sa.select(table.c.set, table.c.mention).where(table.c.set.in_([each.subject.key for each in sheets]))
        had = set(map(tuple, self.database.rows(query)))
        rows = [
            (sheet.subject.key, mention.id, limits.to_json(sighting))
            for sheet in sheets
            for mention, sighting in sheet.sightings
            if not (mention.entity and (sheet.subject.key, mention.id) in had)
        ]
        for some in chunks([row[:2] for row in rows if row[:2] in had], 500):
            self.database.execute(table.delete().where(sa.tuple_(table.c.set, table.c.mention).in_(some)))
        first = self.database.advance(table.name, len(rows))
        self.database.insert(table, [(*row, position) for position, row in enumerate(rows, first)])

    def _save_doubts(self, sheets: Sequence[Sheet]) -> None:
        """Mentions that were waiting have been weighed anew. No question is put twice."""
        table, own = tables.doubts, tables.doubts.c.set.in_([each.subject.key for each in sheets])
        self.database.execute(table.delete().where(own, table.c.linked.is_(None)))
        had = set(
            map(tuple, self.database.rows(sa.select(*table.c["set", "mention", "candidate", "linked"]).where(own)))
        )
        rows = [row for sheet in sheets for row in sheet.doubts if row[:4] not in had]
        first = self.database.advance(table.name, len(rows))
        self.database.insert(table, [(key, *row) for key, row in enumerate(rows, first)])
