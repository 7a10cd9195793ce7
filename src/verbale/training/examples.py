"""Labelled documents as places in their text. A typed string may stand at any of its occurrences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from verbale.core.labels import Value, labels_of, value_text
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.text import Finder, Range
from verbale.grounding.occurrences import standing_alone


@dataclass(frozen=True)
class Target:
    """A value to learn. At least one of its `places` bears the label; `echoes` may or may not.

    `belief` is below 1 for a value that only some of a committee found.
    """

    places: list[Range]
    echoes: list[Range]
    belief: float = 1.0


@dataclass(frozen=True)
class Example:
    """`fillers` has, for each heading of the schema, the targets of each filler, and `outvoted` a minority's values.

    Nothing is learned about the headings in `unchecked`.
    """

    document: Document
    fillers: dict[str, list[list[Target]]]
    outvoted: list[tuple[int, Target]]
    unchecked: frozenset[str]

    def targets(self) -> Iterator[tuple[int, Target]]:
        """Each target, with the index of its label."""
        for label, fillers in enumerate(self.fillers.values()):
            yield from ((label, target) for filler in fillers for target in filler)


def place(document: Document, schema: Schema) -> Example:
    """Find each value in the text. Strings that are not there are left out; the readers report them."""
    finder, labels, given = Finder(document.text), schema.labels(), labels_of(document, schema)
    unchecked = frozenset(filter(None, map(schema.heading, document.unchecked)))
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

    minority: dict[str, list[list[Value]]] = {heading: [] for heading in labels}
    for reject in document.rejects if document.made_by else []:
        if reject.span and reject.span.votes and reject.label in labels:
            minority[reject.label].append([reject.span])
    outvoted = [(label, t) for label, heading in enumerate(labels) for (t,) in targets(heading, minority[heading])]
    return Example(document, {heading: targets(heading, given[heading]) for heading in labels}, outvoted, unchecked)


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
