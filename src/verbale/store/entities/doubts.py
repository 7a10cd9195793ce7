"""The queue of links that a run was not sure of. A doubt is open until a person decides it, in any way."""

import builtins
from typing import Any

import msgspec
import sqlalchemy as sa

from verbale.core.errors import ConflictError, NotFoundError
from verbale.store import limits, tables
from verbale.store.changes import Changing
from verbale.store.database import Row
from verbale.store.entities.entity_part import EntityPart
from verbale.store.entities.links import LINKS, entities_named, links_to
from verbale.store.entities.verdicts import ENTITY, STANDS, Question, about, record, verdict, within
from verbale.store.lookup import named
from verbale.store.quotes import quotes
from verbale.store.records import MAIN, Doubt, Entity, Link, Listing, Touched, Verdict
from verbale.store.subjects import load


class Doubts(EntityPart):
    def list(
        self, *, entity: str | None = None, knowledge_base: str = MAIN, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[Doubt]:
        """All, or those about one `entity`. Possible duplicates come first, and then the nearest to an even chance."""
        doubts, found = tables.doubts.c, _open(knowledge_base)
        found = found if entity is None else found.where((doubts.linked == entity) | (doubts.candidate == entity))
        order = doubts.document != 0, sa.func.abs(doubts.probability - 0.5), doubts.key
        with self._database.reading():
            named(self._database, tables.knowledge_bases, knowledge_base)
            page, total = self._page(found.order_by(*order), offset, limit)
            rows = self._database.rows(page)
            ids = {id for row in rows for id in (row.entity, row.candidate) if id}
            entities = self._records([*entities_named(self._database, knowledge_base, ids).values()])
            by_id = {each.id: each for each in entities}
            return Listing([self._doubt(row, by_id) for row in rows], total, offset)

    def decide(self, id: int, same: bool, *, knowledge_base: str = MAIN, message: str = "") -> Touched:
        """Say whether it is the candidate. If so, a duplicate is merged into it, or the mentions are linked to it."""
        doubts = tables.doubts
        with self._changing("decide same" if same else "decide different", message) as change:
            if not self._database.count(doubts, doubts.c.key == id, doubts.c.scope == knowledge_base):
                raise NotFoundError(f"There is no doubt {id} in the knowledge base {knowledge_base}.")
            if not (found := self._database.rows(_open(knowledge_base).where(doubts.c.key == id))):
                raise ConflictError(f"The doubt {id} was settled in the meantime. List the doubts again.")
            doubt, reasons = found[0], msgspec.json.decode(found[0].reasons)
            if doubt.document:
                uris = self._settle_mentions(change, doubt, same)
            else:
                uris = self._merge(change, doubt.scope, [doubt.linked], doubt.candidate).uris if same else []
            record(change, {_question(doubt): verdict(same, doubt.text if doubt.document else None, reasons)})
            return Touched(change.id, uris)

    def decided(
        self, *, entity: str | None = None, knowledge_base: str = MAIN, offset: int = 0, limit: int = limits.PAGE_SIZE
    ) -> Listing[Verdict]:
        """What people have decided, here or by merging, splitting and relinking; newest first."""
        verdicts, revisions, documents = tables.verdicts, tables.revisions.c, tables.documents.c
        latest = (revisions.kind == "verdicts") & (revisions.subject == verdicts.c.key)
        query = sa.select(verdicts, revisions.change, documents.collection, documents.id.label("name"))
        query = query.join(tables.revisions, latest & (revisions.version == verdicts.c.version))
        query = query.outerjoin(tables.documents, documents.key == verdicts.c.document)
        where = within(ENTITY, knowledge_base) if entity is None else about(ENTITY, knowledge_base, [entity])
        with self._database.reading():
            named(self._database, tables.knowledge_bases, knowledge_base)
            page, total = self._page(
                query.where(where, STANDS).order_by(revisions.change.desc(), verdicts.c.key), offset, limit
            )
            found = load(self._database, page)
        uris, items = self._uris, []
        for each in found:
            one = uris.entity(knowledge_base, each["one"])
            if each["document"]:
                one = uris.annotation(uris.set(each["collection"], each["name"], MAIN), each["one"])
            items.append(Verdict(one, uris.entity(knowledge_base, each["other"]), each.state["same"], each["change"]))
        return Listing(items, total, offset)

    def _settle_mentions(self, change: Changing, doubt: Row, same: bool) -> builtins.list[str]:
        """Mentions that are none of their candidates become a new entity."""
        base, doubts, spans = doubt.scope, tables.doubts.c, tables.spans.c
        rivals = self._database.rows(
            _open(base).where(doubts.set == doubt.set, doubts.mention == doubt.mention, doubts.key != doubt.key)
        )
        own = spans.set == doubt.set, spans.id.in_(msgspec.json.decode(doubt.mentions))
        links = self._database.rows(links_to(base).where(*own, spans.entity.is_not_distinct_from(doubt.entity)))
        if same:
            record(change, {_question(rival): verdict(False) for rival in rivals})
            return self._relink(change, [], links, doubt.candidate).uris
        if doubt.entity not in (None, doubt.candidate):
            return []
        if rivals:
            return self._relink(change, [], links, None).uris
        new = self._quoting(change, base, links, doubt.type)
        return self._relink(change, [new], links, new["id"]).uris

    def _doubt(self, row: Row, entities: dict[str, Entity]) -> Doubt:
        uri = self._uris.annotation(self._uris.set(row.collection, row.name, MAIN), row.mention)
        return Doubt(
            row.key,
            "link" if row.document else "duplicate",
            Link(uri, row.collection, row.name, MAIN, row.mention, row.text, row.start, row.end),
            quotes(self._database, row.within, [(row.start, row.end)])[0],
            entities.get(row.entity),
            entities[row.candidate],
            row.probability,
            msgspec.json.decode(row.weighed),
        )


def _question(doubt: Row) -> Question:
    return Question(ENTITY, doubt.scope, doubt.document, doubt.one, doubt.other)


def _open(base: str) -> sa.Select[Any]:
    """Those whose mention is linked as the run left it or not at all, whose candidate exists, and with no verdict."""
    doubts, spans, documents, entities = tables.doubts.c, tables.spans.c, tables.documents.c, tables.entities.c
    asked = (tables.verdicts.c[name] == doubts[name] for name in ("document", "one", "other"))
    place = documents.collection, documents.id.label("name"), documents.key.label("within")
    return (
        sa.select(tables.doubts, *spans["entity", "type", "text", "start", "end"], *place)
        .select_from(LINKS.join(tables.doubts, (doubts.set == spans.set) & (doubts.mention == spans.id)))
        .where(
            doubts.scope == base,
            (spans.entity == doubts.linked) | (spans.entity.is_(None) & (doubts.document != 0)),
            sa.exists().where(
                entities.knowledge_base == base, entities.id == doubts.candidate, entities.name.is_not(None)
            ),
            ~sa.exists().where(within(ENTITY, base), STANDS, *asked),
        )
    )
