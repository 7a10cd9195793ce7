"""JSON objects that annotation tools wrote, recognised by their content and recast as records."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from verbale.core.records import Document
from verbale.interchange import doccano, label_studio
from verbale.interchange.gate import from_gate, parse_gate
from verbale.readers.source import Place

Item = dict[str, Any]

_OWN_LABELS = frozenset(("mentions", "events", "annotation"))


def unwrap(item: Item) -> Item:
    """A Label Studio task with its data at the top, where the text is looked for. Any other object as it is."""
    return (_OWN_LABELS.isdisjoint(item) and label_studio.unwrap(item)) or item


def gate_document(item: Item, place: Place) -> Document:
    gate = parse_gate(item)
    extras = {name: value for name, value in item.items() if name not in gate.__struct_fields__}
    id = str(extras.pop("id", None) or gate.name or "")
    document = from_gate(gate, id or place.id)
    document.meta = extras | document.meta
    if not id:
        document.meta = place.around(document.meta)
    return place.admit(document)


class Recaster:
    """For the objects of one file, which `items` goes through anew at each call."""

    def __init__(self, items: Callable[[], Iterable[Item]]) -> None:
        self._items = items

    def record(self, item: Item, text: Any) -> Item:
        """The object with its labels in the record format. Raises InputError if they do not fit the text."""
        if not isinstance(text, str) or not _OWN_LABELS.isdisjoint(item):
            return item
        if isinstance(item.get(label_studio.TASK), label_studio.Task):
            return label_studio.to_record(item, text, predictions_are_main=not self._has_annotations)
        if item.keys().isdisjoint(doccano.SPAN_FIELDS):
            return item
        field = doccano.span_field(item)
        if not field and any(item.get(name) == [] for name in doccano.SPAN_FIELDS):
            field = self._span_field if item.get(self._span_field) == [] else ""
        return doccano.to_record(item, text, field) if field else item

    @cached_property
    def _span_field(self) -> str:
        """An empty list says "no spans" only where other objects have spans in that field."""
        return next(filter(None, map(doccano.span_field, self._items())), "")

    @cached_property
    def _has_annotations(self) -> bool:
        """Where people have annotated some tasks, the predictions for the others must not pass for their work."""
        tasks = (item.get(label_studio.TASK) for item in self._items())
        return any(isinstance(task, label_studio.Task) and label_studio.annotations(task) for task in tasks)
