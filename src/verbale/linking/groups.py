"""The mentions of one document that surely name one thing. Each such group is linked as a whole."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from verbale.core.records import Document, Mention
from verbale.core.text import printable
from verbale.linking.abbreviations import abbreviates, renames, spelt_out
from verbale.linking.context import around, stems
from verbale.linking.kinds import Kind, kind_of
from verbale.linking.names import Name, name_of
from verbale.linking.traits import REACH, Traits, agreement, is_street, traits_after

_WINDOWS, _CONTEXT = 3, 40  # the mentions whose surroundings count, and the words kept of those


@dataclass(eq=False)
class Group:
    """`names` has the most telling one first."""

    type: str
    names: list[Name]
    mentions: list[Mention] = field(default_factory=list)
    traits: Traits = field(default_factory=dict)
    context: list[str] = field(default_factory=list)

    @property
    def kind(self) -> Kind:
        return kind_of(self.type)


def groups_in(
    document: Document, typed: Sequence[tuple[Mention, str]], known: Callable[[str], list[str]]
) -> list[Group]:
    """Fuller names come first. `typed` has each mention with its entity's type; `known` gives a name's bearers."""
    text, ordered = document.text, sorted(typed, key=lambda each: (each[0].start, each[0].end))
    group_of = _by_name(document, ordered)
    for (at, (first, type)), (_, (second, other_type)) in pairwise(enumerate(ordered)):
        one, other = group_of[at], group_of[at + 1]
        is_renamed = one is not other and type == other_type and renames(text, first, second, one.kind)
        if is_renamed and not _are_rivals(one.names[0], other.names[0], known):
            _join(one, other, group_of)
    groups = list(dict.fromkeys(group_of))
    for group in groups:
        if len(group.names) == 1 and group.kind in (Kind.ORGANISATION, Kind.THING):
            group.names[:0] = [name_of(long) for each in group.mentions if (long := spelt_out(text, each))][:1]
        group.context = stems(" ".join(around(text, m.start, m.end) for m in group.mentions[:_WINDOWS]))[:_CONTEXT]
    _place_streets([group for group in groups if group.kind is Kind.PLACE])
    return sorted(groups, key=lambda group: _brevity(group.names[0]))


def _by_name(document: Document, ordered: list[tuple[Mention, str]]) -> list[Group]:
    """The group of each mention. A name that returns with another date of birth is another person's."""
    people = [mention.start for mention, type in ordered if kind_of(type) is Kind.PERSON]
    next_person = dict(pairwise(people))
    bearers: dict[tuple[str, str, str | None], list[Group]] = {}
    found = []
    for mention, type in ordered:
        name, traits = _name(mention, kind_of(type)), {}
        if kind_of(type) is Kind.PERSON:
            end = min(mention.end + REACH, next_person.get(mention.start, len(document.text)))
            traits = traits_after(document.text[mention.end : end], document.meta.get("date"))
        namesakes = bearers.setdefault((type, name.key, mention.entity), [])
        group = next((each for each in reversed(namesakes) if agreement(each.traits, traits) is not False), None)
        if group is None:
            namesakes.append(group := Group(type, [name]))
        group.mentions.append(mention)
        group.traits |= traits
        found.append(group)
    return found


def _name(mention: Mention, kind: Kind) -> Name:
    text = mention.normalised.value if kind is Kind.CODE and mention.normalised else mention.text
    return name_of(printable(text))


def _place_streets(places: list[Group]) -> None:
    """Every town has a `via Roma`, so a street is taken to be in the nearest other place that the text names."""
    streets = {group for group in places if is_street(group.names[0].text)}
    towns = sorted(
        (each.start, group.names[0].key) for group in places if group not in streets for each in group.mentions
    )
    for street in streets if towns else ():
        start = street.mentions[0].start
        at = bisect_left(towns, (start, ""))
        street.traits["town"] = min(towns[max(0, at - 1) : at + 1], key=lambda town: abs(town[0] - start))[1]


def _are_rivals(one: Name, other: Name, known: Callable[[str], list[str]]) -> bool:
    """In `an opioid (morphine)`, the brackets hold an example and not a synonym."""
    if one.is_acronym or other.is_acronym or abbreviates(one, other) or abbreviates(other, one):
        return False
    bearers = known(one.key), known(other.key)
    return all(bearers) and not set(bearers[0]) & set(bearers[1])


def _join(one: Group, other: Group, group_of: list[Group]) -> None:
    if one.mentions[0].entity == other.mentions[0].entity:
        one.names = sorted(one.names + other.names, key=lambda name: name.is_acronym)
        one.mentions += other.mentions
        one.traits |= other.traits
        group_of[:] = [one if group is other else group for group in group_of]


def _brevity(name: Name) -> tuple[bool, int, int]:
    return name.is_acronym, -sum(len(word) > 1 for word in name.words), len(name.cut)
