"""The state of an annotation set, to and from records.

Each annotation lies under the key `KIND:ID`. The other keys are `meta`; `reviewed`, with who did it and for which
labels; `remarks`, for what an extractor or a file said beside its annotations; and `imported`, with a digest of each
set of labels that was added from outside. A set with an empty state does not exist.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from verbale.core import schema as schemas
from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Layer, Mention, Section, Span
from verbale.core.schema import Schema
from verbale.store import limits
from verbale.store.subjects import State

ANNOTATIONS: dict[str, Any] = {"mention": Mention, "event": Event, "section": Section}
_KINDS = {record: kind for kind, record in ANNOTATIONS.items()}
Item = Mention | Event | Section

Label = tuple[str, str]
"""`(event type, role)`, with an empty role for the event type itself and an empty event type for an entity type."""

Relabel = Callable[[Label], Label | None]

ALL_ENTITIES, ALL_EVENTS = ("", "*"), ("*", "*")  # what a review covers while there is no schema
DETAILS = ("parent", "pages", "cues", "warnings", "incidents")
"""The fields of a record that are kept with its text. Those not named here or below are its set's `remarks`."""

_KEPT_APART = ("id", "text", "meta", "error", "annotation", "mentions", "events", "sections", "sets", *DETAILS)
_REMARKS = [name for name in Document.__struct_fields__ if name not in _KEPT_APART]
_ID_LENGTH = limits.ID_LENGTH + 20


def labels_in(schema: Schema) -> list[Label]:
    roles = [(name, role) for name, event in schema.events.items() for role in ("", *event.roles)]
    return [("", name) for name in schema.entities] + roles


def label_of(label: schemas.Label) -> Label:
    return label.event or "", label.name


def is_covered(label: Label, reviewed: set[Label]) -> bool:
    return label in reviewed or (ALL_EVENTS if label[0] else ALL_ENTITIES) in reviewed


def unchecked_in(document: Document, schema: Schema) -> set[Label]:
    labels = schema.labels() if document.unchecked else {}
    return {label_of(label) for heading, label in labels.items() if heading in document.unchecked}


def labels_of_state(state: State) -> set[Label]:
    labels: set[Label] = set()
    for kind, item in annotations_of(state):
        if kind == "event":
            labels.update([(item["type"], role) for role in ("", *item.get("roles", ()))])
        elif kind == "mention":
            labels.add(("", item["type"]))
    return labels


def reviewed_labels(state: State) -> set[Label]:
    return set(map(tuple, state["reviewed"]["labels"])) if "reviewed" in state else set()


def annotations_of(state: State) -> list[tuple[str, State]]:
    return [(key.partition(":")[0], item) for key, item in state.items() if ":" in key]


def with_annotations(state: State, annotations: State) -> State:
    """`state` with other annotations in place of its own."""
    return {"meta": {}} | {key: value for key, value in state.items() if ":" not in key} | annotations


def key_of(state: State, id: str) -> str | None:
    for kind in ANNOTATIONS:
        if (key := f"{kind}:{id}") in state:
            return key
    return None


def add_annotation(state: State, kind: str, item: State, ids: Iterator[str]) -> None:
    """Put an annotation in `state`: under its own id if it has one that is free, else under the next of `ids`."""
    id = item.get("id")
    while id is None or key_of(state, id):
        id = kind[0] + next(ids)
    state[f"{kind}:{id}"] = item | {"id": id}


def fresh_ids(version: int) -> Iterator[str]:
    """For the annotations that are made on top of `version`. No other version makes the same."""
    return (f"{version + 1}-{number}" for number in count(1))


def from_layer(layer: Layer, document: Document, version: int) -> State:
    """The annotations' part of a state. They are checked against the document's text."""
    items: list[Item] = [*layer.mentions, *layer.events, *layer.sections]
    items.sort(key=lambda item: item.id is None)  # given ids first, so that they stay
    state: State = {}
    ids = fresh_ids(version)
    for kind, item in checked(items, document):
        add_annotation(state, kind, item, ids)
    return state


def order_of(id: str) -> tuple[int, str]:
    """Sorts annotations that have no other order, with `e2` before `e10`."""
    return len(id), id


def to_layer(state: State) -> Layer:
    found: dict[str, list[State]] = {kind: [] for kind in ANNOTATIONS}
    for kind, item in annotations_of(state):
        found[kind].append(item)
    for items in found.values():
        items.sort(key=lambda item: (item.get("start", 0), item.get("end", 0), order_of(item["id"])))
    return msgspec.convert({f"{kind}s": items for kind, items in found.items()}, Layer)


def with_stored_incidents(layer: Layer, state: State) -> Layer:
    """For a grouped document that comes back: it went out with incidents that are no part of its set."""
    stored = {item["id"]: item.get("incident") for kind, item in annotations_of(state) if kind == "event"}
    return replace(layer, events=[replace(each, incident=stored.get(each.id, each.incident)) for each in layer.events])


def layers_of(document: Document, own: str) -> dict[str, Layer]:
    """By name, with its own annotations as the set `own`."""
    if own in document.sets and document.layer != Layer():
        raise InputError(f"it has annotations of its own and a set named {own}, where those belong. Rename the set.")
    return {own: document.layer} | document.sets


def remarks_of(document: Document) -> State:
    """Empty `mentions` or `events` among them say that someone has looked."""
    looked = {name: [] for name in ("mentions", "events") if getattr(document, name) is not None}  # type: ignore[var-annotated]
    remarks = {name: value for name in _REMARKS if (value := getattr(document, name))}
    return limits.plain_meta(looked | remarks) if remarks else looked


def checked(items: list[Item], document: Document) -> Iterator[tuple[str, State]]:
    """Each annotation's kind and JSON form. Raises InputError unless they can be stored with `document`."""
    for item in items:
        _check(item, document)
    return zip([_KINDS[type(item)] for item in items], msgspec.json.decode(limits.to_json(items)), strict=True)


def _check(item: Item, document: Document) -> None:
    limits.check_name(item.type, "A type")
    if item.id is not None:
        limits.check_name(item.id, "An annotation's id", _ID_LENGTH)
    if item.meta:
        limits.check_nesting(item.meta)
    if isinstance(item, Event):
        limits.check_nesting(item.values)
        for role, fillers in item.roles.items():
            limits.check_name(role, "A role")
            if not all(fillers):
                raise InputError(f"A filler of the role {role} has no spans.")
    elif isinstance(item, Mention) and item.entity is not None:
        limits.check_name(item.entity, "An entity's id", limits.ID_LENGTH)
    for span in item.spans() if isinstance(item, Event) else [item]:
        _check_span(span, document)


def _check_span(span: Span, document: Document) -> None:
    if not 0 <= span.start <= span.end <= len(document.text):
        raise InputError(
            f"A span from {span.start} to {span.end} is outside the text's {len(document.text)} characters."
        )
    if (quoted := document.text[span.start : span.end]) != span.text:
        raise InputError(
            f"The span from {span.start} to {span.end} covers {quoted[:80]!r}, not {span.text[:80]!r}. "
            "Count code points from 0, with the end excluded."
        )
    if document.pages or document.cues:
        placed = document.span(span.start, span.end)
        span.page, span.time = placed.page, placed.time


def relabelled(state: State, relabel: Relabel) -> State:
    """`state` with its labels renamed. Whatever bears a label that becomes None is left out."""
    result = dict(state)
    if all(relabel(label) == label for label in labels_of_state(state) | reviewed_labels(state)):
        return result
    for key, item in state.items():
        kind = key.partition(":")[0]
        if kind not in ("mention", "event"):
            continue
        type = item["type"]
        if (label := relabel((type, "") if kind == "event" else ("", type))) is None:
            del result[key]
            continue
        result[key] = item | {"type": label[0] or label[1]}
        if "roles" in item:
            roles: State = {}
            result[key]["roles"] = roles
            for role, fillers in item["roles"].items():
                if renamed := relabel((type, role)):
                    roles[renamed[1]] = roles.get(renamed[1], []) + fillers
    if "reviewed" in state:
        labels = [list(relabel((event, name)) or (event, name)) for event, name in state["reviewed"]["labels"]]
        result["reviewed"] = state["reviewed"] | {"labels": labels}
    return result
