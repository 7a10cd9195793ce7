"""Confidences, thresholds and the expected quality, from examples that the network has not learned from."""

import math
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from verbale.core.labels import has_many_events
from verbale.core.schema import Schema
from verbale.extraction.events import EventDecider, decider_of
from verbale.extraction.scanner import Candidate
from verbale.extraction.values import Decider, sigmoid
from verbale.models.manifest import Decisions
from verbale.scoring import Scores, score_documents
from verbale.scoring.results import METRICS
from verbale.scoring.slots import MICRO
from verbale.training.events import Unseen, fit_assembly, fit_together
from verbale.training.examples import Example
from verbale.training.grouping import fit_grouping
from verbale.training.lexicon import fit_lexicon
from verbale.training.linear import fit_logistic

# A network that has seen few examples is too timid. With only a few held out, calibration stays near this guess.
_PRIOR, _PENALTY = {"slope": 0.55, "shift": 0.35}, 12.0
_LOWEST_THRESHOLD, _LOWEST_FOR_EVENTS = 0.3, 0.25
_FEW = 20  # examples
_RELIABLE = 20


def calibrate(shown: Sequence[Example], unseen: Unseen, schema: Schema) -> tuple[Decisions, Scores]:
    unseen = [(example, _checked(example, candidates)) for example, candidates in unseen]
    everything = [*shown, *(example for example, _ in unseen)]
    decisions = Decisions(1.0, 0.0, 0.5, {}, {}, _are_flat(everything, schema))
    decisions = with_text_models(replace(decisions, **_platt(unseen, Decider(schema, decisions))), shown, schema)
    if has_many_events(schema):
        decisions = replace(decisions, events=fit_assembly(unseen, EventDecider(schema, decisions)))

    # With calibrated confidences, the threshold that maximises F1 is half of that F1 (Lipton et al., 2014).
    lowest = _LOWEST_FOR_EVENTS if has_many_events(schema) else _LOWEST_THRESHOLD
    scores = _score(unseen, schema, _with_threshold(decisions, lowest, everything, schema))
    metric = scores.slots.get(MICRO, scores.micro.strict)
    threshold = metric.f1 / 200 if metric and len(unseen) >= _RELIABLE else _LOWEST_THRESHOLD
    decisions = _with_threshold(decisions, max(threshold, lowest), everything, schema)
    return decisions, _score(unseen, schema, decisions)


def with_text_models(decisions: Decisions, examples: Sequence[Example], schema: Schema) -> Decisions:
    """The models that read only the text, and so may learn from examples that the network has learned from."""
    events = decisions.events
    if has_many_events(schema):
        events = replace(events, together=fit_together(examples, schema), lexicon=fit_lexicon(examples))
    return replace(decisions, grouping=fit_grouping(examples, schema), events=events)


def expected_quality(scores: Scores, by_models: bool) -> str:
    """The held-out scores in a few lines."""
    metrics = {"Slots": scores.slots.get(MICRO)}
    if not scores.slots:  # the others pool a document's events, and give credit for each role of every absent type
        metrics = {title: getattr(scores.micro, name) for name, title in METRICS.items()}
    figures = [f"{title} {m.f1:.0f} ({m.low:.0f} to {m.high:.0f})" for title, m in metrics.items() if m]
    labels = [
        f"{heading} {label.strict.f1:.0f} ({label.support})"
        for heading, label in scores.labels.items()
        if label.strict and label.support
    ]
    caveat = " (too few for more than a rough guide)" if scores.documents < _RELIABLE else ""
    title = "Agreement with the models' labels (not accuracy)" if by_models else "Expected quality"
    return (
        f"{title}, from {scores.documents} held-out examples{caveat}:\n"
        f"  F1, with 95% intervals: {', '.join(figures) or 'unknown'}\n"
        f"  Strict F1 by label, with the number of values: {', '.join(labels) or 'unknown'}"
    )


def _checked(example: Example, candidates: list[Candidate]) -> list[Candidate]:
    unchecked = {example.heads.spans[heading] for heading in example.unchecked}
    return [found for found in candidates if found.label not in unchecked]


def _platt(unseen: Unseen, decider: Decider) -> dict[str, float]:
    rows, truths = [], []
    for example, candidates in unseen:
        for heading, proposals in decider.propose(example.document.text, candidates).items():
            if example.heads.cues and decider.labels[heading].event:
                continue
            right = {at for filler in example.fillers[heading] for t in filler for at in t.places + t.echoes}
            rows += [{"slope": proposal.odds, "shift": 1.0} for proposal in proposals]
            truths += [any((found.start, found.end) in right for found in p.occurrences) for p in proposals]
    weights = fit_logistic(rows, truths, _PRIOR, _PENALTY)
    return weights | {"slope": max(weights["slope"], 0.1)}


def _with_threshold(decisions: Decisions, threshold: float, examples: Sequence[Example], schema: Schema) -> Decisions:
    """A role's first value needs more confidence the more often the role is empty, and less if it hardly ever is.

    In models' labels an empty role proves little, because a vote errs towards silence.
    """
    by_models = 2 * sum(bool(example.document.made_by) for example in examples) > len(examples)
    first = {}
    for heading, label in schema.labels().items():
        if label.event and not has_many_events(schema):
            checked = [example for example in examples if heading not in example.unchecked]
            doubt = _FEW / (_FEW + len(checked))  # the fewer examples, the less the network has learned this for itself
            empty = (sum(not example.fillers[heading] for example in checked) + 0.5) / (len(checked) + 1)
            margin = decisions.slope * (1.3 * doubt + (0.5 + 1.8 * doubt) * _logit(min(empty, 0.85)))
            first[heading] = round(sigmoid(_logit(threshold) + (min(margin, 0) if by_models else margin)), 3)
    return replace(decisions, threshold=round(threshold, 3), first_thresholds=first)


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _score(unseen: Unseen, schema: Schema, decisions: Decisions) -> Scores:
    decider = decider_of(schema, decisions)
    gold = [replace(example.document, id=str(number)) for number, (example, _) in enumerate(unseen)]
    return score_documents(gold, map(decider.annotate, gold, (found for _, found in unseen)), schema)


def _are_flat(examples: Sequence[Example], schema: Schema) -> bool:
    """Whether mentions of different types keep clear of each other, but for the odd slip."""
    overlaps = total = 0
    for example in examples:
        mentions = sorted(t.places[0] for name in schema.entities for filler in example.fillers[name] for t in filler)
        overlaps += sum(second[0] < first[1] for first, second in pairwise(mentions))
        total += len(mentions)
    return overlaps <= total / 100
