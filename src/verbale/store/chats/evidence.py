"""What lies behind an edge."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import sqlalchemy as sa

from verbale.core.chats import is_in_chat
from verbale.store import tables
from verbale.store.chats.edges import Edges, Key
from verbale.store.chats.graph_records import Evidence
from verbale.store.chats.ties import APPEARS_WITH, NO_SPAN, Kind
from verbale.store.database import Database, Row
from verbale.store.quotes import Range, quotes
from verbale.store.records import MAIN
from verbale.store.subjects import load
from verbale.store.uris import Uris


def behind(edges: Edges, source: Key, target: Key) -> sa.Select[Any] | None:
    """The rows of evidence in the order of time, unless no edge can join such nodes."""
    if not isinstance(source, str):
        return None
    parts = [
        tie.select(*_columns(tie.kind, tie.time, tie.evidence, tie.span)).where(
            tie.source == source, tie.target == target
        )
        for tie in edges.ties
        if tie.ends_in_entity == isinstance(target, str)
    ]
    if edges.company and isinstance(target, str) and source != target:
        columns = _columns(APPEARS_WITH, tables.documents.c.date, tables.documents.c.key, NO_SPAN)
        parts.append(edges.company.documents(source, target).with_only_columns(*columns))
    if not parts:
        return None
    rows = sa.union_all(*parts).subquery()
    return sa.select(rows).order_by(rows.c.time, rows.c.document, sa.func.coalesce(rows.c.start, -1))


def as_evidence(database: Database, uris: Uris, row: Row, ends: Sequence[Key]) -> Evidence:
    [document] = load(database, sa.select(tables.documents).filter_by(key=row.document))
    ranges = [] if row.start is None else [(row.start, row.until)]
    shown = quotes(
        database, row.document, _nearest(database, row.document, ends) if row.kind == APPEARS_WITH else ranges
    )
    chat, sender = (document["parent"], document.state.get("sender")) if is_in_chat(document.state) else (None, None)
    place = document["collection"], document["id"]
    return Evidence(row.kind, uris.document(*place), *place, document["title"], chat, row.time or None, sender, shown)


def _columns(kind: Kind, time: Any, document: Any, span: tuple[Any, Any]) -> list[Any]:
    labelled = {"kind": sa.literal(kind), "time": sa.func.coalesce(time, ""), "document": document}
    return [column.label(name) for name, column in (labelled | {"start": span[0], "until": span[1]}).items()]


def _nearest(database: Database, document: int, entities: Sequence[Key]) -> list[Range]:
    """The mentions of two entities that stand closest together."""
    spans, sets = tables.spans.c, tables.sets.c
    query = sa.select(spans.start, spans.end, spans.entity).join(tables.sets).order_by(spans.start, spans.end)
    mentions = database.rows(query.where(sets.document == document, sets.name == MAIN, spans.entity.in_(entities)))
    neighbours = [(one, other) for one, other in pairwise(mentions) if one.entity != other.entity]
    return [(each.start, each.end) for each in min(neighbours, key=lambda pair: pair[1].start - pair[0].end)]
