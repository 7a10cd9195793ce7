"""How much each sign weighs: as set by hand, and as examples have taught. A value needs a total above zero."""

from typing import Any

from verbale.coding.scene import Features
from verbale.core.records import Record
from verbale.core.schema import Schema, Variable, VariableType

_ANYWHERE = {"early": 1, "in role": 4, "outside passages": -0.5, "mentions": 0.5}
_TOLD = {**_ANYWHERE, "in telling sentence": 1, "in first telling sentence": 1}

PRIORS: dict[VariableType, Features] = {
    "category": {**_ANYWHERE, "keyword": 1},
    "integer": {
        **_ANYWHERE, "any": -3, "mentions": 0, "counted": 6, "one of": 4, "implied": 3.5, "plural": 0.8, "sum": 0.5,
        "exceeded": -0.5, "times counted": 0.5, "first counted": 0.5, "in title": 1,
    },
    "date": {
        **_TOLD, "any": -0.5, "by keyword": 2, "a day": 0.5, "stamp": -3, "future": -6, "day before": 0.5,
        "long ago": -1.5,
    },
    "money": {**_ANYWHERE, "any": -3, "by keyword": 3.5, "close": 2, "undirected": 3.5},
    "place": {
        **_TOLD, "any": -4, "by keyword": 1, "resolved": 1.5, "size": 0.5, "at": 2, "firm": 0.5, "dateline": 3.5,
        "in title": 1, "has authorities": 2, "called a town": 4, "a county": 1, "an area": -2, "unlisted": 1,
        "in a named region": 1, "speaks": -1.5, "a common word": -1.5, "mostly from": -1.5, "mostly ends a name": -2,
        "mostly begins a name": -2, "mostly in a street": -4, "mostly names a county": -3, "mostly a hospital's": -3,
        "mostly a landmark": -1.5, "mostly names a hospital": -2, "also a county": -1.5, "after a street": 2,
    },
    "text": {**_TOLD, "any": -5, "in role": 0, "mentions": 0.1, "filler": 20, "introduced": 10, "keyword": 5.5},
}  # fmt: skip


def weigh(features: Features, weights: Features) -> float:
    return sum(weights.get(name, 0) * strength for name, strength in features.items())


class Lesson(Record):
    """What examples taught about one variable: its `usual` values, and their `spellings` of places.

    `right` is the share of held-out examples that it coded rightly, and `majority` that of always giving one answer.
    """

    type: VariableType
    weights: Features
    usual: list[Any] = []
    spellings: dict[str, str] = {}
    right: float | None = None
    majority: float | None = None


class Lessons(Record):
    """`coding.json`. `variables` are under their `lesson_name`; `home` is the country of nearly all their places.

    `spotting` tells which event types a text has, where no network does and the examples differ in that.
    """

    variables: dict[str, Lesson] = {}
    home: str | None = None
    spotting: Lesson | None = None

    def of(self, event_type: str, name: str, variable: Variable) -> Lesson | None:
        """Unless the variable has changed its type since."""
        lesson = self.variables.get(f"{event_type}.{name}") or self.variables.get(name)
        return lesson if lesson and lesson.type == variable.type else None


def lesson_name(schema: Schema, event_type: str, name: str) -> str:
    """Event types that have the same variable learn it together."""
    own = schema.events[event_type].values[name]
    return name if all(kind.values.get(name, own) == own for kind in schema.events.values()) else f"{event_type}.{name}"
