"""A gazetteer's entries, and the form in which their names are compared."""

from math import cos, hypot, radians
from typing import NamedTuple

from verbale.core.records import Place
from verbale.core.words import words_of

_SHORT = {"st": "saint", "ft": "fort", "mt": "mount"}
_KILOMETRES_A_DEGREE = 111


class Entry(NamedTuple):
    """A place under one of its names, which is the `main` one or another. An `own` entry is from the user's file."""

    place: Place
    population: int = 0
    main: bool = True
    own: bool = False


def key_of(name: str) -> str:
    return " ".join(_SHORT.get(word, word) for word in words_of(name)).removeprefix("the ")


def contains(large: Place, small: Place) -> bool:
    """Whether a place is another, or its region or its country."""
    if large.country != small.country:
        return False
    return large == small or large.level == "country" or (large.level == "region" and large.name == small.region)


def kilometres(a: Place, b: Place) -> float:
    """Good enough to tell what is near."""
    if a.latitude is None or a.longitude is None or b.latitude is None or b.longitude is None:
        return float("inf")
    east = (a.longitude - b.longitude) * cos(radians(a.latitude))
    return hypot(a.latitude - b.latitude, east) * _KILOMETRES_A_DEGREE
