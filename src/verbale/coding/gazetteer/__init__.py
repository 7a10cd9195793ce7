"""Place names to countries and coordinates, offline. A name that the context does not settle stays unresolved."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache

from verbale.coding.gazetteer.entries import Entry, contains, key_of, kilometres
from verbale.coding.gazetteer.geonames import Index, country_names
from verbale.coding.gazetteer.naming import Naming
from verbale.coding.gazetteer.surroundings import Surroundings
from verbale.core.language import detect_language
from verbale.core.records import Place
from verbale.core.schema import Level

HOMES = {"it": "IT"}
"""The country that texts in a language are usually about."""

_SAME_TOWN = 10  # kilometres
_LONGEST_NAME = 300


class Gazetteer:
    """The built-in places, and the user's `own` by name, which replace those that they repeat."""

    def __init__(self, own: Iterable[tuple[str, Entry]] = ()) -> None:
        self._own: dict[str, list[Entry]] = defaultdict(list)
        for name, entry in own:
            if entry.place not in [known.place for known in self._own[key_of(name)][-1:]]:
                self._own[key_of(name)].append(entry)
        self.lookup = lru_cache(maxsize=2**15)(self._lookup)

    def surroundings(self, text: str, home: str | None = None) -> Surroundings:
        return Surroundings(text, self.lookup, home or HOMES.get(detect_language(text) or ""))

    def resolve(self, name: str, context: str = "", level: Level | None = None) -> Place | None:
        """`name` is a place alone, or an address whose parts commas divide: "via Roma 3, Carpi" or "Paris, Texas"."""
        parts = name[:_LONGEST_NAME].replace("(", ",").replace(")", "").split(",")
        for first, part in enumerate(parts):
            if entries := self.lookup(key_of(part)):
                own = ", ".join([part.strip().title(), *(later.strip() for later in parts[first + 1 :])])
                around = self.surroundings(f"{own}.\n{context}", HOMES.get(detect_language(context) or ""))
                return around.place(Naming(0, len(part.strip()), entries, True), level)
        return None

    def area_of(self, place: Place, level: Level) -> Place | None:
        """The place itself, its region or its country."""
        if place.level == level:
            return place
        name = place.region if level == "region" else country_names().get(place.country or "")
        areas = (entry.place for entry in self.lookup(key_of(name or "")) if entry.place.level == level)
        return next((area for area in areas if level != "town" and contains(area, place)), None)

    @cached_property
    def _index(self) -> Index:
        return Index()

    def _lookup(self, key: str) -> Sequence[Entry]:
        own = self._own.get(key, [])
        return own + [entry for entry in self._index.entries(key) if not any(_repeats(mine, entry) for mine in own)]


def _repeats(own: Entry, built_in: Entry) -> bool:
    if own.place.level != built_in.place.level:
        return False
    return own.place.level != "town" or kilometres(own.place, built_in.place) < _SAME_TOWN


@cache
def built_in() -> Gazetteer:
    return Gazetteer()


def resolve_place(name: str, context: str = "") -> Place | None:
    return built_in().resolve(name, context)
