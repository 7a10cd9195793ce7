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
    """A value to learn. At least one of its `places` bears the label; `echoes` may or may not."""

    places: list[Range]
    echoes: list[Range]


@dataclass(frozen=True)
class Example:
    """`fillers` has, for each heading of the schema, the targets of each filler."""

    document: Document
    fillers: dict[str, list[list[Target]]]

    def targets(self) -> Iterator[tuple[int, Target]]:
        """Each target, with the index of its label."""
        for label, fillers in enumerate(self.fillers.values()):
            yield from ((label, target) for filler in fillers for target in filler)


def place(document: Document, schema: Schema) -> Example:
    """Find each value in the text. Strings that are not there are left out; the readers report them."""
    finder, labels, given = Finder(document.text), schema.labels(), labels_of(document, schema)
    names = _occurrences(finder, (v for name in schema.entities for f in given[name] for v in f if isinstance(v, str)))
    placed = {}
    for heading, fillers in given.items():
        if labels[heading].event:
            found = _occurrences(finder, (value_text(value) for filler in fillers for value in filler))
            targets = [[_role_target(value, found) for value in filler] for filler in fillers]
        else:
            targets = [[Target([at], [])] for filler in fillers for value in filler for at in _places(value, names)]
        placed[heading] = [kept for filler in targets if (kept := [target for target in filler if target.places])]
    return Example(document, placed)


def _occurrences(finder: Finder, strings: Iterable[str]) -> dict[str, list[Range]]:
    distinct = list(dict.fromkeys(strings))
    return dict(zip(distinct, standing_alone(list(map(finder.find, distinct))), strict=True))


def _role_target(value: Value, found: dict[str, list[Range]]) -> Target:
    if not isinstance(value, str) and value.ambiguous:  # its occurrence was a guess
        return Target(sorted({*found[value.text], *_places(value, found)}), [])
    places = _places(value, found)
    return Target(places, [] if isinstance(value, str) else [at for at in found[value.text] if at not in places])


def _places(value: Value, found: dict[str, list[Range]]) -> list[Range]:
    if isinstance(value, str):
        return found[value]
    start, end = value.end - len(value.text.lstrip()), value.start + len(value.text.rstrip())
    return [(start, end)] if start < end else []
