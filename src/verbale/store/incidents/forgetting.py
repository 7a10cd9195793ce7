"""Taking documents that are being erased out of every version of the incidents that ever held them."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import msgspec
import sqlalchemy as sa

from verbale.core.text import fold
from verbale.store import limits, tables
from verbale.store.database import Database, Row, chunks
from verbale.store.incidents.states import VALUE, Place, schema_of
from verbale.store.subjects import Delta, State, Subject, kind_of, load

_REVISIONS = sa.select(tables.revisions).filter_by(kind=kind_of(tables.incidents))


def forget_reports(database: Database, documents: Collection[int]) -> tuple[list[int], list[Subject]]:
    """Returns the keys of the incidents that they were in, and those incidents that no other report was ever in.

    The reasons for their overrulings go too, and so does an overruled name or place that only the erased documents
    have. The rest of the history stays.
    """
    erased, held, emptied = set(documents), _holders(database, set(documents)), []
    events = schema_of(database).events.values()
    coded = {
        VALUE + name for kind in events for name, each in kind.values.items() if each.type not in ("text", "place")
    }
    for keys in chunks(held, 500):
        past = defaultdict(list)
        for row in database.rows(
            _REVISIONS.where(tables.revisions.c.subject.in_(keys), tables.revisions.c.version > 1)
        ):
            past[row.subject].append((row, msgspec.json.decode(row.before, type=Delta)))
        for incident in load(database, sa.select(tables.incidents).where(tables.incidents.c.key.in_(keys))):
            states = [incident.state, *(delta.replaced for _, delta in past[incident.key])]
            places = {place for state in states for place in map(Place.of, state) if place}
            ever = {place.document for place in places}
            gone = {place.key for place in places if place.document in erased}
            gone |= set(_quoted(database, states, held[incident.key], ever - erased)) - coded
            _strip(database, incident, past[incident.key], gone)
            emptied += [incident] * (ever <= erased)
    return [*held], emptied


def _holders(database: Database, erased: set[int]) -> dict[int, set[int]]:
    """Each incident that has or had any of the documents, with those."""
    held = defaultdict(set)
    for table in tables.placements, tables.members:
        for keys in chunks(erased):
            query = sa.select(table.c.incident, table.c.document).where(table.c.document.in_(keys))
            for key, document in database.rows(query):
                held[key].add(document)
    for row in database.rows(_REVISIONS.where(tables.revisions.c.before.contains('"replaced"'))):
        for place in map(Place.of, msgspec.json.decode(row.before, type=Delta).replaced):
            if place and place.document in erased:
                held[row.subject].add(place.document)
    return held


def _quoted(database: Database, states: list[State], erased: set[int], others: set[int]) -> Iterator[str]:
    rulings = [(key, item["value"]) for state in states for key, item in state.items() if key.startswith(VALUE)]
    if strings := [(key, fold(value)) for key, value in rulings if isinstance(value, str)]:
        texts = tables.texts.c
        theirs, rest = (
            fold("\n".join(database.column(sa.select(texts.text).where(texts.document.in_(keys)))))
            for keys in (erased, others)
        )
        yield from (key for key, string in strings if string in theirs and string not in rest)


def _strip(database: Database, incident: Subject, past: list[tuple[Row, Delta]], gone: set[str]) -> None:
    def kept(state: State) -> State:
        left = {key: item for key, item in state.items() if key not in gone}
        return left | {key: item | {"reason": ""} for key, item in left.items() if key.startswith(VALUE)}

    database.execute(
        tables.incidents.update().filter_by(key=incident.key).values(state=limits.to_json(kept(incident.state)))
    )
    for row, delta in past:
        before = limits.to_json(Delta(kept(delta.replaced), [key for key in delta.added if key not in gone]))
        if before != row.before:
            revision = tables.revisions.update().filter_by(kind=row.kind, subject=row.subject, version=row.version)
            database.execute(revision.values(before=before))
