"""JSON and JSON Lines files, down to their objects."""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.interchange.gate import is_gate
from verbale.readers.annotated import Recaster, gate_document, unwrap
from verbale.readers.chats import telegram
from verbale.readers.dates import Dates
from verbale.readers.decoding import BAD_BYTES, BOM, Lines, decode, has_bad_bytes
from verbale.readers.fields import SAMPLE, Fields, find_fields, names_text
from verbale.readers.objects import to_document
from verbale.readers.source import OptionNeeded, Place, Source

Items = Iterator[tuple[Place, dict[str, Any] | InputError]]


def read(source: Source) -> Iterator[Document]:
    lines = Lines(source)
    if _has_one_a_line(lines, source):
        yield from _documents(source, lambda: _line_items(lines, source.place))
    else:
        value = parse_json(decode(source.read()))
        yield from telegram.read(source, value) or _documents(source, _opener(value, source))


def _documents(source: Source, items: Callable[[], Items]) -> Iterator[Document]:
    all_gate = source.suffix == ".bdocjs"
    first = islice(items(), 0 if all_gate else SAMPLE)
    sample = [item for _, item in first if isinstance(item, dict) and not is_gate(item)]
    names = list(dict.fromkeys(name for item in sample for name in _scalars(item)))
    fields = find_fields(names, sample, source.reading.columns) if sample else Fields("text", None, None, None)

    def objects() -> Iterator[dict[str, Any]]:
        return (item for _, item in items() if isinstance(item, dict))

    dates = Dates(source.reading.columns.date_order, lambda: (item.get(fields.date or "date") for item in objects()))
    for record in sample:  # ask for an option before the first document rather than after it
        dates.iso(record.get(fields.date or "date"))
    recaster = Recaster(objects)
    for place, item in items():
        try:
            if isinstance(item, InputError):
                raise item
            gate = all_gate or is_gate(item)
            yield gate_document(item, place) if gate else to_document(item, place, fields, dates, recaster)
        except OptionNeeded:
            raise
        except InputError as error:
            yield place.failure(error)


def _has_one_a_line(lines: Lines, source: Source) -> bool:
    """Either extension gets used for either format, so the content decides."""
    top = list(islice(filter(None, map(str.strip, lines)), 2))
    one_a_line = len(top) == 2 and all(line.startswith("{") and line.endswith("}") for line in top)
    indented = bool(top) and (top[0] == "{" or top[0].startswith("["))
    return one_a_line or not top or (source.suffix not in (".json", ".bdocjs") and not indented)


def _opener(value: Any, source: Source) -> Callable[[], Items]:
    """A way to go through the objects."""
    if isinstance(value, dict) and unwrap(value) is value and not _has_text(value, source):
        lists = [inner for inner in value.values() if isinstance(inner, list) and inner and isinstance(inner[0], dict)]
        value = lists[0] if len(lists) == 1 else value
    if not isinstance(value, list):
        return lambda: iter([(source.place, _object(value))])
    return lambda: ((source.place.at(item=number), _object(item)) for number, item in enumerate(value, 1))


def _has_text(item: dict[str, Any], source: Source) -> bool:
    return any(names_text(name, source.reading.columns) for name in _scalars(item))


def _scalars(item: dict[str, Any]) -> list[str]:
    return [name for name, value in item.items() if not isinstance(value, dict | list)]


def _line_items(lines: Lines, place: Place) -> Items:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                item = _object(parse_json(line.removeprefix(BOM).rstrip()))  # files get joined end to end
            except InputError as error:
                item = error
            yield place.at(line=number), item


def _object(value: Any) -> dict[str, Any] | InputError:
    if isinstance(value, str):
        return {"text": value}
    return unwrap(value) if isinstance(value, dict) else InputError('it is not an object. Write it as {"text": "..."}.')


def parse_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        pass
    # The standard parser is slower, but takes the NaN that Python programs write, and says where a mistake is.
    try:
        return msgspec.json.decode(msgspec.json.encode(json.loads(text, strict=False)))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text else f"column {error.colno}"
        raise InputError(f"it is not valid JSON at {where} ({error.msg}). Correct it there.") from None
    except UnicodeEncodeError:
        half = "a string holds half of a UTF-16 pair, such as an emoji cut in two. Remove it."
        raise InputError(BAD_BYTES if has_bad_bytes(text) else half) from None
    except (ValueError, RecursionError):
        raise InputError("it is nested too deeply, or holds an endless number. Simplify it.") from None
