"""One layer of mentions, from those of members that each know something of their own."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from verbale.core.records import Filler, Span
from verbale.core.text import Range

_PERSON, _LONGEST_NAME = "PER", 6  # in words


def settle(ballots: Mapping[str, Mapping[str, list[Filler]]], weights: Mapping[str, float]) -> dict[str, list[Filler]]:
    """`ballots` are by entity type, then by member. One member is enough for a mention that nothing overlaps.

    Of spans that overlap, the longest wins, except an overlong name of a person. A span's type goes by vote: each
    member gives its weight, 1 unless in `weights`, times its confidence.
    """
    proposed: dict[Range, list[tuple[str, str, Span]]] = defaultdict(list)
    for heading, given in ballots.items():
        for member, fillers in given.items():
            for span in (span for filler in fillers for span in filler):
                proposed[span.start, span.end].append((heading, member, span))
    ranked = []
    for (start, end), votes in proposed.items():
        tally: Counter[str] = Counter()
        for heading, member, span in votes:
            tally[heading] += weights.get(member, 1) * (span.score or 1)  # type: ignore[assignment]
        ((heading, weight),) = tally.most_common(1)
        backers = {member: span for own, member, span in votes if own == heading}
        best = max(backers.values(), key=lambda span: span.score or 1)
        is_overlong = heading == _PERSON and len(best.text.split()) > _LONGEST_NAME
        span = replace(best, votes=list(backers), disputed=len(tally) > 1)
        ranked.append(((is_overlong, start - end, -weight, start), heading, span))
    found: dict[str, list[Filler]] = {heading: [] for heading in ballots}
    taken: set[int] = set()
    for _, heading, span in sorted(ranked, key=lambda entry: entry[0]):
        if taken.isdisjoint(characters := range(span.start, span.end)):
            taken.update(characters)
            found[heading].append([span])
    return found
