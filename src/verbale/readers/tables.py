"""Rows of cells to documents, for CSV files and workbooks alike."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from verbale.core import long_cells
from verbale.core.labels import has_many_events, short_headings
from verbale.core.records import Document
from verbale.readers import exports
from verbale.readers.cells import nearest_role, parse_cell, quoting_columns
from verbale.readers.dates import Dates
from verbale.readers.events import EventColumns, documents_of, event_columns, together
from verbale.readers.fields import SAMPLE, find_fields, is_known, names_text
from verbale.readers.source import Columns, OptionNeeded, Place, distinct
from verbale.readers.values import value_columns


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: Sequence[str]
    problem: str | None = None


def is_prose(cell: str) -> bool:
    """Whether a cell reads as a sentence rather than as a column's name."""
    words = len(cell.split())
    return words > 6 or (words > 2 and cell.rstrip().endswith((".", "!")))


def is_header(cells: Sequence[str], columns: Columns) -> bool:
    """Whether a row names the text column. `article` may also be a value, so beside prose one name is not enough."""
    return any(names_text(cell, columns) for cell in cells if len(cell) < 200) and bool(
        columns.text or not any(map(is_prose, cells)) or sum(is_known(cell[:200]) for cell in cells) > 1
    )


class Table:
    """One sheet or CSV file. `rows` starts from the top at each call, so that nothing need be held in memory."""

    def __init__(self, place: Place, rows: Callable[[], Iterator[Row]], sheet: str | None = None) -> None:
        self._place, self._rows = place, rows
        self._sheet = {"sheet": sheet} if sheet else {}
        self._columns = place.reading.columns
        top = list(islice((row for row in rows() if _filled(row)), SAMPLE))
        self.empty = not top
        self._header = _find_header(top, self._columns)
        self.names_its_text = self._header is not None and is_header(self._header.cells, self._columns)
        headers = self._header.cells if self._header else [""] * max((len(row.cells) for row in top), default=0)
        taken: set[str] = set()
        self._headers = {  # a distinct name for each column, to its header
            distinct(header.strip() or f"column {number}", taken): header for number, header in enumerate(headers, 1)
        }
        self._export = exports.own_columns(list(self._headers))
        own: dict[str, Any] = {field: self._export.get(field) for field in ("text", "id", "title", "date")}
        given = {field: name for field, name in vars(self._columns).items() if name}
        self._columns = Columns(**own | given)

    def documents(self) -> Iterator[Document]:
        """Raises OptionNeeded at once if the columns are unclear; the rows are then read lazily."""
        sample = list(islice(self._records(), SAMPLE))
        if not sample:
            return map(self._document, self._body())
        self._fields = fields = find_fields(list(self._headers), sample, self._columns)
        self._roles = self._role_columns()
        reading = self._place.reading
        free = (
            name for name in self._headers if name not in fields.names and not (reading.schema and name in self._roles)
        )
        self._values = value_columns(free, reading.schema) if reading.examples else {}
        self._roles = {name: role for name, role in self._roles.items() if name not in self._values}
        self._dates = Dates(self._columns.date_order, lambda: (r[fields.date or ""] for r in self._records()))
        for record in sample:
            self._dates.iso(record.get(fields.date or ""))
        schema = self._place.reading.schema
        if self._export or self._values or (self._roles and (not schema or has_many_events(schema))):
            return self._by_event()
        return map(self._document, self._body())

    def _by_event(self) -> Iterator[Document]:
        """Rows with the same id and text, wherever they stand, are the events of one document."""
        schema, counts = self._place.reading.schema, Counter(map(self._identity, self._body()))
        is_likely = bool(self._export) or max(counts.values()) > 1
        others = [
            name for name in self._headers if name not in self._fields.names and not (schema and name in self._roles)
        ]
        others = [name for name in others if not (self._export and name in self._roles)]
        has_labels = bool(self._roles or self._values)
        columns = event_columns(others, self._records, schema, is_likely) if has_labels else EventColumns()
        if columns.type or is_likely:
            self._roles = {name: role for name, role in self._roles.items() if name not in columns}
        for rows in together(((self._identity(row), self._document(row)) for row in self._body()), counts):
            yield from documents_of(rows, columns, schema, self._values) if has_labels else rows[:1]

    def _identity(self, row: Row) -> Hashable:
        record = self._record(row)
        return (
            row.number
            if row.problem
            else hash((record.get(self._fields.id or "", "").strip(), record[self._fields.text]))
        )

    def _body(self) -> Iterator[Row]:
        """The rows below the header, without blank ones or repeats of it."""
        header, width = self._header or Row(0, ()), len(self._headers)
        for row in self._rows():
            if row.problem:
                yield row
            elif row.number > header.number and _filled(row) and row.cells != header.cells:
                surplus = any(cell.strip() for cell in row.cells[width:])
                problem = f"it has {len(row.cells)} cells for {width} columns. Quote cells that hold the separator."
                yield row._replace(problem=problem) if surplus else row

    def _record(self, row: Row) -> dict[str, str]:
        cells = map(exports.unguarded, row.cells)
        return dict.fromkeys(self._headers, "") | dict(zip(self._headers, cells, strict=False))

    def _records(self) -> Iterator[dict[str, str]]:
        return (self._record(row) for row in self._body() if not row.problem)

    def _role_columns(self) -> dict[str, str]:
        """Each role column, to its key in `annotation`."""
        reading, fields = self._place.reading, self._fields
        schema, roles = reading.schema, {}
        if schema:
            short = {name.casefold(): name for name in short_headings(schema).values()}
            named = {name: schema.heading(h) or short.get(h.strip().casefold()) for name, h in self._headers.items()}
            roles = {name: role for name, role in named.items() if role}
            roles.pop(fields.text, None)
        if not reading.examples or not self._header:
            return roles
        names = list(self._headers)
        if self._export and not schema:  # its label columns lie between these two
            return {name: name for name in names[names.index(self._export["error"]) + 1 : names.index(fields.text)]}
        rest = [
            name
            for name, header in self._headers.items()
            if header.strip() and not (name in roles or name in fields.names or is_known(name))
        ]
        if not schema:
            return {name: name for name in quoting_columns(rest, fields.text, self._records())}
        values = value_columns(rest, schema)
        near = {name: role for name in rest if name not in values and (role := nearest_role(name, schema))}
        for name in quoting_columns(list(near), fields.text, self._records()):
            raise OptionNeeded(
                f"the column `{name}` quotes the text, but the schema {schema.name} has no such role. "
                f"Rename it to `{near[name]}` if that is meant, or else to something unlike a role."
            )
        return roles

    def _document(self, row: Row) -> Document:
        place = self._place.at(**self._sheet, row=row.number)
        if row.problem:
            return place.failure(row.problem)
        fields, record = self._fields, self._record(row)
        # Columns that were only guessed to be roles stay in meta too, so a wrong guess loses nothing.
        consumed = fields.names | (self._roles.keys() if place.reading.schema else set())
        meta = {name: cell for name, cell in record.items() if name not in consumed and self._keeps(name, cell)}
        if title := record.get(fields.title or "", "").strip():
            meta["title"] = title
        document = Document(record.get(fields.id or "", "").strip() or place.id, record[fields.text])
        if long_cells.NOTE.search(document.text):
            cause = f"its text goes on in the sheet `{long_cells.SHEET}`, but a part is missing or was edited."
            return place.failure(cause, document.id)
        if self._export and meta.get(self._export["status"]) in ("", "done", "failed"):
            status, error = meta.pop(self._export["status"]), meta.pop(self._export["error"], None)
            if status == "failed":
                document.status, document.error = "failed", error
        document.meta = place.around(meta)
        self._dates.stamp(document, record.get(fields.date or ""))
        if self._roles and not document.failed:
            document.annotation = {}
            for name, role in self._roles.items():
                document.annotation.setdefault(role, []).extend(parse_cell(record[name]))
        return place.admit(document)

    def _keeps(self, name: str, cell: str) -> bool:
        return bool(cell or (self._headers[name].strip() and name != "source"))


def _filled(row: Row) -> int:
    return sum(1 for cell in row.cells if cell and not cell.isspace())


def _find_header(top: list[Row], columns: Columns) -> Row | None:
    """The row that names the text column; else the first that is wider than a title, unless it looks like data."""
    width = max(map(_filled, top), default=0)
    if named := [row for row in top if is_header(row.cells, columns)]:
        return next((row for row in named if _filled(row) > 1), named[0])
    first = next((row for row in top if _filled(row) * 2 > width), None)
    if first and not any(is_prose(cell) or cell.strip().isdigit() for cell in first.cells):
        return first
    return None
