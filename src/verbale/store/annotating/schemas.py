"""The project's schema, and changing it without losing a correction."""

from collections.abc import Collection, Mapping
from functools import cache

import msgspec
import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.core.labels import INFERRED_EVENT
from verbale.core.schema import Schema
from verbale.store import limits, tables
from verbale.store.annotating.corrections import Corrections, merged
from verbale.store.changes import Changing, Part
from verbale.store.database import Database
from verbale.store.layers import ALL_ENTITIES, ALL_EVENTS, Label, Relabel, labels_in, relabelled, reviewed_labels
from verbale.store.records import MAIN, SchemaVersion
from verbale.store.settings import Rename, Settings, load_settings, project_row, save_settings
from verbale.store.subjects import batches


class Schemas(Part):
    def get(self) -> SchemaVersion:
        with self._database.reading():
            return SchemaVersion(project_row(self._database).version, load_settings(self._database).schema)

    def set(
        self, schema: Schema, *, rename: Mapping[str, str] | None = None, version: int | None = None, message: str = ""
    ) -> SchemaVersion:
        """`rename` maps old names (a role, `event.role`, an event type or an entity type) to new ones.

        A label that is dropped loses the values that models gave it, and keeps those that people corrected or reviewed.
        """
        with self._changing("change schema", message) as change:
            if version is not None:
                project_row(self._database).expect(version, "The schema")
            change_schema(change, schema, rename or {})
            return self.get()


def change_schema(change: Changing, schema: Schema, rename: Mapping[str, str]) -> None:
    database = change.database
    settings = load_settings(database)
    if schema == settings.schema and not rename:
        return
    for label in labels_in(schema):
        limits.check_name(label[1] or label[0], "A name in a schema")
    had, used, wanted = labels_in(settings.schema) if settings.schema else [], labels_used(database), labels_in(schema)
    old = list(dict.fromkeys([*had, *sorted(used)]))
    given, spelt = _renames(rename, old, wanted), as_spelt_in(schema)
    renamed = {label: new for label in old if (new := spelt(given.get(label, label))) and new != label}
    dropped = [label for label in had if renamed.get(label, label) not in wanted]
    log = [Rename(change.record(), *pair) for pair in renamed.items()] + [Rename(change.record(), d) for d in dropped]
    save_settings(change, msgspec.structs.replace(settings, schema=schema, renames=settings.renames + log))

    in_use = {renamed.get(label, label) for label in used}
    for batch in batches(
        database, tables.sets, tables.sets.c.present if renamed or dropped else tables.sets.c.reviewed
    ):
        edits = []
        for subject in batch:
            state = merged(subject, {}, dropped) if dropped and subject["name"] == MAIN else subject.state
            state = relabelled(state, lambda label: renamed.get(label, label))
            Corrections.rename(subject, renamed)
            if (covered := reviewed_labels(state)) & {ALL_ENTITIES, ALL_EVENTS}:
                state["reviewed"] = state["reviewed"] | {"labels": reviewable(schema, covered, in_use)}
            edits.append((subject, state))
        change.save(tables.sets, edits)


def extended(settings: Settings, other: Schema) -> Schema:
    """The project's schema with those labels of another that it has never had, and the variables that it lacks."""
    if settings.schema is None:
        return other
    spelt, gone = as_spelt_in(settings.schema), {rename.old for rename in settings.renames}
    new = {label for label in labels_in(other) if label not in gone} - set(labels_in(settings.schema))
    new = {label for label in new if spelt(label) not in labels_in(settings.schema)}
    entities = {name: entity for name, entity in other.entities.items() if ("", name) in new}
    events = dict(settings.schema.events)
    for name, event in other.events.items():
        roles = {role: event.roles[role] for role in event.roles if (name, role) in new}
        own_name = (spelt(settings.renamed_after(0)((name, "")) or (name, "")) or (name, ""))[0]
        if roles or (name, "") in new or own_name in events:
            own = events.get(own_name, msgspec.structs.replace(event, roles={}))
            values = own.values | {title: value for title, value in event.values.items() if title not in own.values}
            events[own_name] = msgspec.structs.replace(own, roles=own.roles | roles, values=values)
    return msgspec.structs.replace(settings.schema, entities=settings.schema.entities | entities, events=events)


def as_spelt_in(schema: Schema) -> Relabel:
    """Labels in the schema's letter case. Typed roles that came with no schema belong to its only event type."""
    events = {name.casefold(): name for name in schema.events}
    if len(events) == 1:
        events.setdefault(INFERRED_EVENT, *schema.events)
    names = {(event, name.casefold()): name for event, name in labels_in(schema)}

    @cache
    def spelt(label: Label) -> Label:
        event = events.get(label[0].casefold(), label[0])
        return event, names.get((event, label[1].casefold()), label[1])

    return spelt


def reviewable(schema: Schema, kinds: Collection[Label], in_use: Collection[Label]) -> list[list[str]]:
    """The labels that a review of all entities, all events or both covers. Labels made for another schema say nothing
    about this one."""
    covered: list[list[str]] = []
    for kind in (ALL_ENTITIES, ALL_EVENTS):
        own, used = (
            [label for label in side if bool(label[0]) == bool(kind[0])] for side in (labels_in(schema), in_use)
        )
        if kind in kinds and (not used or set(own) & set(used)):
            covered += map(list, own)
    return covered


def labels_used(database: Database) -> set[Label]:
    spans, events, fillers = tables.spans.c, tables.events.c, tables.fillers.c
    roles = sa.select(events.type, fillers.role).where(events.set == fillers.set, events.id == fillers.id)
    entities = sa.select(sa.literal(""), spans.type).where(spans.kind == "mention")
    return {
        (event, name)
        for event, name in database.rows(sa.union(roles, entities, sa.select(events.type, sa.literal(""))))
    }


def _renames(typed: Mapping[str, str], old: list[Label], new: list[Label]) -> dict[Label, Label]:
    found = {_meant(name, old): to for name, to in typed.items()}
    types = {
        event: _meant(to, [label for label in new if not label[1]])[0]
        for (event, role), to in found.items()
        if not role
    }
    renamed = {(event, name): (types[event], name) for event, name in old if event in types}
    for (event, name), to in found.items():
        if name:
            owner = {types.get(event, event), *([label[0] for label in new] if event == INFERRED_EVENT else [])}
            renamed[event, name] = _meant(to, [label for label in new if label[0] in owner and label[1]])
    return renamed


def _meant(typed: str, labels: list[Label]) -> Label:
    def spelling(label: Label) -> str:
        return ".".join(filter(None, label))

    wanted = typed.strip().casefold()
    found = [label for label in labels if spelling(label).casefold() == wanted]
    if len(found := found or [label for label in labels if label[1].casefold() == wanted]) == 1:
        return found[0]
    problem = "could be any of" if found else "is none of"
    raise InputError(f"Cannot rename: {typed!r} {problem} {', '.join(map(spelling, found or labels)) or 'the labels'}.")
