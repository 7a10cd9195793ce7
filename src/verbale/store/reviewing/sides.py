"""A project's documents as each of several annotators labelled them, for measuring agreement."""

from collections.abc import Collection, Sequence
from typing import Literal

import sqlalchemy as sa

from verbale.core.errors import NotFoundError
from verbale.core.records import Document
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.layers import is_covered, label_of, reviewed_labels, to_layer
from verbale.store.lookup import named
from verbale.store.records import MAIN
from verbale.store.reviewing.quality import reports_in
from verbale.store.reviewing.settling import SUGGESTED, opinion_set
from verbale.store.settings import load_settings
from verbale.store.subjects import load

Between = Literal["people", "blind", "prefilled"]
"""Two reviewers of one document; a model and people who did not see its suggestions; a model and people who did."""

Sides = dict[str, list[Document]]
_LATEST = 300  # documents


def sides_in_sets(database: Database, names: Sequence[str], collection: str | None) -> Sides:
    """The documents that have two or more of these annotation sets."""
    sets = tables.sets.c
    query = sa.select(sets.document).where(sets.name.in_(names), sets.present).group_by(sets.document)
    with database.reading():
        if collection is not None:
            query = query.join(tables.documents).filter_by(
                collection=named(database, tables.collections, collection)["name"]
            )
        keys = database.column(query.having(sa.func.count() > 1).order_by(sets.document))
        found = _labelled(database, keys, names)
        sides = {name: [found[key, name] for key in keys if (key, name) in found] for name in names}
        if len(sides) > 1 and (lacking := [name for name in names if not sides[name]]):
            known = database.column(sa.select(sets.name).where(sets.present).distinct().order_by(sets.name).limit(20))
            raise NotFoundError(
                f"No document has both the set {lacking[0]!r} and another of those. The sets are: {', '.join(known)}."
            )
        return sides


def sides_in_review(database: Database, between: Between) -> Sides:
    """The latest documents that the queue had labelled in that way."""
    pairs: dict[int, list[str]] = {}  # by document, the sets of the two sides
    with database.reading():
        for document, reviewer, report in reports_in(database):
            own = opinion_set(reviewer) if report.double else MAIN
            if between == "people":
                if report.double and own not in pairs.setdefault(document, []):
                    pairs[document].insert(0, own)
            elif report.model and not report.adjudication and report.blind == (between == "blind"):
                pairs.setdefault(document, [SUGGESTED, own])
        latest = [(key, names[-2:]) for key, names in pairs.items() if len(names) > 1][:_LATEST]
        found = _labelled(database, [key for key, _ in latest], {name for _, names in latest for name in names})
    whole = [[found[key, name] for name in names] for key, names in latest if all((key, n) in found for n in names)]
    titles = ("first reviewer", "second reviewer") if between == "people" else ("model", "reviewer")
    return {title: [pair[at] for pair in whole] for at, title in enumerate(titles)}


def _labelled(database: Database, keys: list[int], names: Collection[str]) -> dict[tuple[int, str], Document]:
    """By key and set. A set that is there and empty says that there is nothing to find."""
    schema, sets, documents, found = load_settings(database).schema, tables.sets.c, tables.documents.c, {}
    labels = schema.labels() if schema else {}
    for some in chunks(keys):
        query = sa.select(documents.key, documents.collection, documents.id, tables.texts.c.text).join(tables.texts)
        texts = {key: (f"{of}/{id}", text) for key, of, id, text in database.rows(query.where(documents.key.in_(some)))}
        for each in load(
            database, sa.select(tables.sets).where(sets.document.in_(some), sets.name.in_(names), sets.present)
        ):
            layer, covered = to_layer(each.state), reviewed_labels(each.state)
            unchecked = [name for name, label in labels.items() if covered and not is_covered(label_of(label), covered)]
            found[each["document"], each["name"]] = Document(
                *texts[each["document"]], mentions=layer.mentions, events=layer.events, unchecked=unchecked
            )
    return found
