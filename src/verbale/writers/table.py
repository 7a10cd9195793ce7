"""The table that CSV, TSV and Excel share: a row per document or event, a column per label."""

from collections.abc import Iterator
from typing import Any

import msgspec

from verbale.core.labels import Labels, Value, has_many_events, value_text
from verbale.core.records import Document, Event
from verbale.core.schema import MODALITY
from verbale.core.variables import QUOTE, VALUE, as_cell
from verbale.writers.spool import Spool

Cell = str | int | float | None

_OWN_META = ("title", "date", "source")
_ESCAPES = str.maketrans({char: f"\\{char}" for char in "\\;|"})


class Table:
    """`fields` names what each column holds, and `header` is that with no name used twice."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._meta = [key for key in spool.meta_keys if key not in _OWN_META]
        labels = list(dict.fromkeys(spool.names.values()))
        self._before = ["id", *_OWN_META, "status", "error"]
        optional = {
            "event": spool.has_several_events or len(spool.schema.events) > 1 or has_many_events(spool.schema),
            "incident_id": spool.has_incidents,
            "passages": spool.has_passages,
            "warnings": spool.has_warnings,
            "meta": spool.has_more_meta,
        }
        self._after = ["text", *(field for field, needed in optional.items() if needed)]
        self._variables = list(dict.fromkeys(name for kind in spool.schema.events.values() for name in kind.values))
        self._variables += [MODALITY] if spool.has_modality else []
        labels += [prefix + name for prefix in (VALUE, QUOTE) for name in self._variables]
        self.fields = [*self._before, *["label"] * len(labels), *self._after, *["meta"] * len(self._meta)]
        taken = {label.casefold() for label in labels}
        self.header = [
            *(_unused(field, "document_", taken) for field in self._before),
            *labels,
            *(_unused(field, "document_", taken) for field in self._after),
            *(_unused(key, "meta.", taken) for key in self._meta),
        ]

    def rows(self, document: Document) -> Iterator[list[Cell]]:
        meta = document.meta
        own = {
            **{key: meta.get(key) for key in _OWN_META},
            "id": document.id,
            "status": document.status,
            "error": document.error,
            "text": document.text,
            "warnings": "\n".join(document.warnings),
            "meta": {key: meta[key] for key in meta if key not in (*_OWN_META, *self._meta)} or None,
        }
        for event, labels in self._spool.parts(document):
            own["event"] = event and event.type
            own["incident_id"] = event.incident if event else next(iter(document.incidents), None)
            own["passages"] = event and _label_cell([[passage] for passage in event.passages])
            fillers: Labels = {column: [] for column in self._spool.names.values()}
            for heading, found in labels.items():
                fillers[self._spool.names[heading]] += found
            yield [
                *(_cell(own[field]) for field in self._before),
                *map(_label_cell, fillers.values()),
                *_value_cells(event or Event(""), self._variables),
                *(_cell(own[field]) for field in self._after),
                *(_cell(meta.get(key)) for key in self._meta),
            ]


def _unused(name: str, prefix: str, taken: set[str]) -> str:
    while name.casefold() in taken:
        name = prefix + name
    taken.add(name.casefold())
    return name


def _value_cells(event: Event, names: list[str]) -> Iterator[Cell]:
    values = event.values | {MODALITY: event.modality}
    yield from (as_cell(values.get(name), event.details.get(name)) for name in names)
    yield from (_label_cell([[quote] for quote in event.evidence.get(name, [])]) for name in names)


def _label_cell(fillers: list[list[Value]]) -> str:
    return "; ".join(" | ".join(value_text(value).translate(_ESCAPES) for value in filler) for filler in fillers)


def _cell(value: Any) -> Cell:
    return msgspec.json.encode(value).decode() if isinstance(value, bool | list | dict) else value
