"""The columns of a table that hold events' values, and the quotations for them."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Span
from verbale.core.schema import MODALITY, MODALITY_VARIABLE, Schema, Variable
from verbale.core.text import Finder
from verbale.core.variables import QUOTE, VALUE
from verbale.readers.cells import parse_cell


def value_columns(names: Iterable[str], schema: Schema | None) -> dict[str, str]:
    """Each to its heading in an export. With a schema, a variable's bare name will do."""
    known = {name.casefold(): name for kind in (schema.events.values() if schema else ()) for name in kind.values}
    known |= {MODALITY: MODALITY} if known else {}
    columns = {}
    for column in names:
        prefix = next((prefix for prefix in (VALUE, QUOTE) if column.lower().startswith(prefix)), "")
        name = column[len(prefix) :].strip()
        if name.casefold() in known or (prefix and name and (not schema or name == MODALITY)):
            columns[column] = (prefix or VALUE) + known.get(name.casefold(), name)
    return columns


def with_values(document: Document, columns: Mapping[str, str], schema: Schema) -> Document:
    """Moves the cells from the events' `meta` to their values. One that its variable cannot hold fails the document."""
    if not columns or not document.events:
        return document
    finder = Finder(document.text)
    try:
        return replace(
            document, events=[_filled(event, document, finder, columns, schema) for event in document.events]
        )
    except InputError as error:
        place = f"{document.meta.get('file') or document.meta['source']}, row {document.meta['row']}"
        return Document.failure(document.id, f"{place}: {error}", document.meta)


def _filled(event: Event, document: Document, finder: Finder, columns: Mapping[str, str], schema: Schema) -> Event:
    from verbale.coding.typed import read_value

    cells = {heading: cell for column, heading in columns.items() if (cell := event.meta.get(column, "").strip())}
    variables: dict[str, Variable] = schema.events[event.type].values | {MODALITY: MODALITY_VARIABLE}
    values: dict[str, Any] = {}
    details, evidence = {}, {}
    for name, cell in ((h.removeprefix(VALUE), cell) for h, cell in cells.items() if h.startswith(VALUE)):
        values[name] = int(cell) if cell.isdecimal() and len(cell) < 16 and (cell == "0" or cell[0] != "0") else cell
        if name in variables:
            try:
                values[name], details[name] = read_value(cell, variables[name])
            except InputError as error:
                raise InputError(f"in `{name}`, {error}") from None
        if quotes := _quotes(document, finder, cells.get(QUOTE + name, "")):
            evidence[name] = quotes
    details.pop(MODALITY, None)
    modality, meta = (
        values.pop(MODALITY, None),
        {name: cell for name, cell in event.meta.items() if name not in columns},
    )
    return replace(event, values=values, details=details, evidence=evidence, modality=modality, meta=meta)


def _quotes(document: Document, finder: Finder, cell: str) -> list[Span]:
    return [document.span(*at) for item in parse_cell(cell) for quote in item for at in finder.find(quote)[:1]]
