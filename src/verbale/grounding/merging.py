"""A label's fillers, from however many parts of a text, in the shape that the schema asks for."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from typing import TypeVar

from verbale.core.records import Filler, Span
from verbale.core.schema import Label
from verbale.core.text import fold

T = TypeVar("T")


def merged(fillers: Sequence[Filler], label: Label) -> tuple[list[Filler], list[Span]]:
    """The fillers with each thing said once, in the text's order; and the spans that a one-value role cannot hold."""
    spans = [span for filler in fillers for span in filler]
    if label.event is None:
        return [[span] for _, span in sorted({(span.start, span.end): span for span in spans}.items())], []
    if label.grouped:
        return sorted((_in_order(filler) for filler in _distinct(fillers)), key=lambda filler: filler[0].start), []
    spans = _once(spans)
    if label.fillers == "many":
        return [[span] for span in _in_order(spans)], []
    kept = spans if label.spans == "many" else spans[:1]
    return [_in_order(kept)] if kept else [], spans[len(kept) :]


def _distinct(fillers: Sequence[Filler]) -> list[Filler]:
    """Without those that only repeat part of another. Two people who are both "25 anni" stay two."""
    return without_echoes(map(_once, fillers), lambda filler: {fold(span.text) for span in filler})


def without_echoes(items: Iterable[T], content: Callable[[T], Set[Hashable]]) -> list[T]:
    """The fullest first, and none whose content is only part of another's."""
    holders: dict[Hashable, list[Set[Hashable]]] = defaultdict(list)
    kept = []
    for own, item in sorted(((content(item), item) for item in items), key=lambda pair: len(pair[0]), reverse=True):
        if not any(own <= other for other in min((holders[key] for key in own), key=len)):
            kept.append(item)
            for key in own:
                holders[key].append(own)
    return kept


def _once(spans: Sequence[Span]) -> list[Span]:
    first: dict[str, Span] = {}
    for span in spans:
        first.setdefault(fold(span.text), span)
    return list(first.values())


def _in_order(spans: Sequence[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: span.start)
