"""Logistic regression over named features, for the small models that sit on top of the encoder."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from verbale.core import logistic


def fit_logistic(
    rows: Sequence[Mapping[str, float]], truths: Sequence[bool], prior: Mapping[str, float], penalty: float
) -> dict[str, float]:
    """Weights by feature name. They are pulled towards `prior` (or zero), and stay there when there are no rows."""
    index = {name: at for at, name in enumerate(dict.fromkeys([*prior, *(name for row in rows for name in row)]))}
    values = np.array([value for row in rows for value in row.values()], float)
    columns = np.array([index[name] for row in rows for name in row], int)
    matrix = csr_array((values, columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(index)))
    weights = logistic.fit_logistic(matrix, truths, penalty, [prior.get(name, 0.0) for name in index])
    return {name: round(weight, 4) for name, weight in zip(index, weights.tolist(), strict=True)}
