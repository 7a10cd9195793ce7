"""The log of people's "same" and "different" decisions. It is versioned, so undoing a change takes its verdicts back.

A verdict is about two clusters, or about one annotation and a cluster. Its `kind` says what the clusters are, and
`scope` where their ids hold: for entities, that is a knowledge base. Incidents have none.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from verbale.core.entries import Reasons
from verbale.store import tables
from verbale.store.changes import Changing
from verbale.store.database import Database
from verbale.store.subjects import State, Subject, batches, find

ENTITY, INCIDENT = "entity", "incident"
STANDS = tables.verdicts.c.state != "{}"


class Question(NamedTuple):
    """`one` is an annotation in the main set of the `document` with that key or, where that is 0, a cluster."""

    kind: str
    scope: str
    document: int
    one: str
    other: str

    @classmethod
    def of_pair(cls, kind: str, scope: str, one: str, other: str) -> "Question":
        return cls(kind, scope, 0, min(one, other), max(one, other))


def verdict(same: bool, name: str | None = None, reasons: Reasons | None = None) -> State:
    """`name` is the annotation's text, and `reasons` are those that a model had given, for it to learn from."""
    return {"same": same} | {key: value for key, value in (("name", name), ("reasons", reasons)) if value}


def record(change: Changing, verdicts: Mapping[Question, State]) -> None:
    """Each replaces any earlier answer to its question."""
    earlier = (find(change.database, tables.verdicts, **q._asdict()) or Subject(q._asdict()) for q in verdicts)
    change.save(tables.verdicts, list(zip(earlier, verdicts.values(), strict=True)))


def record_relinks(change: Changing, base: str, subject: Subject, before: State) -> None:
    """Of a main set that a person has just edited."""
    verdicts = {}
    for key, mention in subject.state.items():
        if key.startswith("mention:") and (old := before.get(key, {}).get("entity")) != mention.get("entity"):
            for entity, same in (old, False), (mention.get("entity"), True):
                if entity:
                    question = Question(ENTITY, base, subject["document"], mention["id"], entity)
                    verdicts[question] = verdict(same, mention["text"])
    record(change, verdicts)


def standing(database: Database, kind: str, scope: str) -> Iterator[Subject]:
    for batch in batches(database, tables.verdicts, within(kind, scope), STANDS):
        yield from batch


def within(kind: str, scope: str) -> sa.ColumnElement[bool]:
    return (tables.verdicts.c.kind == kind) & (tables.verdicts.c.scope == scope)


def about(kind: str, scope: str, ids: list[str]) -> sa.ColumnElement[bool]:
    """The verdicts that name any of these clusters."""
    verdicts = tables.verdicts.c
    return within(kind, scope) & (verdicts.other.in_(ids) | ((verdicts.document == 0) & verdicts.one.in_(ids)))
