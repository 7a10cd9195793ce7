"""Labelled documents as places in their text. A typed string may stand at any of its occurrences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from verbale.core.labels import Value, labels_of
from verbale.core.records import Document
from verbale.core.schema import Label, Schema
from verbale.core.text import Finder, Range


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
    finder, labels = Finder(document.text), schema.labels()
    return Example(
        document,
        {
            heading: _place_label(finder, labels[heading], fillers)
            for heading, fillers in labels_of(document, schema).items()
        },
    )


def _place_label(finder: Finder, label: Label, fillers: Sequence[Sequence[Value]]) -> list[list[Target]]:
    found = {
        value if isinstance(value, str) else value.text: finder.find(value if isinstance(value, str) else value.text)
        for filler in fillers
        for value in filler
        if label.event or isinstance(value, str)
    }
    # "bar" does not mean the first word of "bar Cristal", if that is a value too and "bar" also stands alone.
    owner: dict[int, Range] = {}
    for string in sorted(found, key=len, reverse=True):
        free = [
            (start, end)
            for start, end in found[string]
            if owner.get(start, (start, end)) == owner.get(end - 1, (start, end)) == (start, end)
        ]
        found[string] = free or found[string]
        owner.update((at, (start, end)) for start, end in free for at in range(start, end))

    def targets(value: Value) -> list[Target]:
        if not isinstance(value, str):
            at = _trimmed(value.text, value.start)
            return [Target([at], [echo for echo in found.get(value.text, []) if echo != at])]
        if label.event:
            return [Target(found[value], [])] if found[value] else []
        return [Target([at], []) for at in found[value]]  # a name is a mention wherever it stands

    return [placed for filler in fillers if (placed := [target for value in filler for target in targets(value)])]


def _trimmed(text: str, start: int) -> Range:
    return start + len(text) - len(text.lstrip()), start + len(text.rstrip())
