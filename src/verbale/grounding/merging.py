"""A label's fillers, from however many parts of a text, in the shape that the schema asks for."""

from collections import defaultdict
from collections.abc import Sequence

from verbale.core.records import Filler, Span
from verbale.core.schema import Label
from verbale.core.text import fold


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
    holders: dict[str, list[set[str]]] = defaultdict(list)
    kept = []
    for filler in sorted(map(_once, fillers), key=len, reverse=True):
        strings = {fold(span.text) for span in filler}
        if not any(strings <= other for other in min((holders[string] for string in strings), key=len)):
            kept.append(filler)
            for string in strings:
                holders[string].append(strings)
    return kept


def _once(spans: Sequence[Span]) -> list[Span]:
    first: dict[str, Span] = {}
    for span in spans:
        first.setdefault(fold(span.text), span)
    return list(first.values())


def _in_order(spans: Sequence[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: span.start)
