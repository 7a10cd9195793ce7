"""Giving values the names of their entities, and their places on a map."""

from collections import Counter
from collections.abc import Sequence

import sqlalchemy as sa

from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.statistics.records import Group, Share

_CONTEXT = 30  # the commonest names, which choose among the namesakes of each
_AT_HOME = 0.75  # the share of the placed records that makes a country the one that they are about


def name_entities(database: Database, shares: Sequence[Share]) -> None:
    entities, names = tables.entities.c, dict[str | None, str]()
    bases = entities.knowledge_base.in_(sa.select(tables.knowledge_bases.c.name))  # which leads to the index
    for ids in chunks({share.value for share in shares if share.value}):
        found = sa.select(entities.id, entities.name).where(bases, entities.id.in_(ids), entities.name.is_not(None))
        names |= database.pairs(found)
    for share in shares:
        share.label = names.get(share.value, share.label)


def locate_by_name(groups: Sequence[Group]) -> None:
    """Bars and parks are named after towns abroad, and some towns like common things. So where most records are in one
    country, no town is placed in another; and a word in lower case is a town only in the region that has the most."""
    from verbale.coding.gazetteer import resolve_place

    context = ", ".join(group.label or "" for group in groups[:_CONTEXT])
    found = ((group, resolve_place(name, context) or resolve_place(name)) for group in groups if (name := group.label))
    placed = [(group, place) for group, place in found if place]
    countries, regions = Counter[str | None](), Counter[str | None]()
    for group, place in placed:
        countries[place.country] += group.count
        if not _is_lower(group):
            regions[place.region] += group.count
    homes = [country for country, count in countries.items() if count >= _AT_HOME * countries.total()]
    for group, place in placed:
        is_abroad = bool(homes) and place.country not in homes
        is_word = _is_lower(group) and any(region != place.region for region, _ in regions.most_common(1))
        if place.level == "country" or not (is_abroad or is_word):
            group.latitude, group.longitude = place.latitude, place.longitude


def _is_lower(group: Group) -> bool:
    return (group.label or "").islower()
