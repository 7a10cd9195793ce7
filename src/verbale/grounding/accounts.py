"""One event among several, given as strings: each must stand where that event is told of."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from verbale.core.passages import Layout
from verbale.core.text import Range
from verbale.grounding.locator import Located
from verbale.grounding.occurrences import tightest

Strings = Mapping[str, list[list[str]]]
"""Under each heading, its fillers as strings."""

Found = Mapping[str, list[list[Located]]]


class Account(NamedTuple):
    """What a model or a person says of one event. `quotes` are stretches of the text that tell of it."""

    type: str
    strings: Strings
    quotes: Sequence[str] = ()
    meta: Mapping[str, Any] = {}


def narrowed(text: str, found: Found, quoted: Sequence[Range]) -> Found:
    """Of a repeated string, only the occurrences nearest to the quotes and to the strings that occur once."""
    choices = [value.places for fillers in found.values() for filler in fillers for value in filler]
    if all(len(places) == 1 for places in choices):
        return found
    layout, sure = Layout(text), [places[0] for places in choices if len(places) == 1]
    anchors = sorted({number for at in [*quoted, *sure] or tightest(choices) for number in layout.touched(at)})

    def nearest(value: Located) -> Located:
        distances = {at: layout.distance_to(anchors, layout.sentence(at)) for at in value.places}
        least = min(distances.values())
        return value._replace(places=[at for at in value.places if distances[at] == least])

    return {heading: [list(map(nearest, filler)) for filler in fillers] for heading, fillers in found.items()}
