"""From candidate spans to several events: each value gets its type, and values that belong together make an event."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from verbale.core.labels import has_many_events, new_event
from verbale.core.passages import Layout
from verbale.core.records import Document, Event, Filler, Span
from verbale.core.schema import Schema
from verbale.core.text import fold
from verbale.extraction.clues import Clues, Item, pair_clues, weigh
from verbale.extraction.cues import Cues
from verbale.extraction.grouping import group, join_by_odds
from verbale.extraction.scanner import Candidate
from verbale.extraction.values import Decider, Proposal, sigmoid
from verbale.grounding.merging import without_echoes
from verbale.models.manifest import Decisions

_HOPELESS = -4.5  # the log-odds of a string
_BARE = 0.1  # the further confidence that an event with no value needs


class Option(NamedTuple):
    """An occurrence of a string as a value under a heading."""

    heading: str
    occurrence: Candidate
    clues: Clues


class _Value(NamedTuple):
    heading: str
    span: Span


def decider_of(schema: Schema, decisions: Decisions, tidy_edges: bool = False) -> Decider:
    return (EventDecider if has_many_events(schema) else Decider)(schema, decisions, tidy_edges)


class EventDecider(Decider):
    def cues(self, layout: Layout, candidates: Sequence[Candidate]) -> Cues:
        return Cues(layout, candidates, self.heads.cues, self.decisions.events.lexicon)

    def options(self, cues: Cues, proposals: Mapping[str, list[Proposal]]) -> Iterator[Option]:
        for heading, label in self.labels.items():
            for odds, (best, *others) in proposals[heading] if label.event else ():
                for occurrence in [best, *(other for other in others if other.odds > 0)] if odds > _HOPELESS else ():
                    clues = cues.of_value(label.event or "", label.name, odds, proposals[heading][0].odds, occurrence)
                    yield Option(heading, occurrence, clues)

    def _events(
        self, document: Document, candidates: Sequence[Candidate], proposals: Mapping[str, list[Proposal]]
    ) -> list[Event]:
        if not (layout := Layout(document.text)).sentences:
            return []
        cues = self.cues(layout, candidates)
        values, events = self._values(document, cues, proposals), []
        for name in self.schema.events:
            if own := sorted(values[name], key=lambda value: value.span.start):
                events += [self._event(document.text, name, part) for part in self._parts(layout, name, own)]
            else:
                events += self._bare(document, cues, name)
        return events

    def _bare(self, document: Document, cues: Cues, name: str) -> Iterator[Event]:
        """An event with no value, if the text tells of one."""
        peak = cues.peak(name)
        if sigmoid(weigh(cues.of_sentence(name, peak), self.decisions.events.told)) > self.decisions.threshold + _BARE:
            yield replace(new_event(name, self.schema, {}), passages=[document.span(*cues.layout.sentences[peak])])

    def _values(
        self, document: Document, cues: Cues, proposals: Mapping[str, list[Proposal]]
    ) -> dict[str | None, list[_Value]]:
        """By event type. An occurrence goes to its likeliest type, and to any other that is as likely as not."""
        rated: dict[Candidate, list[tuple[float, str]]] = defaultdict(list)
        for heading, occurrence, clues in self.options(cues, proposals):
            rated[occurrence].append((sigmoid(weigh(clues, self.decisions.events.value)), heading))
        values: dict[str | None, list[_Value]] = defaultdict(list)
        for occurrence, choices in rated.items():
            for rank, (confidence, heading) in enumerate(sorted(choices, reverse=True)):
                if confidence > max(self.decisions.threshold, 0.5 if rank else 0):
                    span = self._span(document, occurrence, confidence)
                    values[self.labels[heading].event].append(_Value(heading, span))
        return values

    def _parts(self, layout: Layout, name: str, values: list[_Value]) -> list[list[_Value]]:
        """The values of each event. Those that only repeat some of another's make no event of their own."""
        if self.schema.events[name].per_document == "one":
            return [values]
        items = [Item(span.start, span.end, self.labels[heading]) for heading, span in values]
        odds = {
            (left, right): weigh(clues, self.decisions.events.together)
            for left, right, clues in pair_clues(layout, items)
        }
        parts = [[values[index] for index in part] for part in join_by_odds(len(items), odds)]
        return without_echoes(parts, lambda part: {(heading, fold(span.text)) for heading, span in part})

    def _event(self, text: str, name: str, values: list[_Value]) -> Event:
        best: dict[str, dict[str, Span]] = defaultdict(dict)
        for heading, span in sorted(values, key=lambda value: -(value.span.score or 0)):
            best[heading].setdefault(fold(span.text), span)
        fillers = {heading: self._best_first(text, heading, list(spans.values())) for heading, spans in best.items()}
        return new_event(name, self.schema, fillers)

    def _best_first(self, text: str, heading: str, spans: list[Span]) -> list[Filler]:
        """The fillers in the text's order, each with its surest span first, as `spans` are."""
        label, in_order = self.labels[heading], sorted(spans, key=lambda span: span.start)
        if label.fillers == "one":
            return [spans if label.spans == "many" else spans[:1]]
        if label.spans == "one":
            return [[span] for span in in_order]
        fillers = group(text, in_order, label.name, self.decisions.grouping, aliases=True)
        return [sorted(filler, key=lambda span: -(span.score or 0)) for filler in fillers]
