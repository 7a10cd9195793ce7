"""From the reports of reviews to figures: pace, acceptance and a model's error rate."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

from verbale.store.reviewing.differences import Tally
from verbale.store.reviewing.records import Acceptance, Audit, Rate, Work
from verbale.store.reviewing.settling import Report

_Z = 1.96


def work_of(reports: Sequence[Report]) -> Work:
    by_field: dict[str, list[Tally]] = defaultdict(list)
    for report in reports:
        for field, tally in report.fields.items():
            by_field[field].append(tally)
    times = [report.seconds for report in reports if report.seconds is not None]
    overall = _acceptance(tally for own in by_field.values() for tally in own)
    fields = {field: _acceptance(by_field[field]) for field in sorted(by_field)}
    return Work(
        len(reports), sum(each.unchanged for each in reports), median(times) if times else None, overall, fields
    )


def audits_of(reports: Sequence[Report]) -> list[Audit]:
    """`reports` come newest first.

    An audit takes the waiting document with the lowest lot. Alone, those would flatter a model, since its doubtful
    documents have left the queue. So the sample also has those with a lower lot that had been reviewed by then.
    """
    samples: dict[str, list[Report]] = defaultdict(list)
    reach: dict[str, int] = defaultdict(lambda: -1)
    for report in reports:
        if report.final and report.model:
            if report.audit:
                reach[report.model] = max(reach[report.model], report.lot)
            if report.lot <= reach[report.model]:
                samples[report.model].append(report)
    return [_audit(model, sample) for model, sample in samples.items()]


def _acceptance(tallies: Iterable[Tally]) -> Acceptance:
    suggested, kept, added = map(sum, zip((0, 0, 0), *tallies, strict=True))
    return Acceptance(suggested, kept, added, 100 * kept / suggested if suggested else None)


def _audit(model: str, sample: Sequence[Report]) -> Audit:
    totals = [_acceptance(report.fields.values()) for report in sample]
    counts = [(each.suggested - each.kept + each.added, each.suggested + each.added) for each in totals]
    faulty = sum(not report.unchanged for report in sample)
    return Audit(model, len(sample), wilson(faulty / len(sample), len(sample)), _clustered_rate(counts))


def _clustered_rate(counts: list[tuple[int, int]]) -> Rate | None:
    """From each document's errors and values. Errors come together, so the values count as fewer independent trials:
    as many as the spread between documents implies, and one a document where there is none to go by."""
    counts = [(errors, values) for errors, values in counts if values]
    if not counts:
        return None
    documents, total = len(counts), sum(values for _, values in counts)
    rate = sum(errors for errors, _ in counts) / total
    spread = sum((errors - rate * values) ** 2 for errors, values in counts)
    trials = rate * (1 - rate) * total**2 * (documents - 1) / (documents * spread) if spread > 1e-9 else documents
    return wilson(rate, min(max(trials, 1), total))


def wilson(share: float, trials: float) -> Rate:
    centre = (share + _Z**2 / (2 * trials)) / (1 + _Z**2 / trials)
    margin = _Z * math.sqrt(share * (1 - share) / trials + _Z**2 / (4 * trials**2)) / (1 + _Z**2 / trials)
    return Rate(100 * share, 100 * max(centre - margin, 0), 100 * min(centre + margin, 1))
