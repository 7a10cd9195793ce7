"""People outrank models: what people have decided in a set, and how a model's output is fitted around it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

import msgspec

from verbale.core.records import Record, Span
from verbale.core.schema import Schema
from verbale.store.layers import Label, add_annotation, annotations_of, fresh_ids, reviewed_labels, with_annotations
from verbale.store.subjects import Delta, State, Subject, differ

Range = tuple[int, int]
_GROUPED = ("roles", "values", "evidence", "details")  # an event's fields that are decided entry by entry
_LASTING = ("id", "entity", "incident", "meta")  # what an annotation keeps when a model finds it again


class Corrections(Record):
    """It only grows: an edit that was taken back still shows that a person chose what stands there."""

    ranges: set[tuple[str, int, int]] = set()  # by kind, where mentions or sections were made, changed or deleted
    unlinked: set[Range] = set()  # where a mention's link was removed
    fields: dict[str, set[str]] = {}  # by the event's id
    rejected: dict[str, tuple[str, list[Range]]] = {}  # by id, the type and spans of a deleted or retyped event

    @classmethod
    def of(cls, subject: Subject) -> "Corrections":
        return msgspec.json.decode(subject.columns.get("corrections") or "{}", type=cls)

    @classmethod
    def note(cls, subject: Subject, after: State, schema: Schema | None = None) -> None:
        """Add a person's edit to a set's corrections, which are saved with its new state."""
        self, before = cls.of(subject), subject.state
        for key in Delta.between(before, after).keys():  # noqa: SIM118
            kind, _, id = key.partition(":")
            old, new = before.get(key), after.get(key)
            if kind in ("mention", "section"):
                self.ranges |= {(kind, item["start"], item["end"]) for item in (old, new) if item}
                if old and new and "entity" in old and "entity" not in new:
                    self.unlinked.add((new["start"], new["end"]))
            elif kind == "event":
                if old and old["type"] != (new and new["type"]):
                    self.rejected[id], old = (old["type"], _ranges(old)), None
                if new:
                    fields = self.fields.setdefault(id, set())
                    fields.update(Delta.between(_flat(old or {}), _flat(new)).keys())
                    if not old and schema and new["type"] in schema.events:  # its empty roles were chosen too
                        fields.update(f"roles/{role}" for role in schema.events[new["type"]].roles)
        self._keep_in(subject)

    @classmethod
    def rename(cls, subject: Subject, renamed: Mapping[Label, Label]) -> None:
        """The old names stay too, since a rename can be undone."""
        self = cls.of(subject)
        for (type, role), (new_type, new_role) in renamed.items():
            for id, fields in self.fields.items():
                if f"roles/{role}" in fields and subject.state.get(f"event:{id}", {}).get("type") == type:
                    fields.add(f"roles/{new_role}")
            self.rejected |= {
                f"{id}>": (new_type, at) for id, (of, at) in self.rejected.items() if (of, "") == (type, role)
            }
        self._keep_in(subject)

    def _keep_in(self, subject: Subject) -> None:
        subject.columns["corrections"] = msgspec.json.encode(self, order="sorted").decode()

    def unlinks(self, span: Span) -> bool:
        return any(start < span.end and span.start < end for start, end in self.unlinked)

    def covers(self, kind: str, item: State) -> bool:
        return any(of == kind and start < item["end"] and item["start"] < end for of, start, end in self.ranges)


def merged(subject: Subject, predicted: State, scope: Collection[Label]) -> State:
    """A set's state with `predicted` in place of its values for the labels in `scope`, but for people's decisions."""
    corrections, current = Corrections.of(subject), subject.state
    labels = set(scope) - reviewed_labels(current)
    result = with_annotations(current, {})
    found: list[tuple[str, State]] = []

    def is_open(kind: str, item: State) -> bool:
        return ("", item["type"]) in labels and not corrections.covers(kind, item)

    earlier = {}
    for kind, item in annotations_of(current):
        if kind != "event" and is_open(kind, item):
            earlier[kind, item["type"], item["start"], item["end"]] = item
        elif kind != "event":
            result[f"{kind}:{item['id']}"] = item
    for kind, item in annotations_of(predicted):
        if kind != "event" and is_open(kind, item):
            old = earlier.get((kind, item["type"], item["start"], item["end"]), {"id": None})
            found.append((kind, item | {name: old[name] for name in _LASTING if name in old}))

    for old_event, new_event in _pairs(current, predicted, corrections):
        if old_event is None:
            if new_event and (new_event["type"], "") in labels:
                found.append(("event", new_event))
        elif event := _merged_event(old_event, new_event, corrections.fields.get(old_event["id"]), labels):
            result[f"event:{event['id']}"] = event
    ids = fresh_ids(subject.version)
    for kind, item in found:
        add_annotation(result, kind, item, ids)
    return {key: value if differ(value, current.get(key)) else current[key] for key, value in result.items()}


def _merged_event(old: State, new: State | None, corrected: set[str] | None, labels: set[Label]) -> State | None:
    type = old["type"]

    def is_open(field: str) -> bool:
        group, _, name = field.partition("/")
        return field not in (corrected or ()) and (type, name if group == "roles" else "") in labels

    kept = {field: value for field, value in _flat(old).items() if field in (*_LASTING, "type") or not is_open(field)}
    has_other_roles = any(value for field, value in kept.items() if field.startswith("roles/"))
    if new is None and corrected is None and (type, "") in labels and not has_other_roles:
        return None
    if new is None and "passages" in old:  # by them, a later run finds the event again
        kept["passages"] = old["passages"]
    fields = {field: value for field, value in _flat(new or {}).items() if is_open(field)} | kept
    event: State = {}
    for field in dict.fromkeys([*_flat(old), *fields]):
        group, separator, name = field.partition("/")
        if field in fields:
            (event.setdefault(group, {}) if separator else event)[name if separator else group] = fields[field]
    return event


def _pairs(current: State, predicted: State, corrections: Corrections) -> Iterator[tuple[State | None, State | None]]:
    """Events of one type, old and new, paired by the text that they share. Those that repeat a rejected one go.

    Only a type's one event in a document, which has no passages, is the same event whatever its text.
    """
    old, new = ([item for kind, item in annotations_of(state) if kind == "event"] for state in (current, predicted))
    known = [(event["type"], _ranges(event)) for event in old]
    known += [
        rejected
        for id, rejected in corrections.rejected.items()
        if current.get(f"event:{id}", {}).get("type") != rejected[0]
    ]
    counts = Counter(event["type"] for event in old) | Counter(event["type"] for event in new)
    candidates = [
        (likeness, at, new_at)
        for new_at, (event, own) in enumerate(zip(new, map(_ranges, new), strict=True))
        for at, (type, ranges) in enumerate(known)
        if event["type"] == type
        if any(likeness := _likeness(ranges, own)) or (counts[type] == 1 and "passages" not in event)
    ]
    partners: dict[int, State] = {}
    unpaired = dict(enumerate(new))
    for _, at, new_at in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        if at not in partners and new_at in unpaired:
            partners[at] = unpaired.pop(new_at)
    yield from ((event, partners.get(at)) for at, event in enumerate(old))
    yield from ((None, event) for event in unpaired.values())


def _likeness(ours: list[Range], theirs: list[Range]) -> tuple[float, int]:
    """The share of their ranges that are the same, and then how many overlap."""
    overlaps = sum(start < other_end and other < end for start, end in ours for other, other_end in theirs)
    return len({*ours} & {*theirs}) / max(len({*ours, *theirs}), 1), overlaps


def _flat(event: State) -> State:
    entries = {f"{group}/{name}": value for group in _GROUPED for name, value in event.get(group, {}).items()}
    return {field: value for field, value in event.items() if field not in _GROUPED} | entries


def _ranges(event: State) -> list[Range]:
    spans = [span for fillers in event.get("roles", {}).values() for filler in fillers for span in filler]
    return [(span["start"], span["end"]) for span in [*spans, event.get("trigger"), *event.get("passages", ())] if span]
