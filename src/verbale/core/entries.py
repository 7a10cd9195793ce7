"""What the linker knows: the lines of a knowledge base, what documents have shown, and what people have decided."""

from typing import Any

from verbale.core.records import Record

NEW = "new:"
"""Begins the id of an entity that was discovered in a document."""

LINK = "link"
"""The key of a mention's `meta` under which a linker's output has its probability, candidates and doubts."""

Reasons = dict[str, float]
"""The signs for and against a link, by name, each with its strength."""


class Entry(Record, gc=False):
    """One entity of a knowledge base."""

    id: str
    name: str
    aliases: list[str] = []
    description: str = ""
    type: str = ""
    meta: dict[str, Any] = {}

    def joined(self, other: "Entry") -> "Entry":
        """With a further line of the same id."""
        name, *aliases = dict.fromkeys([self.name, *self.aliases, other.name, *other.aliases])
        details = self.description or other.description, self.type or other.type, other.meta | self.meta
        return Entry(self.id, name, aliases, *details)


class Sighting(Record):
    """What one document shows of an entity: further `names`, the words around them, and a person's `traits`."""

    names: list[str] = []
    context: list[str] = []
    traits: dict[str, Any] = {}
    chat: str | None = None


class Candidate(Record):
    """An entity that a mention may refer to."""

    entity: str
    probability: float
    reasons: Reasons = {}


class Lesson(Record):
    """A person's choice among some candidates, by position; None where it was none of them."""

    options: list[Reasons]
    chosen: int | None = None
