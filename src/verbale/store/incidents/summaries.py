"""The rows that lists, statistics and SQL read: of each incident, and of the values of each event."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from verbale.coding.reconciling import Coded
from verbale.coding.rows import value_cells
from verbale.core.records import Detail, Place
from verbale.core.schema import MODALITY
from verbale.core.variables import as_cell, is_known
from verbale.core.words import words_of
from verbale.store import limits, tables
from verbale.store.database import Database, chunks
from verbale.store.incidents.dossiers import Dossier, dossiers_of
from verbale.store.incidents.states import schema_of
from verbale.store.subjects import State

Rows = Iterator[tuple[Any, ...]]

_TITLE = 100  # characters
_SUM = re.compile(r"(\d{1,15}(?:\.\d+)?) [A-Z]{3}", re.ASCII)
_DAY = re.compile(r"\d{4}(-\d\d){0,2}(?=$|[T/])", re.ASCII)
_LEVELS = None, "country", "region", "town"


def summarise(database: Database, incidents: Collection[int]) -> None:
    makers = {
        tables.incident_summaries: _summary,
        tables.incident_values: _values,
        tables.incident_roles: _roles,
        tables.claims: _claims,
    }
    for keys in chunks(incidents, 500):
        dossiers = dossiers_of(database, keys, schema_of(database))
        for table, rows_of in makers.items():
            database.execute(table.delete().where(table.c.incident.in_(keys)))
            database.insert(table, [(each.incident.key, *row) for each in dossiers for row in rows_of(each)])


def event_value_rows(set_key: int, event: State) -> Rows:
    for name, value in event.get("values", {}).items():
        if is_known(value):
            detail = msgspec.convert(event.get("details", {}).get(name), Detail | None)
            quotes = " | ".join(dict.fromkeys(span["text"] for span in event.get("evidence", {}).get(name, ())))
            cells = value_cells(Coded(value, detail, "most_reported", False, []))
            yield set_key, event["id"], name, *_typed(value, cells), quotes or None


def _summary(dossier: Dossier) -> Rows:
    members, coded, first = dossier.members, dossier.coded, dossier.members[0]
    own = first.event and first.event.passages and first.event.passages[0].start > 0  # the title is another event's
    title = (not own and first.row.title) or first.beginning[:_TITLE]
    types = {name: variable.type for name, variable in dossier.kind.values.items()} if dossier.kind else {}
    dates = (_DAY.match(str(each.value)) for name, each in coded.items() if types.get(name, name) == "date")
    date = next((found[0] for found in dates if found), first.row.date)
    places = [each for name, each in coded.items() if each.value and (types.get(name) == "place" or _place(each))]
    place = value_cells(max(places, key=_precision)) if places else {}
    sources = list(dict.fromkeys(each.source for each in members))
    reports = len({each.row.original or each.row.document for each in members})
    conflicts = sum(each.conflict and not each.overruling for each in coded.values())
    searched = [dossier.incident["id"], title, *(str(as_cell(each.value) or "") for each in coded.values())]
    words = "".join(f" {word}" for word in dict.fromkeys(words_of(" ".join(searched))))
    modality = coded[MODALITY].value if MODALITY in coded else None
    where = map(place.get, ("value", "latitude", "longitude"))
    yield dossier.type, title, date, *where, modality, len(sources), reports, conflicts, "; ".join(sources), words


def _precision(coded: Coded) -> int:
    """A place that the gazetteer lacks, such as a village, is taken to be finer than a country."""
    return 2 * _LEVELS.index(place.level) if (place := _place(coded)) else 3


def _place(coded: Coded) -> Place | None:
    return coded.detail.place if coded.detail else None


def _values(dossier: Dossier) -> Rows:
    for name, coded in dossier.coded.items():
        cells = value_cells(coded)
        yield name, *_typed(coded.value, cells), *map(cells.get, ("quotes", "rule", "conflict", "sources"))


def _roles(dossier: Dossier) -> Rows:
    """Each role's distinct fillers, as in the wide views of events."""
    fillers: dict[str, dict[str, str]] = defaultdict(dict)
    for event in filter(None, (each.event for each in dossier.members)):
        for role, own in event.roles.items():
            for text in (" | ".join(span.text for span in filler) for filler in own):
                fillers[role].setdefault(text.casefold(), text)
    return ((role, "; ".join(texts.values())) for role, texts in fillers.items())


def _claims(dossier: Dossier) -> Rows:
    keys = {each.source: each.row.document for each in dossier.members}
    for name, coded in dossier.coded.items():
        made = ((claim, source) for claim in coded.claims for source in claim.sources)
        for position, (claim, source) in enumerate(made):
            quote = next(((span.text, span.start, span.end) for span in source.quotes), (None, None, None))
            value = _text(as_cell(claim.value, claim.detail)), _number(claim.value)
            yield name, position, *value, claim.value == coded.value, keys[source.document], source.event, *quote


def _typed(value: Any, cells: dict[str, Any]) -> tuple[Any, ...]:
    """The columns that the values of events and of incidents share."""
    bounds, place = (_number(cells[part]) for part in ("low", "high")), ("country", "latitude", "longitude")
    return _text(cells["value"]), _number(value), *bounds, *map(cells.get, place), limits.to_json(value)


def _text(cell: Any) -> str | None:
    return None if cell is None else str(cell)


def _number(value: Any) -> float | None:
    if isinstance(value, str):
        return float(found[1]) if (found := _SUM.fullmatch(value)) else None
    return value if type(value) in (int, float) and abs(value) < 2**53 else None
