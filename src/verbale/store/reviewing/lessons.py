"""Judging a new model against the project's own, on reviewed documents."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from verbale.core.records import Document, Layer
from verbale.core.schema import Schema
from verbale.store.changes import now
from verbale.store.layers import Relabel, from_layer, labels_in, relabelled, unchecked_in
from verbale.store.reviewing.differences import Tally, tallies
from verbale.store.reviewing.plan import Comparison, Lesson

Marks = list[dict[str, Tally]]
"""For each held-out document, how a model's values compare with people's."""

_RESAMPLES = 1_000


def marks_of(
    gold: Sequence[Document], predicted: Iterable[Layer], schema: Schema, relabel: Relabel = lambda label: label
) -> Marks:
    """`relabel` gives today's names for the model's labels. Those that people have not checked do not count."""
    marks = []
    for wanted, given in zip(gold, predicted, strict=True):
        checked = {label: label for label in set(labels_in(schema)) - unchecked_in(wanted, schema)}
        found, right = relabelled(from_layer(given, wanted, 0), relabel), from_layer(wanted.layer, wanted, 0)
        marks.append(tallies(relabelled(found, checked.get), relabelled(right, checked.get)))
    return marks


def lesson_of(before: Marks | None, after: Marks, trained: int) -> Lesson:
    """The new model is kept if it is ahead at all. The interval comes from resampling the documents."""
    fields = sorted({field for marks in (before or [], after) for mark in marks for field in mark})
    old, new = (
        np.array([[mark.get(field, (0, 0, 0)) for field in fields] for mark in marks]).reshape(
            len(after), len(fields), 3
        )
        for marks in (before or after, after)
    )

    def comparison(ours: NDArray[np.int64], theirs: NDArray[np.int64]) -> Comparison:
        return Comparison(float(_f1(ours)) if before else None, float(_f1(theirs)), int(theirs[1:].sum()))

    overall, gain = comparison(old.sum(axis=(0, 1)), new.sum(axis=(0, 1))), None
    if before:
        weights = np.random.default_rng(0).multinomial(len(after), np.full(len(after), 1 / len(after)), _RESAMPLES)
        low, high = np.percentile(_f1(weights @ new.sum(axis=1)) - _f1(weights @ old.sum(axis=1)), [2.5, 97.5])
        gain = float(low), float(high)
    by_field = dict(zip(fields, map(comparison, old.sum(axis=0), new.sum(axis=0)), strict=True))
    return Lesson(
        now(), trained, len(after), overall, by_field, gain, overall.before is None or overall.after > overall.before
    )


def _f1(sums: NDArray[np.int64]) -> NDArray[np.float64]:
    """Over the last axis, which is a tally."""
    return np.asarray(200 * sums[..., 1] / np.maximum(sums.sum(axis=-1), 1))
