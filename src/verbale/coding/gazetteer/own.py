"""A user's own places: a GeoNames dump, or the records of a table. Errors complete "The gazetteer FILE"."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from verbale.coding.gazetteer import built_in
from verbale.coding.gazetteer.entries import Entry
from verbale.coding.gazetteer.geonames import country_names, region_names
from verbale.core import entries
from verbale.core.errors import InputError
from verbale.core.records import Place
from verbale.core.schema import Level

MOST_PLACES = 500_000
_GEONAMES_COLUMNS = 19
_COLUMNS = {
    "latitude": ("latitude", "lat", "latitudine"),
    "longitude": ("longitude", "lon", "lng", "long", "longitudine"),
    "country": ("country", "paese", "nazione"),
    "region": ("region", "state", "regione"),
    "population": ("population", "popolazione", "abitanti"),
}

Names = Iterator[tuple[str, Entry]]


def is_geonames(path: Path) -> bool:
    with path.open("rb") as file:
        cells = file.readline(100_000).removeprefix(b"\xef\xbb\xbf").split(b"\t")
    return len(cells) == _GEONAMES_COLUMNS and cells[0].isdigit()


def from_geonames(path: Path) -> Names:
    """Its settlements and regions; not its rivers, hills and hotels."""
    count = 0
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if len(cells := line.split("\t")) != _GEONAMES_COLUMNS and line.strip():
                raise InputError(f", line {number}: it does not have the {_GEONAMES_COLUMNS} columns of GeoNames.")
            if line.strip() and (cells[6] == "P" or cells[7] == "ADM1"):
                level: Level = "town" if cells[6] == "P" else "region"
                known = region_names().get(f"{cells[8]}.{cells[10]}", [None])[0]
                if level == "town" or not known:
                    where = _coordinates(cells[4], cells[5], f", line {number}")
                    place = Place(cells[1], level, cells[8], known, *where, cells[0])
                    yield from _named(place, cells[3].split(","), cells[14], count := count + 1)


def from_records(records: Iterable[entries.Entry]) -> Names:
    for count, record in enumerate(records, 1):
        given = {name.strip().lower(): value for name, value in record.meta.items()}
        own = {field: next((given[name] for name in names if name in given), "") for field, names in _COLUMNS.items()}
        where = _coordinates(own["latitude"], own["longitude"], f", at {record.name}")
        id = None if record.id.startswith("kb:") else record.id
        place = Place(record.name, "town", _country(str(own["country"])), str(own["region"]) or None, *where, id)
        yield from _named(place, record.aliases, own["population"], count, all_main=True)


def _named(place: Place, others: list[str], population: Any, count: int, all_main: bool = False) -> Names:
    if count > MOST_PLACES:
        raise InputError(f" has more than {MOST_PLACES:,} places. Keep those of the countries that you need.")
    people = int("".join(filter(str.isdecimal, str(population)))[:10] or 0)
    yield place.name, Entry(place, people, own=True)
    yield from ((name, Entry(place, people, all_main, own=True)) for name in others if name)


def _coordinates(latitude: Any, longitude: Any, where: str) -> tuple[float, float]:
    try:
        north, east = (float(str(each).replace(",", ".")) for each in (latitude, longitude))
    except ValueError:
        north = east = float("nan")
    if not (abs(north) <= 90 and abs(east) <= 180):
        raise InputError(f"{where}: it needs a `latitude` and a `longitude` in degrees, such as 44.78 and 10.88.")
    return north, east


def _country(given: str) -> str | None:
    if given.upper() in country_names() or not given:
        return given.upper() or None
    if not (place := built_in().resolve(given, level="country")):
        raise InputError(f": {given[:60]!r} is no country's name or two-letter code.")
    return place.country
