"""`model.json`: everything about a trained model but its weights."""

from collections.abc import Iterator
from typing import Any

import msgspec

from verbale.core.records import Record
from verbale.core.schema import Schema
from verbale.models.tokens import Window, windows

FORMAT = 1


class Geometry(Record):
    """In tokens: how much the network reads at once, and the longest span that it can find."""

    window: int
    width: int

    def windows(self, length: int) -> Iterator[Window]:
        return windows(length, self.window, overlap=max(2 * self.width, self.window // 8))


class Lexicon(Record):
    """For each event type, the weights of terms in `parts` of a text and in its `sentences`; and each term's IDF."""

    rarity: dict[str, float] = {}
    parts: dict[str, dict[str, float]] = {}
    sentences: dict[str, dict[str, float]] = {}


class Assembly(Record):
    """What puts several events together: weights for clues.

    They say whether a `value` is right for an event type, whether an event is `told` of even so if it has no value,
    and whether two values go `together` in one event.
    """

    lexicon: Lexicon = msgspec.field(default_factory=Lexicon)
    value: dict[str, float] = {}
    told: dict[str, float] = {}
    together: dict[str, float] = {}


class Decisions(Record):
    """What turns the network's log-odds into values.

    Confidence is `sigmoid(slope * odds + shift)`. A value must beat `threshold`, except that a role's best value
    must beat the role's entry in `first_thresholds` instead, or the role stays empty.
    """

    slope: float
    shift: float
    threshold: float
    first_thresholds: dict[str, float]
    grouping: dict[str, float]
    flat_entities: bool
    events: Assembly = msgspec.field(default_factory=Assembly)


class Training(Record):
    """How the model was made. `quality` has the scores on the `held_out` examples, before they were learned from."""

    verbale: str
    preset: str
    encoder: str
    seed: int
    examples: int
    held_out: int
    unlabelled: int
    unreadable: int
    seconds: int
    quality: dict[str, Any]


class Manifest(Record):
    """A model that only codes values has no network, and so no `geometry` and no `decisions`."""

    format: int
    schema: Schema
    geometry: Geometry | None
    decisions: Decisions | None
    training: Training
