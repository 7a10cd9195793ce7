"""Logistic models over named features."""

import math
from collections.abc import Mapping

Features = dict[str, float]


def probability(features: Features, weights: Mapping[str, float]) -> float:
    odds = sum(value * weights.get(name, 0.0) for name, value in features.items())
    return (1 + math.tanh(odds / 2)) / 2
