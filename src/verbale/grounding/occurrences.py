"""Which occurrence of a repeated string is meant."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from verbale.core.records import Document, Filler, Span
from verbale.core.schema import Label
from verbale.core.text import Range
from verbale.grounding.locator import Located

_ANCHORS = 50
T = TypeVar("T", int, Range)


def place_all(
    document: Document, labels: Mapping[str, Label], found: Mapping[str, list[list[Located]]]
) -> dict[str, list[Filler]]:
    """A span for each value of a role, and a mention at each occurrence of an entity, whatever order they came in."""
    sure = sorted(v.places[0][0] for fillers in found.values() for f in fillers for v in f if len(v.places) == 1)
    placed = _mentions(document, {heading: found[heading] for heading in found if not labels[heading].event})
    for heading, fillers in found.items():
        if labels[heading].event:
            placed[heading] = _fillers(document, fillers, sure)
    return placed


def standing_alone(places: Sequence[list[Range]]) -> list[list[Range]]:
    """Each value's places, less those inside a longer value's, unless that leaves it none.

    "bar" does not mean the first word of "bar Roma" if it also stands alone.
    """
    kept, owner = list(places), dict[int, Range]()
    for index in sorted(range(len(kept)), key=lambda i: max((end - start for start, end in kept[i]), default=0))[::-1]:
        free = [at for at in kept[index] if owner.get(at[0], at) == owner.get(at[1] - 1, at) == at]
        owner.update((character, at) for at in free for character in range(*at))
        kept[index] = free or kept[index]
    return kept


def tightest(places: Sequence[list[Range]], landmarks: Sequence[int] = ()) -> list[Range]:
    """One place for each of a filler's values, as close together as they come; then, as close to a landmark."""

    def around(anchor: Range) -> list[Range]:
        return [min(_beside(own, anchor), key=lambda at: abs(at[0] - anchor[0])) for own in places]

    def spread(chosen: list[Range]) -> tuple[int, int]:
        first = min(chosen)[0]
        return max(chosen)[0] - first, min((abs(mark - first) for mark in _beside(landmarks, first)), default=0)

    return min(map(around, min(places, key=len)[:_ANCHORS]), key=spread)


def _beside(ordered: Sequence[T], item: T) -> Sequence[T]:
    at = bisect_left(ordered, item)
    return ordered[max(0, at - 1) : at + 1]


def _fillers(document: Document, fillers: list[list[Located]], landmarks: list[int]) -> list[Filler]:
    """Two fillers share an occurrence only if there is no other: two people can both be "25 anni"."""
    alone = iter(standing_alone([value.places for filler in fillers for value in filler]))
    choices = [[next(alone) for _ in filler] for filler in fillers]
    taken: set[Range] = set()
    placed: dict[int, Filler] = {}
    for index in sorted(range(len(fillers)), key=lambda index: min(map(len, choices[index]))):
        chosen = tightest([[at for at in own if at not in taken] or own for own in choices[index]], landmarks)
        taken.update(chosen)
        values = zip(chosen, fillers[index], strict=True)
        placed[index] = list({at: _span(document, at, value, len(value.places) > 1) for at, value in values}.values())
    return [placed[index] for index in sorted(placed)]


def _mentions(document: Document, found: Mapping[str, list[list[Located]]]) -> dict[str, list[Filler]]:
    """A string that is given under two types, as "July" may be, is ambiguous at each of its occurrences."""
    values = [(heading, value) for heading, fillers in found.items() for value in _flat(fillers)]
    types: dict[Range, dict[str, Located]] = {}
    for (heading, value), places in zip(values, standing_alone([value.places for _, value in values]), strict=True):
        for at in places:
            types.setdefault(at, {}).setdefault(heading, value)
    mentions: dict[str, list[Filler]] = {heading: [] for heading in found}
    for at, claims in sorted(types.items()):
        for heading, value in claims.items():
            mentions[heading].append([_span(document, at, value, len(claims) > 1)])
    return mentions


def _flat(fillers: Iterable[list[Located]]) -> list[Located]:
    return [value for filler in fillers for value in filler]


def _span(document: Document, at: Range, value: Located, ambiguous: bool) -> Span:
    return replace(document.span(*at), match=value.match, ambiguous=ambiguous)
