"""The edits that a person can make to an annotation set."""

from dataclasses import dataclass
from typing import Any

import msgspec

from verbale.core.errors import InputError, NotFoundError
from verbale.core.records import Document, Event, Filler, Mention, Record, Section
from verbale.core.schema import Schema
from verbale.store import limits
from verbale.store.layers import (
    ALL_ENTITIES,
    ALL_EVENTS,
    ANNOTATIONS,
    Item,
    add_annotation,
    checked,
    fresh_ids,
    key_of,
    labels_in,
    with_annotations,
)
from verbale.store.subjects import State, Subject


class _Edit(Record, tag_field="op", tag=str.lower, forbid_unknown_fields=True):
    pass


class _Whole(_Edit):
    mention: Mention | None = None
    event: Event | None = None
    section: Section | None = None

    @property
    def item(self) -> Item:
        given = [item for item in (self.mention, self.event, self.section) if item]
        if len(given) != 1:
            raise InputError("Give exactly one of `mention`, `event` and `section`.")
        return given[0]


class Create(_Whole):
    """Add an annotation. It gets an id if it has none."""


class Replace(_Whole):
    """Put an annotation in the place of the one with its id."""


class Move(_Edit):
    """Give a mention or a section other offsets."""

    id: str
    start: int
    end: int


class Retype(_Edit):
    """Give an annotation another type."""

    id: str
    type: str


class Relink(_Edit):
    """Link a mention to an entity of the collection's knowledge base, or to none."""

    id: str
    entity: str | None


class Fill(_Edit):
    """Set the fillers of one role of an event."""

    id: str
    role: str
    fillers: list[Filler]


class Delete(_Edit):
    """Remove an annotation."""

    id: str


class Review(_Edit):
    """Say that the set is right and complete, so that models learn from it and leave it alone; or take that back."""

    done: bool = True


class Describe(_Edit):
    """Replace the set's metadata."""

    meta: dict[str, Any]


Edit = Create | Replace | Move | Retype | Relink | Fill | Delete | Review | Describe


@dataclass
class Editor:
    """Works out the state that edits lead to."""

    subject: Subject
    document: Document
    schema: Schema | None
    author: str

    def __post_init__(self) -> None:
        self.state: State = with_annotations({}, self.subject.state)
        self._ids = fresh_ids(self.subject.version)

    def apply(self, edit: Edit) -> None:
        match edit:
            case Create(item=item):
                if item.id is not None and key_of(self.state, item.id):
                    raise InputError(f"There already is an annotation {item.id}. Leave the id out to get a new one.")
                add_annotation(self.state, *next(checked([self._known(item)], self.document)), self._ids)
            case Replace(item=item):
                self._change(item.id or "", type(item), lambda _: self._known(item))
            case Move(id, start, end):
                if start >= end:
                    raise InputError(f"A span must end after it starts; {start} to {end} does not.")
                moved = {"text": self.document.text[start:end], "start": start, "end": end, "ambiguous": False}
                self._change(id, Mention | Section, lambda item: _reshaped(item, **moved, score=None))
            case Retype(id, type_name):
                self._change(id, Item, lambda item: self._known(_reshaped(item, type=type_name)))
            case Relink(id, entity):
                self._change(id, Mention, lambda item: msgspec.structs.replace(item, entity=entity))
            case Fill(id, role, fillers):
                filled = {role: fillers}
                self._change(
                    id, Event, lambda item: self._known(msgspec.structs.replace(item, roles=item.roles | filled))
                )
            case Delete(id):
                del self.state[self._key(id)]
            case Review(True):
                labels = labels_in(self.schema) if self.schema else [ALL_ENTITIES, ALL_EVENTS]
                self.state["reviewed"] = {"by": self.author, "labels": list(map(list, labels))}
            case Review():
                self.state.pop("reviewed", None)
            case Describe(meta):
                self.state["meta"] = limits.plain_meta(meta)
            case _:
                raise InputError(f"{edit!r:.80} is not an edit.")

    def _key(self, id: str) -> str:
        if key := key_of(self.state, id):
            return key
        raise NotFoundError(f"The set {self.subject['name']} of {self.document.id} has no annotation {id!r}.")

    def _change(self, id: str, kinds: Any, change: Any) -> None:
        key = self._key(id)
        kind = key.partition(":")[0]
        if not issubclass(ANNOTATIONS[kind], kinds):
            raise InputError(f"That edit does not apply to {id}, which is of the kind `{kind}`.")
        [(_, self.state[key])] = checked([change(msgspec.convert(self.state[key], ANNOTATIONS[kind]))], self.document)

    def _known(self, item: Item) -> Item:
        """A misspelt role would hide its value from every table. One that the event already has may stay."""
        if isinstance(item, Event) and self.schema and (event := self.schema.events.get(item.type)):
            had = self.state.get(f"event:{item.id}", {}).get("roles", {})
            if unknown := [role for role in item.roles if role not in event.roles and role not in had]:
                raise InputError(f"The event {item.type} has no role {unknown[0]!r}. It has: {', '.join(event.roles)}.")
        return item


def _reshaped(item: Any, **changes: Any) -> Any:
    """A mention's normalised value rests on its place and its type, so it does not outlast them."""
    return msgspec.structs.replace(item, **changes, **({"normalised": None} if isinstance(item, Mention) else {}))
