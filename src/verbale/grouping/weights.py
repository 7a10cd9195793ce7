"""From signs to log-odds. Each weight is what its sign adds to them, at a strength of 1."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from verbale.core.incidents import Explanation
from verbale.grouping.comparing import Signs
from verbale.grouping.corpus import Numbers

Weights = Mapping[str, float]

REASONS = "wording", "names", "meaning", "time", "place", "participants", "odds", "judge"
FILE = Path(__file__).with_name("weights.json")


@cache
def default_weights() -> Weights:
    """`benchmarks/grouping.py fit` writes them."""
    return dict(json.loads(FILE.read_bytes()))


def reasons_for(signs: Signs, weights: Weights) -> Numbers:
    """For each pair, what each of `REASONS` adds."""
    reasons = np.zeros((len(next(iter(signs.values()))), len(REASONS)))
    for name, weight in weights.items():
        reasons[:, REASONS.index(name.partition(":")[0])] += weight * signs[name]
    return reasons


def explained(reasons: Numbers) -> Explanation:
    named = zip(REASONS, reasons.round(1).tolist(), strict=True)
    return Explanation(round(float(expit(reasons.sum())), 3), {name: value for name, value in named if value})
