"""Clues to a place."""

import re
from collections.abc import Iterator
from math import log10

from verbale.coding.gazetteer.entries import key_of
from verbale.coding.gazetteer.naming import Naming
from verbale.coding.scene import Clue, Features, Scene, Story
from verbale.core.records import Detail, Place
from verbale.core.schema import Variable
from verbale.core.text import fold
from verbale.normalising.reading import pattern

_NAME = r"(?-i:[A-ZÀ-Ý])[\w'’-]{1,30}(?:[^\S\n](?-i:[A-ZÀ-Ý])[\w'’-]{1,30}){0,2}"
_DATELINE = r"(?:, [A-Z][\w. ]{1,14})?\)? ?(?:\([\w -]{2,20}\)|[—–]|>>|--?\s)"
_UNLISTED = {
    "called a town": pattern(
        rf"\b(?:(?:village|town|city|district) of|(?:villaggio|comune|frazione|città|cittadina) di|località) ({_NAME})"
    ),
    "a county": re.compile(r"\b((?:St\. )?[A-Z][\w-]{2,20} (?:County|Parish|Township))\b"),
    "unlisted": re.compile(rf"(?:^|(?<=\n))\(?([A-Z][A-Z. ]{{2,24}}[A-Z])(?<!COUNTY)(?={_DATELINE})"),
}
_BEFORE = {
    "at": pattern(r"\b(?:in|a|ad|at|near|outside|presso|(?:city|town|village) of) (?:(?-i:[a-z])\w+ )?$"),
    "from": pattern(
        r"(?:\b(?:from|da|residente (?:a|in)|(?:originari|nat)[oaie] (?:di|a))|(?:,|\d|(?-i:[A-Z][a-z]+)) of) $"
    ),
    "after a street": pattern(
        r"\b(?:(?:street|st|road|rd|avenue|ave|drive|lane|boulevard|way|highway)\b\.?(?: \d+)?|via(?: \w+){1,3})"
        r"(?:,|,? (?:in|near|outside|ad?)) (?:(?-i:[a-z])\w+ )?$"
    ),
    "ends a name": re.compile(r"\b(?!The|In|At|Ad?\b|An)[A-Z](?:[a-z]+|\.)[^\S\n]$"),
    "in a street": pattern(r"\b(?:via|viale|piazza|corso|block of) $"),
    "a hospital's": pattern(r"\b(?:hospital|center|centre|health\w*|ospedale|policlinico|jail|carcere) (?:in|of|di) $"),
    "a landmark": pattern(r"\b(?:north|south|\w*east|\w*west|nord|sud|est|ovest) (?:of|di) (?:\w+ )?$"),
    "opens a line": re.compile(r"(?:^|\n)\(?$"),
}
_AFTER = {
    "begins a name": re.compile(r"[^\S\n](?!Police|Fire|Metro|County|[A-Z][a-z]+day)[A-Z][a-z]"),
    "names a county": pattern(r" (?:county|parish)\b"),
    "has authorities": pattern(r"(?:['’]s)? (?:police|fire|metro)"),
    "dateline": re.compile(_DATELINE),
    "names a hospital": pattern(r"(?: (?-i:[A-Z])\w+){0,2} (?:hospital|medical)"),
    "speaks": pattern(r"(?: (?:said|says|told|was|ha detto)\b|, \d)"),
}
_ORDINARY = 10_000  # people


def place_clues(scene: Scene, variable: Variable) -> Iterator[Clue]:
    """A town's region or country is derived from it. A name that the gazetteer cannot settle has no place."""
    around, gazetteer, level = scene.story.places, scene.story.gazetteer, variable.level
    for naming in scene.own(around.namings):
        at, levels = (naming.start, naming.end), {entry.place.level for entry in naming.entries}
        features = _features(scene, variable, naming)
        if level is None or level in levels:
            place = around.place(naming, level)
            name = place.name if place and place.level != "town" else _spelt(scene.text[slice(*at)])
            signs = {"resolved": place is not None, "an area": levels != {"town"} and level in (None, "town")}
            yield Clue(name, _detail(scene, at, name, place), [at], features | signs | {"named": 1})
        elif level != "town" and (place := around.place(naming)) and (area := gazetteer.area_of(place, level)):
            yield Clue(area.name, Detail("derived", place=area), [at], features | {"resolved": 1, "around": 1})
    listed = {(naming.start, naming.end) for naming in scene.own(around.namings)}
    for sign, form in _UNLISTED.items() if level in (None, "town") else ():
        for at in (match.span(1) for match in scene.matches(form) if sign != "unlisted" or match.span(1) not in listed):
            features = _features(scene, variable, Naming(*at, [], False)) | {sign: 1}
            yield Clue(_spelt(scene.text[slice(*at)]), Detail("quoted"), [at], features)


def _detail(scene: Scene, at: tuple[int, int], name: str, place: Place | None) -> Detail:
    return Detail("quoted" if fold(name) == fold(scene.text[slice(*at)]) else "derived", place=place)


def _spelt(name: str) -> str:
    """Datelines are in capitals."""
    return " ".join((name.title() if name.isupper() or name.islower() else name).split())


def _features(scene: Scene, variable: Variable, naming: Naming) -> Features:
    if (at := (naming.start, naming.end)) not in scene.story.place_signs:
        scene.story.place_signs[at] = _signs(scene.story, naming)
    return scene.features(*at, variable) | scene.story.place_signs[at]


def _signs(story: Story, naming: Naming) -> Features:
    text, name, since = story.text, story.text[naming.start : naming.end], max(naming.start - 30, 0)
    signs: Features = {sign: 1 for sign, form in _BEFORE.items() if form.search(text, since, naming.start)}
    signs |= {sign: 1 for sign, form in _AFTER.items() if form.match(text, naming.end)}
    size = max((entry.population / (1 if entry.main else 30) for entry in naming.entries), default=_ORDINARY)
    return signs | {
        "dateline": "dateline" in signs and ("opens a line" in signs or name.isupper()),
        "firm": naming.firm,
        "size": log10(min(max(size, _ORDINARY / 100), _ORDINARY * 100) / _ORDINARY) / 2,
        "in a named region": any(entry.main and entry.place.region in story.places.regions for entry in naming.entries),
        "also a county": f"{name} County" in text[:20_000],
        "in capitals": name.isupper(),
        "in title": f" {key_of(name)} " in f" {key_of(str(story.document.meta.get('title', ''))[:500])} ",
        "a common word": name[:1].isupper() and f" {name.lower()} " in text[:20_000],
    }
