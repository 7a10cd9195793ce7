"""From tallies to precision, recall and F1, with bootstrap intervals over documents."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from verbale.scoring.metrics import Tally
from verbale.scoring.results import LabelMetrics, Metric, Metrics, Scores

Array = NDArray[np.float64]

Tallies = list[tuple[str, dict[str, Tally]]]
"""What a document adds: labels, each with a tally for the metrics that fit it."""

_WEIGHTS_AT_ONCE = 2_000_000


def scores_of(documents: Sequence[Tallies], headings: Sequence[str], support: str, resamples: int, seed: int) -> Scores:
    """`support` names the metric whose gold values are reported."""
    columns = {heading: column for column, heading in enumerate(headings)}
    tallies = {support: np.zeros((len(documents), len(headings), len(Tally._fields)))}
    for row, labels in enumerate(documents):
        for heading, found in labels:
            for name, tally in found.items():
                if name not in tallies:
                    tallies[name] = np.zeros_like(tallies[support])
                tallies[name][row, columns[heading]] += tally
    figures = {name: summarise(own, resamples, seed) for name, own in tallies.items()}
    *own, micro, macro = (dict(zip(figures, metrics, strict=True)) for metrics in zip(*figures.values(), strict=True))
    counts = tallies[support][..., Tally._fields.index("gold")].sum(axis=0)
    per_label = {
        heading: LabelMetrics(**metrics, support=int(count))
        for heading, metrics, count in zip(headings, own, counts, strict=True)
    }
    return Scores(len(documents), Metrics(**micro), Metrics(**macro), per_label, [], [])


def summarise(tallies: Array, resamples: int, seed: int) -> list[Metric | None]:
    """One metric's tallies, shaped (document, label, 4), to its value for each label, then micro, then macro."""
    figures = _figures(tallies.sum(axis=0))
    if np.isnan(figures).all():
        return [None] * len(figures)
    resampled = _figures(_resampled_sums(tallies, resamples, seed))[..., 2]
    return [_metric(point, f1s) for point, f1s in zip(figures, resampled.T, strict=True)]


def _metric(point: Array, f1s: Array) -> Metric | None:
    if np.isnan(point).any():
        return None
    f1s = f1s[~np.isnan(f1s)]
    return Metric(*point.tolist(), *(np.percentile(f1s, [2.5, 97.5]).tolist() if f1s.size else []))


def _resampled_sums(tallies: Array, resamples: int, seed: int) -> Array:
    random, count = np.random.default_rng(seed), len(tallies)
    sums = np.empty((resamples, *tallies.shape[1:]))
    step = max(1, _WEIGHTS_AT_ONCE // count)
    for start in range(0, resamples, step):
        batch = sums[start : start + step]
        batch[:] = np.tensordot(random.multinomial(count, np.full(count, 1 / count), len(batch)), tallies, axes=1)
    return sums


def _figures(sums: Array) -> Array:
    """(..., label, 4) to (..., label + 2, 3). A label with nothing to count is NaN, and left out of the macro mean."""
    labels, micro = _ratios(sums), _ratios(sums.sum(axis=-2, keepdims=True))
    with np.errstate(invalid="ignore"):
        macro = np.nansum(labels, axis=-2, keepdims=True) / (~np.isnan(labels)).sum(axis=-2, keepdims=True)
    return np.concatenate([labels, micro, macro], axis=-2)


def _ratios(sums: Array) -> Array:
    right, predicted, found, gold = np.moveaxis(sums, -1, 0)
    precision, recall = right / np.maximum(predicted, 1), found / np.maximum(gold, 1)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    return np.where((predicted + gold)[..., None] > 0, 100 * np.stack([precision, recall, f1], axis=-1), np.nan)
