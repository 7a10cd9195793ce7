"""Schemas: what to look for. `schema_file` reads them from YAML."""

from typing import Literal

from verbale.core.records import Record

Count = Literal["one", "many"]


class EntityType(Record):
    definition: str = ""
    guidelines: str = ""
    exclude: list[str] = []
    generic: list[str] = []
    articles: Literal["drop", "keep"] | None = None
    link: str | None = None  # the type of the entities that it names, or `none`; by default its own name decides


class Role(EntityType):
    """`group` names the role that takes a filler which counts several. None leaves a convention to the examples."""

    fillers: Count = "many"
    spans: Count = "many"
    quantity: Literal["apart", "within"] | None = None
    group: str | None = None


class EventType(Record):
    roles: dict[str, Role]
    definition: str = ""
    guidelines: str = ""


class Label(Record):
    """A role of an event type or, where `event` is None, an entity type."""

    name: str
    event: str | None = None
    fillers: Count = "many"
    spans: Count = "one"
    exclude: tuple[str, ...] = ()

    @property
    def grouped(self) -> bool:
        """Whether it takes a decision to say which spans form a filler."""
        return self.fillers == self.spans == "many"


class Schema(Record):
    name: str
    language: str | None = None
    entities: dict[str, EntityType] = {}
    events: dict[str, EventType] = {}

    def labels(self) -> dict[str, Label]:
        """Every entity type and role, under the name that heads its column.

        That is its own name, or `event.role` for a role whose name the schema uses more than once.
        """
        labels = [Label(name, exclude=tuple(entity.exclude)) for name, entity in self.entities.items()]
        labels += [
            Label(name, event_name, role.fillers, role.spans, tuple(role.exclude))
            for event_name, event in self.events.items()
            for name, role in event.roles.items()
        ]
        names = [label.name.casefold() for label in labels]
        return {
            f"{label.event}.{label.name}" if label.event and names.count(name) > 1 else label.name: label
            for name, label in zip(names, labels, strict=True)
        }

    def describe(self, label: Label) -> EntityType:
        """All that the schema says about a label."""
        return self.events[label.event].roles[label.name] if label.event else self.entities[label.name]

    def heading(self, typed: str) -> str | None:
        """The key of `labels` that a user means by `typed`, in whatever letter case."""
        wanted = typed.strip().casefold()
        for heading, label in self.labels().items():
            if wanted in (heading.casefold(), f"{label.event}.{label.name}".casefold()):
                return heading
        return None
