"""Knowledge bases, line by line: JSON Lines, JSON, tables, and Wikidata's dumps."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from verbale.core.entries import Entry
from verbale.core.errors import InputError
from verbale.core.text import printable, text_digest
from verbale.readers.cells import parse_cell
from verbale.readers.fields import key
from verbale.readers.json_files import parse_json
from verbale.readers.listings import records_in
from verbale.readers.wikidata import is_wikidata, wikidata_entry

_SPELLINGS = {
    "id": "id, qid, identifier, identificativo, code, codice",
    "name": "name, nome, label, etichetta, denominazione, nominativo, full name, nome completo",
    "aliases": "aliases, alias, synonyms, sinonimi, other names, altri nomi",
    "description": "description, descrizione, definition, definizione",
    "type": "type, tipo",
    "meta": "meta",
}
_FIELDS = {key(spelling): field for field, spellings in _SPELLINGS.items() for spelling in spellings.split(",")}
_ADVICE = "Name the columns id, name, aliases, description and type."


def read_entries(path: Path, languages: Sequence[str]) -> Iterator[Entry]:
    """`languages` chooses among Wikidata's labels. A line that cannot be read is an error that names it."""
    place, found = "", False
    try:
        for place, record in records_in(path, "name", lambda name: _field(name) == "name", _ADVICE):  # noqa: B007
            if entry := _entry(parse_json(record) if isinstance(record, str) else record, languages):
                found = True
                yield entry
    except InputError as error:
        raise InputError(f"The knowledge base {path}{place}: {error}") from None
    except Exception as error:  # parsers and decompressors raise all sorts of errors on damaged files
        raise InputError(f"The knowledge base {path}{place}: it cannot be read ({error!r:.200}).") from None
    if not found and place:
        raise InputError(f"The knowledge base {path} has no entity with a label in {', '.join(languages)}.")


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
