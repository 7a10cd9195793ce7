"""Choosing among namesakes by the other places that a text names."""

from collections.abc import Callable, Sequence
from functools import cached_property

from verbale.coding.gazetteer.entries import Entry, contains, kilometres
from verbale.coding.gazetteer.naming import Lookup, Naming, namings
from verbale.core.records import Place
from verbale.core.schema import Level

_DOMINANCE = 10  # times the population of any namesake
_NOTABLE, _FAMOUS = 30_000, 1_000_000  # people
_OTHER_NAME, _ABROAD = 0.15, 0.05  # how much a population counts under another name, and outside the home country
_NEAR = 60  # kilometres
_MOST_ANCHORS = 200


class Surroundings:
    """The places of one text. `home` is the country that such texts are usually about."""

    def __init__(self, text: str, lookup: Lookup, home: str | None = None) -> None:
        self._text, self._home = text, home
        self.namings = list(namings(text, lookup))
        self._settled: dict[tuple[int, Level | None], Place | None] = {}
        self._qualifiers: dict[int, Naming] = {  # by where the qualified name starts, as in "Paris, Texas"
            name.start: after
            for name, after in zip(self.namings, self.namings[1:], strict=False)
            if text[name.end : after.start].strip() in (",", "(", ", in", "in") and self._areas_of(after)
        }

    def place(self, naming: Naming, level: Level | None = None) -> Place | None:
        """None unless the context leaves one namesake, or one is far larger than the rest."""
        entries = [entry for entry in naming.entries if level in (None, entry.place.level)]
        if (key := (naming.start, level)) not in self._settled:
            self._settled[key] = self._place(naming, entries, level)
        return self._settled[key]

    def _place(self, naming: Naming, entries: list[Entry], level: Level | None) -> Place | None:
        if after := self._qualifiers.get(naming.start):
            areas = self._areas_of(after)
            inside = [e for e in entries if any(a != e.place and contains(a, e.place) for a in areas)]
            if inside or (areas[0].level == "region" and all(entry.place.level == "town" for entry in entries)):
                return self._dominant(inside, floor=0)
        if level is None and (area := self._dominant([e for e in entries if e.place.level != "town"])):
            rivals = [e for e in entries if e.main and e.population > _FAMOUS / 2 and not contains(area, e.place)]
            return area if area.level == "country" or not rivals else None  # "Washington"
        return self._town(entries, naming)

    def _town(self, entries: list[Entry], naming: Naming) -> Place | None:
        others = [place for place, entries in self._anchors.values() if entries != naming.entries]
        if own := [entry for entry in entries if entry.own and entry.main]:
            entries = own
        tests: list[Callable[[Place], bool]] = [
            lambda town: any(other.level == "region" and contains(other, town) for other in others),
            lambda town: any(other.level == "town" and kilometres(other, town) < _NEAR for other in others),
            lambda town: any(other.country == town.country for other in others),
        ]
        famous, is_backed = self._dominant(entries, floor=_FAMOUS), bool(own)
        for test in tests:
            if passed := [e for e in entries if (e.main or e.population > _NOTABLE) and test(e.place)]:
                if famous and all(entry.place != famous for entry in passed):
                    return None if self._dominant(passed, floor=0) else famous  # the signs point both ways
                entries, is_backed = passed, True
        if is_backed or not (others or self._home):
            return entries[0].place if len(entries) == 1 and entries[0].main else self._dominant(entries)
        at_home = [entry for entry in entries if entry.main and entry.place.country == self._home]
        if len(at_home) == 1 and self._dominant(entries, floor=0) == at_home[0].place:
            return at_home[0].place
        return self._dominant(entries, floor=_FAMOUS // 10)

    @cached_property
    def regions(self) -> set[str]:
        """The names of those that the text gives."""
        return {place.name for place, _ in self._anchors.values() if place.level == "region"}

    @cached_property
    def _anchors(self) -> dict[str, tuple[Place, Sequence[Entry]]]:
        """The places that are clear with no context."""
        anchors: dict[str, tuple[Place, Sequence[Entry]]] = {}
        for naming in self.namings:
            areas = self._areas_of(naming)
            if naming.firm and len(naming.entries) == 1 and naming.entries[0].main:
                place: Place | None = naming.entries[0].place
            else:
                place = self._dominant(naming.entries) if naming.firm or areas else None
            if (place := place or (areas[0] if len(areas) == 1 else None)) and len(anchors) < _MOST_ANCHORS:
                anchors[f"{place.id} {place.name}"] = place, naming.entries
        return anchors

    @staticmethod
    def _areas_of(naming: Naming) -> list[Place]:
        return [entry.place for entry in naming.entries if entry.place.level != "town"]

    def _dominant(self, entries: Sequence[Entry], floor: int = _NOTABLE) -> Place | None:
        def weight(entry: Entry) -> float:
            is_abroad = self._home is not None and entry.place.country != self._home
            return entry.population * (1 if entry.main else _OTHER_NAME) * (_ABROAD if is_abroad else 1)

        ranked = sorted(entries, key=weight, reverse=True)
        if not ranked or (ranked[0].population < floor and ranked[0].place.level == "town"):
            return None
        return ranked[0].place if len(ranked) == 1 or weight(ranked[0]) > _DOMINANCE * weight(ranked[1]) else None
