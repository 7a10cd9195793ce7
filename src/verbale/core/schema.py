"""Schemas: what to look for. `schema_file` reads them from YAML."""

import re
from typing import Literal, get_args

from verbale.core.records import Modality, Record

Count = Literal["one", "many"]
VariableType = Literal["category", "integer", "date", "money", "place", "text"]
Pick = Literal["latest", "most_reported", "most_specific", "highest"]
Level = Literal["country", "region", "town"]

NAME = re.compile(r"\w[\w -]*")
MODALITY = "modality"
"""No variable has this name: it heads an event's modality wherever that stands among the values and their evidence."""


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


class Category(Record):
    definition: str = ""
    keywords: list[str] = []


class Variable(Record):
    """A typed value of an event. `pick` chooses among the claims of an incident's documents.

    With no training, it is read near its `keywords` or from the fillers of a `role`. A category variable may take
    `several` of its `categories`. A place with no `level` is the most specific one that the text gives.
    """

    type: VariableType = "text"
    definition: str = ""
    guidelines: str = ""
    categories: dict[str, Category] = {}
    several: bool = False
    level: Level | None = None
    keywords: list[str] = []
    role: str | None = None
    pick: Pick = "most_reported"


MODALITY_VARIABLE = Variable("category", categories={name: Category() for name in get_args(Modality)})


class EventType(Record):
    """With no model and no LLM, its `keywords` show which sentences tell of one."""

    roles: dict[str, Role] = {}
    definition: str = ""
    guidelines: str = ""
    per_document: Count = "one"
    keywords: list[str] = []
    values: dict[str, Variable] = {}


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
