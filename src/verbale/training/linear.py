"""Logistic regression over named features, for the small models that sit on top of the encoder."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from verbale.core import logistic


def fit_logistic(
    rows: Sequence[Mapping[str, float]], truths: Sequence[bool], prior: Mapping[str, float], penalty: float
) -> dict[str, float]:
    """Weights by feature name. They are pulled towards `prior` (or zero), and stay there when there are no rows."""
    return fit_each(rows, [truths], prior, penalty)[0]


def fit_each(
    rows: Sequence[Mapping[str, float]], answers: Sequence[Sequence[bool]], prior: Mapping[str, float], penalty: float
) -> list[dict[str, float]]:
    """The same, for several questions about the same rows."""
    index = {name: at for at, name in enumerate(dict.fromkeys([*prior, *(name for row in rows for name in row)]))}
    values = np.array([value for row in rows for value in row.values()], float)
    columns = np.array([index[name] for row in rows for name in row], int)
    matrix = csr_array((values, columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(index)))
    start = [prior.get(name, 0.0) for name in index]
    fitted = (logistic.fit_logistic(matrix, truths, penalty, start).round(4).tolist() for truths in answers)
    return [dict(zip(index, weights, strict=True)) for weights in fitted]
