"""Knowledge bases, line by line: JSON Lines, JSON, tables, and Wikidata's dumps."""

import bz2
import gzip
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from verbale.core.entries import Entry
from verbale.core.errors import InputError
from verbale.core.text import printable, text_digest
from verbale.readers import limits
from verbale.readers.cells import parse_cell
from verbale.readers.decoding import BOM, Lines, decode
from verbale.readers.fields import key
from verbale.readers.json_files import parse_json
from verbale.readers.source import Columns, Place, Reading, Source
from verbale.readers.tables import Row
from verbale.readers.wikidata import is_wikidata, wikidata_entry

Records = Iterator[tuple[str, Any]]
"""Each with its place in the file."""

_SPELLINGS = {
    "id": "id, qid, identifier, identificativo, code, codice",
    "name": "name, nome, label, etichetta, denominazione, nominativo, full name, nome completo",
    "aliases": "aliases, alias, synonyms, sinonimi, other names, altri nomi",
    "description": "description, descrizione, definition, definizione",
    "type": "type, tipo",
    "meta": "meta",
}
_FIELDS = {key(spelling): field for field, spellings in _SPELLINGS.items() for spelling in spellings.split(",")}
_UNPACK: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
_HEADER_WITHIN = 30


def read_entries(path: Path, languages: Sequence[str]) -> Iterator[Entry]:
    """`languages` chooses among Wikidata's labels. A line that cannot be read is an error that names it."""
    source = Source(Place(Reading(Columns(text="name"), None, False), path.name, {}), path.name, path)
    place, found = "", False
    try:
        for place, record in _table_records(source) if source.suffix in _TABLES else _json_records(source, path):  # noqa: B007
            if entry := _entry(parse_json(record) if isinstance(record, str) else record, languages):
                found = True
                yield entry
    except InputError as error:
        raise InputError(f"The knowledge base {path}{place}: {error}") from None
    except Exception as error:  # parsers and decompressors raise all sorts of errors on damaged files
        raise InputError(f"The knowledge base {path}{place}: it cannot be read ({error!r:.200}).") from None
    if not found and place:
        raise InputError(f"The knowledge base {path} has no entity with a label in {', '.join(languages)}.")


def _json_records(source: Source, path: Path) -> Records:
    """A dump of Wikidata is a list with an item on each line, and streams like JSON Lines."""
    numbered = enumerate(_unpacked(path) if source.suffix in _UNPACK else Lines(source), 1)
    tidy = ((number, line.removeprefix(BOM).strip().removesuffix(",")) for number, line in numbered)
    lines = ((f", line {number}", line) for number, line in tidy if line not in ("", "[", "]"))
    top = list(islice(lines, 2))
    is_whole = bool(top) and (not (top[0][1].startswith("{") and top[0][1].endswith("}")) or len(top) == 1)
    if not is_whole or source.suffix != ".json":
        yield from chain(top, lines)
        return
    value = parse_json(decode(source.read()))
    items = value.get("entities", [value]) if isinstance(value, dict) else value
    yield from ((f", item {n}", item) for n, item in enumerate(items.values() if isinstance(items, dict) else items, 1))


def _unpacked(path: Path) -> Iterator[str]:
    with _UNPACK[path.suffix.lower()](path, "rt", encoding="utf-8") as stream:
        yield from iter(lambda: stream.readline(limits.FILE_BYTES), "")


def _table_records(source: Source) -> Records:
    if source.suffix in (".csv", ".tsv"):
        from verbale.readers.delimited import rows_in

        tables = {"": rows_in(source)()}
    else:
        from verbale.readers.workbook import sheets_in

        tables = {f", sheet {name}": rows for name, rows in sheets_in(source).items()}
    headers = {sheet: header for sheet, rows in tables.items() if (header := _header(rows))}
    if not headers:
        raise InputError("no column is called `name`. Name the columns id, name, aliases, description and type.")
    for sheet, header in headers.items():
        for row in tables[sheet]:
            place = f"{sheet}, row {row.number}"
            if row.problem or any(cell.strip() for cell in row.cells[len(header) :]):
                yield place, InputError(row.problem or "it has more cells than columns. Quote those with a separator.")
            elif any(map(str.strip, row.cells)):
                yield place, {name: cell for name, cell in zip(header, row.cells, strict=False) if cell.strip()}


def _header(rows: Iterator[Row]) -> Sequence[str] | None:
    return next((row.cells for row in islice(rows, _HEADER_WITHIN) if "name" in map(_field, row.cells)), None)


@lru_cache(maxsize=1024)
def _field(name: str) -> str | None:
    return _FIELDS.get(key(name))


def _entry(record: Any, languages: Sequence[str]) -> Entry | None:
    """Fields of other names go in `meta`. With no id, an entity gets one made from the rest of its line."""
    if not isinstance(record, dict):
        raise record if isinstance(record, InputError) else InputError('write it as {"id": "...", "name": "..."}.')
    if is_wikidata(record):
        return wikidata_entry(record, languages)
    fields: dict[str, Any] = {}
    others = {}
    for name, value in record.items():
        if (field := _field(name)) and field not in fields and (field != "meta" or isinstance(value, dict)):
            fields[field] = value
        else:
            others[name] = value
    aliases = fields.get("aliases") or []
    if not isinstance(aliases, list):
        aliases = chain.from_iterable(parse_cell(_text(aliases)))
    names = [name for name in map(_text, [fields.get("name"), *aliases]) if name]
    if not names:
        raise InputError("it has no `name`.")
    id = _text(fields.get("id")) or f"kb:{text_digest(repr(record))[:12]}"
    details = _text(fields.get("description")), _text(fields.get("type")), fields.get("meta", {}) | others
    return Entry(id, names[0], names[1:], *details)


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise InputError(f"{value!r:.60} stands where a string should.")
    return printable(str(value)) if value is not None else ""
