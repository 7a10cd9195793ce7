"""Where entities are mentioned, how often, and in what words."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from verbale.store import tables
from verbale.store.records import MAIN, Link, Quote


class Occurrence(Link):
    """A mention with its document's `title` and `date`. A chat's participant has no text, and so no `quote`."""

    title: str | None
    date: str | None
    quote: Quote | None


def mention_counts(base: str | None, ids: Sequence[str] | None = None) -> sa.Select[Any, int]:
    """Each `entity` with the number of its `mentions` in the main sets of one knowledge base, or of all.

    It takes the few sets that do not count from all the links, so that it reads nothing but their index.
    """
    spans, sets, documents, collections = tables.spans.c, tables.sets.c, tables.documents.c, tables.collections.c
    foreign = sa.select(collections.name).where(collections.knowledge_base != base if base else sa.false())
    others = sa.union_all(
        sa.select(sets.key).where(sets.name != MAIN),
        sa.select(sets.key).join(tables.documents).where(sets.name == MAIN, documents.collection.in_(foreign)),
    ).subquery()
    wanted = spans.entity.is_not(None) if ids is None else spans.entity.in_(ids)
    counts = sa.select(spans.entity, sa.func.count().label("mentions")).outerjoin(others, others.c.key == spans.set)
    return counts.where(wanted, others.c.key.is_(None)).group_by(spans.entity)
