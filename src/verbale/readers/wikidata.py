"""Wikidata's JSON for an item, as a line of a knowledge base."""

from collections.abc import Iterator, Sequence
from typing import Any

from verbale.core.entries import Entry

_HUMAN = "Q5"
_NOT_ENTITIES = {"Q4167410", "Q4167836", "Q11266439", "Q13406463"}  # disambiguation pages, categories, templates, lists
_OF_ORGANISATIONS = {"P159", "P1454", "P452"}  # headquarters, legal form, industry
_COORDINATES, _BIRTH = "P625", "P569"
_YEAR, _DAY = 9, 11  # precisions of a time


def is_wikidata(item: dict[str, Any]) -> bool:
    return "name" not in item and "labels" in item


def wikidata_entry(item: dict[str, Any], languages: Sequence[str]) -> Entry | None:
    """None for a property, a page of the wikis themselves, or an item with no label in any of the languages."""
    labels, aliases, descriptions, claims = (
        item.get(name) or {} for name in ("labels", "aliases", "descriptions", "claims")
    )
    wanted = [*languages, "mul"]  # names that are the same in every language
    names = [labels[language]["value"] for language in wanted if language in labels]
    classes = {value.get("id") for value in _values(claims, "P31")}
    if not names or item.get("type", "item") != "item" or classes & _NOT_ENTITIES:
        return None
    names += [alias["value"] for language in wanted for alias in aliases.get(language, [])]
    name, *others = dict.fromkeys(names)
    description = next((descriptions[language]["value"] for language in wanted if language in descriptions), "")
    births = (
        born["time"][1 : 11 if born["precision"] >= _DAY else 5] for born in _values(claims, _BIRTH) if _is_dated(born)
    )
    meta = {"sitelinks": len(item.get("sitelinks") or ()), "born": next(births, None)}
    return Entry(item["id"], name, others, description, _type(classes, claims), {k: v for k, v in meta.items() if v})


def _type(classes: set[Any], claims: dict[str, Any]) -> str:
    if _HUMAN in classes:
        return "PER"
    return "ORG" if _OF_ORGANISATIONS.intersection(claims) else "LOC" if _COORDINATES in claims else ""


def _is_dated(time: dict[str, Any]) -> bool:
    return bool(time["precision"] >= _YEAR and time["time"].startswith("+"))


def _values(claims: dict[str, Any], property: str) -> Iterator[dict[str, Any]]:
    for claim in claims.get(property, []):
        if claim.get("rank") != "deprecated" and "datavalue" in claim["mainsnak"]:
            yield claim["mainsnak"]["datavalue"]["value"]
