"""How much each sign weighs: as set by hand, and as examples have taught. A value needs a total above zero."""

from typing import Any

from verbale.coding.scene import Features
from verbale.core.records import Record
from verbale.core.schema import VariableType

_ANYWHERE = {"early": 1, "in role": 4, "outside passages": -0.5, "mentions": 0.5}
_TOLD = _ANYWHERE | {"in telling sentence": 1, "in first telling sentence": 1}

PRIORS: dict[VariableType, Features] = {
    "category": _ANYWHERE | {"keyword": 1},
    "integer": _ANYWHERE
    | {"any": -3, "mentions": 0, "counted": 6, "one of": 4, "implied": 3.5, "singular": 0.2, "highest counted": 0.5}
    | {"times counted": 0.5, "first counted": 0.5},
    "date": _TOLD
    | {"any": -0.5, "by keyword": 2, "a day": 0.5, "stamp": -3, "future": -6, "day before": 0.5, "long ago": -1.5},
    "money": _ANYWHERE | {"any": -3, "by keyword": 3.5, "close": 2, "undirected": 3.5},
    "place": _TOLD
    | {"any": -4, "by keyword": 1, "resolved": 1.5, "size": 1, "at": 2, "firm": 0.5, "dateline": 0.5, "in title": 1}
    | {"in capitals": 0.5, "has authorities": 1.5, "called a town": 4, "a county": 2, "an area": -2, "from": -1}
    | {"ends a name": -1.5, "begins a name": -1, "in a street": -3, "speaks": -1.5, "a common word": -1.5},
    "text": _TOLD | {"any": -5, "in role": 0, "mentions": 0.1, "filler": 20, "introduced": 10, "keyword": 5.5},
}


class Lesson(Record):
    """What examples taught about one variable: its `usual` values, and their `spellings` of areas, by id.

    `right` is the share of held-out examples that it coded rightly, and `majority` that of always giving one answer.
    """

    weights: Features
    usual: list[Any] = []
    spellings: dict[str, str] = {}
    right: float | None = None
    majority: float | None = None


class Lessons(Record):
    """`coding.json`: by event type and variable. `home` is the country of nearly all the examples' places.

    `spotting` tells which types a text has, where no network does and the examples differ in that.
    """

    variables: dict[str, dict[str, Lesson]] = {}
    home: str | None = None
    spotting: Lesson | None = None
