"""Tables with a row for each event: the rows of one document become that document, with its events."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from verbale.core.labels import INFERRED_EVENT, alternatives, event_type, has_many_events, labels_of, value_text
from verbale.core.records import Document, Reject
from verbale.core.schema import NAME, EventType, Role, Schema
from verbale.grounding import Account, ground_accounts
from verbale.readers.cells import parse_cell
from verbale.readers.fields import key
from verbale.readers.values import with_values

_TYPE_COLUMNS = [
    key(name) for name in ("event type", "incident type", "tipo evento", "tipo di evento", "document_event")
]
_VAGUER_COLUMNS = [key(name) for name in ("event", "evento", "type", "tipo")]
_PASSAGE_COLUMNS = [key(name) for name in ("document_passages", "passages", "passage", "passaggi")]
_MOST_TYPES = 50

Record = Mapping[str, str]


class EventColumns(NamedTuple):
    """The columns, if any, that give a row's event type and quote its passages."""

    type: str | None = None
    passages: str | None = None


def event_columns(
    names: Sequence[str], records: Callable[[], Iterable[Record]], schema: Schema | None, is_likely: bool
) -> EventColumns:
    """A column named only "type" may be about anything, so it counts only with a schema or where it `is_likely`."""

    def has_types(name: str) -> bool:
        cells = {record[name].strip() for record in records()} - {""}
        if schema:
            return any(event_type(cell, schema) for cell in cells)
        types = {each for cell in cells for each in alternatives(cell)}
        return 0 < len(types) <= _MOST_TYPES and all(NAME.fullmatch(each) and not each.isdigit() for each in types)

    def named(keys: Sequence[str]) -> Iterator[str]:
        return (name for wanted in keys for name in names if key(name) == wanted)

    spellings = _TYPE_COLUMNS + (_VAGUER_COLUMNS if schema or is_likely else [])
    return EventColumns(next(filter(has_types, named(spellings)), None), next(named(_PASSAGE_COLUMNS), None))


def together(rows: Iterable[tuple[Hashable, Document]], counts: Counter[Hashable]) -> Iterator[list[Document]]:
    """The rows that have one key, of which there are `counts`, as soon as the last has come. Failures come alone."""
    waiting: dict[Hashable, list[Document]] = {}
    for identity, row in rows:
        waiting.setdefault(identity, []).append(row)
        if len(waiting[identity]) >= counts[identity]:
            found = waiting.pop(identity)
            yield from ([row] for row in found if row.failed)
            yield from filter(None, [[row for row in found if not row.failed]])


def documents_of(rows: list[Document], columns: EventColumns, schema: Schema | None, values: Record) -> list[Document]:
    """Each row has its role cells in `annotation`, and its other cells in `meta`. Mere copies of a row stay apart."""
    are_copies = not values and all(row.annotation == rows[0].annotation for row in rows)
    if rows[0].failed or (are_copies and not columns.type and not (schema and has_many_events(schema))):
        return rows
    schema = schema or _implied(rows, columns)
    return [with_values(_merged(rows, columns, schema, values), values, schema)]


def _merged(rows: list[Document], columns: EventColumns, schema: Schema, values: Record) -> Document:
    """Cells in which the rows differ go to their events' `meta`."""
    first, used = rows[0], {*columns, *(rows[0].annotation or ())} - {"source", "title", "date"}
    differing = {name for row in rows for name, cell in row.meta.items() if first.meta.get(name) != cell} - {"row"}
    differing |= values.keys()
    entities: dict[str, list[list[str]]] = {}
    accounts: list[Account] = []
    rejects: list[Reject] = []
    for row in rows:
        cells, written = dict(row.annotation or {}), _written_type(row, columns)
        for name in schema.entities.keys() & cells.keys():
            entities.setdefault(name, []).extend([string] for item in cells.pop(name) for string in item)
        cells = {name: items for name, items in cells.items() if items}
        if not (cells or written or any(row.meta.get(name, "").strip() for name in values)):
            continue
        if not (kind := event_type(written, schema) if written else _only_type(cells, schema)):
            cause = f"its event type is {f'`{written}`' if written else 'not given'}"
            known = ", ".join(schema.events)
            error = f"{first.meta.get('file') or first.meta['source']}, row {row.meta['row']}: {cause}. "
            return Document.failure(first.id, f"{error}A column `event type` must name one of: {known}.", first.meta)
        own = {heading: items for name, items in cells.items() if (heading := _heading(kind, name, schema))}
        rejects += [
            Reject(name, string, f"under a role that {kind} lacks")
            for name, items in cells.items()
            if not _heading(kind, name, schema)
            for item in items
            for string in item
        ]
        typed = labels_of(Document(first.id, "", annotation=own), schema)
        strings = {heading: [list(map(value_text, filler)) for filler in typed[heading]] for heading in own}
        quotes = [quote for item in parse_cell(row.meta.get(columns.passages or "", "")) for quote in item]
        notes = {name: cell for name, cell in row.meta.items() if name in differing - used}
        accounts.append(Account(kind, strings, quotes, notes))
    meta = {name: cell for name, cell in first.meta.items() if name not in used | differing}
    merged = ground_accounts(replace(first, meta=meta), schema, entities, accounts)
    return replace(merged, rejects=merged.rejects + rejects)


def _written_type(row: Document, columns: EventColumns) -> str:
    return str(row.meta.get(columns.type or "", "")).strip()


def _implied(rows: list[Document], columns: EventColumns) -> Schema:
    """Each of the rows' types has all the role columns, but for those that are headed by another's name."""
    types = [alternatives(_written_type(row, columns))[0] for row in rows]
    names = [name.rpartition(".") for name in rows[0].annotation or {}]
    events = {
        kind: EventType(
            {
                role if owner == kind else owner + dot + role: Role()
                for owner, dot, role in names
                if owner in ("", kind)
            },
            per_document="many",
        )
        for kind in list(filter(None, types)) or [INFERRED_EVENT]
    }
    return Schema("implied", events=events)


def _only_type(cells: Iterable[str], schema: Schema) -> str | None:
    fitting = [kind for kind in schema.events if all(_heading(kind, name, schema) for name in cells)]
    return fitting[0] if len(fitting) == 1 else None


def _heading(kind: str, name: str, schema: Schema) -> str | None:
    heading = schema.heading(f"{kind}.{name}") or schema.heading(name)
    return heading if heading and schema.labels()[heading].event == kind else None
