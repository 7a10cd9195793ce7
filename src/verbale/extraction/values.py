"""From candidate spans to a document's mentions and events.

Candidates become proposals: one for each possible mention, and one for each distinct string of a role, backed by all
of its occurrences. Each proposal gets a calibrated confidence, and thresholds decide.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from verbale.core.labels import one_of_each, with_labels
from verbale.core.records import Document, Event, Filler, Span
from verbale.core.schema import Label, Schema
from verbale.core.text import fold
from verbale.extraction.grouping import group
from verbale.extraction.heads import heads_of
from verbale.extraction.scanner import Candidate
from verbale.grounding.edges import tidy
from verbale.models.manifest import Decisions

_VOTES = 3  # the occurrences that count, so that mere repetition in a long text proves nothing


class Proposal(NamedTuple):
    odds: float
    occurrences: list[Candidate]  # best first


class Decider:
    """With `tidy_edges`, loose punctuation goes and open quotes are closed, as they are in an LLM's spans."""

    def __init__(self, schema: Schema, decisions: Decisions, tidy_edges: bool = False) -> None:
        self._tidy_edges = tidy_edges
        self.schema, self.decisions, self.labels = schema, decisions, schema.labels()
        self.heads = heads_of(schema)
        self._outputs = {output: self.labels[heading] for heading, output in self.heads.spans.items()}
        self._excluded = {output: set(map(fold, label.exclude)) for output, label in self._outputs.items()}

    def propose(self, text: str, candidates: Iterable[Candidate]) -> dict[str, list[Proposal]]:
        """Each heading's proposals, best first. Of those that overlap and may not, only the best is left."""
        alike: dict[tuple[int, object], list[Candidate]] = defaultdict(list)
        for candidate in sorted((each for each in candidates if each.label in self._outputs), reverse=True):
            string = fold(text[candidate.start : candidate.end])
            if string not in self._excluded[candidate.label]:
                is_role = self._outputs[candidate.label].event
                alike[candidate.label, string if is_role else candidate].append(candidate)

        proposals: dict[int, list[Proposal]] = {output: [] for output in self._outputs}
        taken: dict[int | None, set[int]] = defaultdict(set)
        for odds, occurrences in sorted(((_any_of(found), found) for found in alike.values()), reverse=True):
            output = occurrences[0].label
            layer = taken[output if self._outputs[output].event or not self.decisions.flat_entities else None]
            if layer.isdisjoint(characters := range(occurrences[0].start, occurrences[0].end)):
                layer.update(characters)
                proposals[output].append(Proposal(odds, occurrences))
        return {heading: proposals[output] for heading, output in self.heads.spans.items()}

    def annotate(self, document: Document, candidates: Sequence[Candidate]) -> Document:
        """The document with the model's findings in place of any earlier labels of the same kind."""
        proposals = self.propose(document.text, candidates)
        mentions = self._found(document, {h: own for h, own in proposals.items() if not self.labels[h].event})
        events = self._events(document, candidates, {h: own for h, own in proposals.items() if self.labels[h].event})
        return replace(with_labels(document, self.schema, mentions, events), status="done", rejects=[])

    def _events(
        self, document: Document, candidates: Sequence[Candidate], proposals: Mapping[str, list[Proposal]]
    ) -> list[Event]:
        return one_of_each(self.schema, self._found(document, proposals))

    def _found(self, document: Document, proposals: Mapping[str, list[Proposal]]) -> dict[str, list[Filler]]:
        found = {}
        for heading, own in proposals.items():
            spans = self._spans(document, self.labels[heading], self._accept(heading, own))
            distinct = {(span.start, span.end): span for span in spans}.values()
            found[heading] = self._fillers(document.text, heading, sorted(distinct, key=lambda span: span.start))
        return found

    def _span(self, document: Document, candidate: Candidate, confidence: float) -> Span:
        at = tidy(document.text, *candidate[2:]) if self._tidy_edges else candidate[2:]
        return document.span(*at, round(confidence, 3))

    def _accept(self, heading: str, proposals: list[Proposal]) -> list[tuple[Proposal, float]]:
        label, decisions = self.labels[heading], self.decisions
        rated = [(proposal, sigmoid(decisions.slope * proposal.odds + decisions.shift)) for proposal in proposals]
        if not rated or rated[0][1] <= decisions.first_thresholds.get(heading, decisions.threshold):
            return []
        if label.event and label.fillers == label.spans == "one":
            return rated[:1]
        return rated[:1] + [entry for entry in rated[1:] if entry[1] > decisions.threshold]

    def _spans(self, document: Document, label: Label, accepted: list[tuple[Proposal, float]]) -> Iterator[Span]:
        taken = {at for proposal, _ in accepted for at in range(*proposal.occurrences[0][2:])}
        for proposal, confidence in accepted:
            best, *others = proposal.occurrences
            yield self._span(document, best, confidence)
            # Two people can both be "25 anni": grouping tells a second value from a repetition.
            for other in others if label.grouped else []:
                if other.odds > 0 and taken.isdisjoint(range(other.start, other.end)):
                    taken.update(range(other.start, other.end))
                    yield self._span(document, other, min(confidence, sigmoid(other.odds)))

    def _fillers(self, text: str, heading: str, spans: list[Span]) -> list[Filler]:
        label = self.labels[heading]
        if label.fillers == "one":
            return [spans] if spans else []
        if label.spans == "one":
            return [[span] for span in spans]
        return _without_repetitions(group(text, spans, heading, self.decisions.grouping))


def _without_repetitions(fillers: list[Filler]) -> list[Filler]:
    """Keep each string once in a filler, and drop a filler that only repeats part of another."""
    distinct = [{fold(span.text): span for span in sorted(filler, key=_score)} for filler in fillers]
    holders: dict[str, list[dict[str, Span]]] = defaultdict(list)
    kept = []
    for filler in sorted(distinct, key=lambda filler: (len(filler), max(map(_score, filler.values()))), reverse=True):
        if not any(filler.keys() <= other.keys() for other in min((holders[string] for string in filler), key=len)):
            kept.append(sorted(filler.values(), key=lambda span: span.start))
            for string in filler:
                holders[string].append(filler)
    return sorted(kept, key=lambda filler: filler[0].start)


def _score(span: Span) -> float:
    return span.score or 0.0


def _any_of(occurrences: list[Candidate]) -> float:
    """The log-odds that at least one occurrence bears the label."""
    return math.log(math.expm1(sum(math.log1p(math.exp(min(found.odds, 30))) for found in occurrences[:_VOTES])))


def sigmoid(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2
