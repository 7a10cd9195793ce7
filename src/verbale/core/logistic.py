"""Logistic regression, for the small models that weigh evidence."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.float64]


def fit_logistic(
    rows: Any, truths: ArrayLike, penalty: ArrayLike = 1.0, prior: ArrayLike = 0.0, importance: ArrayLike = 1.0
) -> Numbers:
    """A weight for each column of `rows`, a dense or sparse matrix. For a bias, give it a column of ones.

    Each weight is pulled towards its `prior` as hard as its `penalty` says, and each row counts `importance` times.
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    targets, start = np.asarray(truths, float), np.zeros(rows.shape[1]) + np.asarray(prior)
    pull, counts = np.asarray(penalty), np.asarray(importance)

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        odds, away = rows @ weights, weights - start
        total = (counts * (np.logaddexp(0, odds) - targets * odds)).sum() + (pull * away**2).sum() / 2
        return total, rows.T @ (counts * (expit(odds) - targets)) + pull * away

    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B").x)
