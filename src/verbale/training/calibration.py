"""Confidences, the threshold and the expected quality, from examples that the network has not learned from."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from verbale.core.schema import Schema
from verbale.extraction.scanner import Candidate
from verbale.extraction.values import Decider
from verbale.models.manifest import Decisions
from verbale.scoring import Scores, score_documents
from verbale.scoring.results import METRICS
from verbale.training.examples import Example
from verbale.training.grouping import fit_grouping
from verbale.training.linear import fit_logistic

_PRIOR = {"odds": 0.7, "bias": 0.0}
_PENALTY = 4.0
_RELIABLE = 20


def first_decisions(examples: Sequence[Example], schema: Schema) -> Decisions:
    """What the examples alone decide; calibration and threshold start from their defaults."""
    return Decisions(_PRIOR, 0.35, fit_grouping(examples, schema), flat_entities=_are_flat(examples, schema))


def calibrate(
    unseen: Sequence[tuple[Example, list[Candidate]]], schema: Schema, decisions: Decisions
) -> tuple[Decisions, Scores]:
    decider = Decider(schema, decisions)
    rows, truths = [], []
    for example, candidates in unseen:
        for heading, proposals in decider.propose(example.document.text, candidates).items():
            right = {
                at for filler in example.fillers[heading] for target in filler for at in target.places + target.echoes
            }
            rows += [proposal.features() for proposal in proposals]
            truths += [any((found.start, found.end) in right for found in p.occurrences) for p in proposals]
    decisions = replace(decisions, calibration=fit_logistic(rows, truths, _PRIOR, _PENALTY))

    # With calibrated confidences, the threshold that maximises F1 is half of that F1 (Lipton et al., 2014).
    micro = _score(unseen, schema, decisions).micro
    headline = micro.em or micro.strict
    decisions = replace(decisions, threshold=round(max(headline.f1 / 200 if headline else 0, 0.2), 3))
    return decisions, _score(unseen, schema, decisions)


def expected_quality(scores: Scores) -> str:
    """The held-out scores in a few lines."""
    figures = [
        f"{title} {metric.f1:.0f} ({metric.low:.0f} to {metric.high:.0f})"
        for name, title in METRICS.items()
        if (metric := getattr(scores.micro, name))
    ]
    labels = [
        f"{heading} {label.strict.f1:.0f} ({label.support})"
        for heading, label in scores.labels.items()
        if label.strict and label.support
    ]
    lines = [
        f"Expected F1, from {scores.documents} held-out examples, with 95% intervals: {', '.join(figures) or 'unknown'}.",
        f"Strict F1 by label (values held out): {', '.join(labels) or 'none'}.",
    ]
    if scores.documents < _RELIABLE:
        lines.append("So few examples give only a rough guide.")
    return "\n".join(lines)


def _score(unseen: Sequence[tuple[Example, list[Candidate]]], schema: Schema, decisions: Decisions) -> Scores:
    decider = Decider(schema, decisions)
    gold = [example.document for example, _ in unseen]
    return score_documents(gold, (decider.annotate(example.document, found) for example, found in unseen), schema)


def _are_flat(examples: Sequence[Example], schema: Schema) -> bool:
    """Whether mentions of different types keep clear of each other, but for the odd slip."""
    overlaps = total = 0
    for example in examples:
        mentions = sorted(t.places[0] for name in schema.entities for filler in example.fillers[name] for t in filler)
        overlaps += sum(second[0] < first[1] for first, second in pairwise(mentions))
        total += len(mentions)
    return overlaps <= total / 100
