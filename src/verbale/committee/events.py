"""Which of the members' events are the same one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from verbale.core.passages import touched
from verbale.core.records import Event, Span
from verbale.core.text import fold

Versions = dict[str, Event]
"""One event, as each member that found it gives it."""


def match_events(given: Mapping[str, Sequence[Event]], undivided: Collection[str]) -> list[Versions]:
    """Each member's events are paired, the most alike first, with those of the members before it.

    The `undivided` members cannot tell events apart, so their values go to the events in whose passages they stand.
    """
    matched: list[Versions] = []
    for member in sorted(given, key=undivided.__contains__):
        if member in undivided:
            for event in given[member]:
                _share_out(member, event, matched)
            continue
        left = dict(enumerate(given[member]))
        pairs = [
            (sum(_likeness(event, other) for other in versions.values()) / len(versions), number, at)
            for number, event in left.items()
            for at, versions in enumerate(matched)
        ]
        for likeness, number, at in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness and number in left and member not in matched[at]:
                matched[at][member] = left.pop(number)
        matched += [{member: event} for event in left.values()]
    return matched


def agreed_type(versions: Versions) -> str:
    return Counter(event.type for event in versions.values()).most_common(1)[0][0]


def _likeness(ours: Event, theirs: Event) -> float:
    """Shared values count most. Events that are told of in different places must share most of theirs."""
    values = _values(ours), _values(theirs)
    shared = len(values[0] & values[1]) / max(len(values[0] | values[1]), 1)
    is_near, is_alike = any(_holds(ours, passage) for passage in theirs.passages), ours.type == theirs.type
    if (is_near and (is_alike or shared)) or (is_alike and shared >= 0.5):
        return 4 * shared + is_near + is_alike
    return 0


def _values(event: Event) -> set[tuple[str, str]]:
    roles = event.roles.items()
    return {(role.casefold(), fold(span.text)) for role, fillers in roles for filler in fillers for span in filler}


def _holds(event: Event, span: Span) -> bool:
    return bool(touched([(passage.start, passage.end) for passage in event.passages], span.start, span.end))


def _share_out(member: str, event: Event, matched: list[Versions]) -> None:
    """What stands in no event's passages makes an event of its own."""
    hosts, rest = [versions for versions in matched if agreed_type(versions) == event.type], Versions()
    for role, fillers in event.roles.items():
        for filler in fillers:
            host = next((own for own in hosts if any(_holds(each, filler[0]) for each in own.values())), rest)
            part = host.setdefault(member, replace(event, roles={}, passages=[]))
            part.roles.setdefault(role, []).append(filler)
    matched += [rest] if rest else []
