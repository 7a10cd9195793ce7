"""One label's fillers, from those that several members found."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import astuple, replace

from verbale.core.records import Filler, Span
from verbale.core.schema import Label
from verbale.core.text import fold
from verbale.extraction.grouping import NEIGHBOURS, Pair, join
from verbale.grounding.merging import merged


class Vote(NamedTuple):
    """A span as one member gave it, and the number of the filler that it was in."""

    span: Span
    filler: int


class Motion(NamedTuple):
    """A value, with the members that are for it."""

    span: Span
    votes: dict[str, Vote]


def motions(ballots: Mapping[str, list[Filler]], label: Label) -> list[Motion]:
    """Each distinct value, the best supported first. A role's values are strings; a mention is also a place.

    Where a member has one string in two fillers, as two people may be "25 anni", its occurrences count apart.
    """
    given = {
        member: [Vote(span, number) for number, filler in enumerate(fillers) for span in filler]
        for member, fillers in ballots.items()
    }
    counts = (Counter(fold(vote.span.text) for vote in votes) for votes in given.values())
    repeated = {string for count in counts for string in count if count[string] > 1}
    values: dict[Hashable, dict[str, Vote]] = defaultdict(dict)
    for member, votes in given.items():
        for vote in votes:
            string = fold(vote.span.text)
            values[string if label.event and string not in repeated else (vote.span.start, vote.span.end)][member] = (
                vote
            )
    found = [Motion(_agreed(votes, len(ballots)), votes) for votes in values.values()]
    return sorted(found, key=lambda motion: (-len(motion.votes), len(motion.span.text), motion.span.start))


def assemble(carried: Collection[Motion], label: Label) -> list[Filler]:
    """Spans share a filler if the members that found both mostly put them in one. Of rival wordings, the first wins."""
    kept: list[Motion] = []
    holders: dict[int, Motion] = {}
    for motion in carried:
        characters = range(motion.span.start, motion.span.end)
        if all(_compatible(motion, holders[at]) for at in characters if at in holders):
            holders |= dict.fromkeys(characters, motion)
            kept.append(motion)
    if not label.grouped:
        return merged([[motion.span] for motion in kept], label)[0]

    def odds(pair: Pair) -> float:
        ours, theirs = (kept[index].votes for index in pair)
        return sum(1 if ours[member].filler == theirs[member].filler else -1 for member in ours.keys() & theirs.keys())

    fillers: dict[tuple[str, int], list[int]] = defaultdict(list)
    for index, motion in enumerate(kept):
        for member, vote in motion.votes.items():
            fillers[member, vote.filler].append(index)
    together = {pair for filler in fillers.values() for pair in combinations(filler[: 2 * NEIGHBOURS], 2)}
    groups = join(len(kept), sorted(sorted(together), key=odds, reverse=True), odds)
    return merged([[kept[index].span for index in group] for group in groups], label)[0]


def _agreed(votes: dict[str, Vote], voters: int) -> Span:
    """At the occurrence that most members chose, where a guess counts for less."""
    places: Counter[int] = Counter()
    for span, _ in votes.values():
        places[span.start] += 1 if span.ambiguous else 3
    best = max(
        (span for span, _ in votes.values()), key=lambda s: (places[s.start], not s.ambiguous, s.match == "exact")
    )
    share = round(len(votes) / voters, 3)
    span = Span(*astuple(best)[: len(Span.__struct_fields__)])  # it may be a mention
    return replace(span, score=share, votes=list(votes), disputed=len(votes) < voters)


def _compatible(ours: Motion, theirs: Motion) -> bool:
    """Two spans that overlap are both meant only if some member gave both."""
    return not ours.votes.keys().isdisjoint(theirs.votes)
