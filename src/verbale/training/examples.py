"""Labelled documents as places in their text. A typed string may stand at any of its occurrences."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from verbale.core.labels import Labels, Value, events_of, labels_of, value_text
from verbale.core.passages import passages_around, touched
from verbale.core.records import Document, Event
from verbale.core.schema import Schema
from verbale.core.text import Finder, Range
from verbale.extraction.heads import Heads, heads_of
from verbale.grounding.occurrences import standing_alone, tightest


@dataclass(frozen=True)
class Target:
    """A value to learn. At least one of its `places` bears the label; `echoes` may or may not.

    `belief` is below 1 for a value that only some of a committee found.
    """

    places: list[Range]
    echoes: list[Range]
    belief: float = 1.0


Targets = dict[str, list[list[Target]]]
"""For each heading, the targets of each filler."""


@dataclass(frozen=True)
class Told:
    """One of a document's events. `places` has the likeliest place of each of its values."""

    type: str
    fillers: Targets
    places: dict[str, list[list[Range]]]
    passages: list[Range]


@dataclass(frozen=True)
class Example:
    """`fillers` has those of all events together, and `outvoted` a minority's values.

    Nothing is learned about the headings in `unchecked`. `events` are listed only where they have to be told apart.
    """

    document: Document
    fillers: Targets
    outvoted: list[tuple[int, Target]]
    unchecked: frozenset[str]
    heads: Heads
    events: list[Told]

    @property
    def is_judged(self) -> bool:
        """Whether it is known which events it has: one that lists none may not have been checked for them."""
        return bool(self.events) or not self.unchecked

    def targets(self) -> Iterator[tuple[int, Target]]:
        """Each target, with the number of its output."""
        for heading, fillers in self.fillers.items():
            yield from ((self.heads.spans[heading], target) for filler in fillers for target in filler)


def place(document: Document, schema: Schema) -> Example:
    """Find each value in the text. Strings that are not there are left out; the readers report them."""
    finder, labels, given = Finder(document.text), schema.labels(), labels_of(document, schema)
    heads, unchecked = heads_of(schema), frozenset(filter(None, map(schema.heading, document.unchecked)))
    names = _occurrences(finder, (v for name in schema.entities for f in given[name] for v in f if isinstance(v, str)))

    def belief(value: Value) -> float:
        return 1.0 if isinstance(value, str) or not (document.made_by and value.votes) else value.score or 1.0

    def targets(heading: str, fillers: list[list[Value]]) -> list[list[Target]]:
        if heading in unchecked:
            return []
        if labels[heading].event:
            found = _occurrences(finder, (value_text(value) for filler in fillers for value in filler))
            every = [[_role_target(value, found, belief(value)) for value in filler] for filler in fillers]
        else:
            values = (value for filler in fillers for value in filler)
            every = [[Target([at], [], belief(value))] for value in values for at in _places(value, names)]
        return [kept for filler in every if (kept := [target for target in filler if target.places])]

    minority: Labels = {heading: [] for heading in labels}
    for reject in document.rejects if document.made_by else []:
        if reject.span and reject.span.votes and reject.label in labels:
            minority[reject.label].append([reject.span])
    outvoted = [(heads.spans[heading], t) for heading in labels for (t,) in targets(heading, minority[heading])]
    if not heads.cues:
        return Example(document, {h: targets(h, given[h]) for h in labels}, outvoted, unchecked, heads, [])

    parts = [(event, {h: targets(h, f) for h, f in own.items()}) for event, own in events_of(document, schema)]
    events = _told(document.text, parts)
    fillers = {
        heading: [f for told in events for f in told.fillers.get(heading, [])]
        if label.event
        else targets(heading, given[heading])
        for heading, label in labels.items()
    }
    return Example(document, fillers, outvoted, unchecked, heads, events)


def _told(text: str, parts: list[tuple[Event, Targets]]) -> list[Told]:
    """Offsets that all point at a string's first occurrence were found by a search, and any occurrence may be meant.

    An event's values stand as close together as they can. A string that several events share is each one's own there.
    """
    every = [target for _, own in parts for target in _flat(own)]
    searched = all(target.places[0] < at for target in every for at in target.echoes)
    uses = Counter(min(target.places + target.echoes) for target in every)
    events, anchors = [], []
    for event, own in parts:
        given = sorted((span.start, span.end) for span in event.passages)
        choices = {id(t): _within(sorted(t.places + t.echoes) if searched else t.places, given) for t in _flat(own)}
        chosen = dict(zip(choices, tightest(list(choices.values())) if choices else [], strict=True))
        fillers: Targets = {heading: [[] for _ in own[heading]] for heading in own}
        for heading in own:
            for filler, settled in zip(own[heading], fillers[heading], strict=True):
                for target in filler:
                    known = sorted(target.places + target.echoes)
                    places = [chosen[id(target)]] if uses[known[0]] > 1 else choices[id(target)]
                    settled.append(replace(target, places=places, echoes=[at for at in known if at not in places]))
        likeliest = {heading: [[chosen[id(t)] for t in filler] for filler in own[heading]] for heading in own}
        events.append(Told(event.type, fillers, likeliest, given))
        anchors.append([*chosen.values(), *((span.start, span.end) for span in [event.trigger] if span)])
    around = passages_around(text, anchors)
    return [replace(told, passages=told.passages or own) for told, own in zip(events, around, strict=True)]


def _flat(targets: Targets) -> list[Target]:
    return [target for fillers in targets.values() for filler in fillers for target in filler]


def _within(places: list[Range], passages: list[Range]) -> list[Range]:
    return [at for at in places if touched(passages, *at)] or places


def _occurrences(finder: Finder, strings: Iterable[str]) -> dict[str, list[Range]]:
    distinct = list(dict.fromkeys(strings))
    return dict(zip(distinct, standing_alone(list(map(finder.find, distinct))), strict=True))


def _role_target(value: Value, found: dict[str, list[Range]], belief: float) -> Target:
    if not isinstance(value, str) and value.ambiguous:  # its occurrence was a guess
        return Target(sorted({*found[value.text], *_places(value, found)}), [], belief)
    places = _places(value, found)
    return Target(
        places, [] if isinstance(value, str) else [at for at in found[value.text] if at not in places], belief
    )


def _places(value: Value, found: dict[str, list[Range]]) -> list[Range]:
    if isinstance(value, str):
        return found[value]
    start, end = value.end - len(value.text.lstrip()), value.start + len(value.text.rstrip())
    return [(start, end)] if start < end else []
