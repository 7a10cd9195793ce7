"""Which of a network's outputs stands for what."""

from typing import NamedTuple

from verbale.core.labels import has_many_events
from verbale.core.schema import Schema


class Heads(NamedTuple):
    """`spans` has the output for each heading. `cues` come after those, and say which sentences tell of an event type.

    Only a schema with several events in a document has cues. Its types share the output for a role of one name.
    """

    spans: dict[str, int]
    cues: dict[str, int]

    @property
    def labels(self) -> int:
        return len(set(self.spans.values()))


def heads_of(schema: Schema) -> Heads:
    many, numbers = has_many_events(schema), dict[object, int]()
    spans = {
        heading: numbers.setdefault(
            (label.name.casefold(), label.exclude) if many and label.event else heading, len(numbers)
        )
        for heading, label in schema.labels().items()
    }
    return Heads(spans, {name: len(numbers) + at for at, name in enumerate(schema.events)} if many else {})
