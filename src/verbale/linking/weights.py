"""From reasons to probabilities, and learning better weights from people's choices.

A candidate's score is the weighted sum of its reasons, and "none of them" scores 0. The probabilities are the softmax
of those scores, so each weight is the log-odds that its reason adds.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from verbale.core.entries import Lesson, Reasons

Weights = Mapping[str, float]

WEIGHTS: Weights = {
    # How the names compare.
    "same name": 5.0,
    "same words": 4.0,
    "other ending": -1.0,
    "other spelling": -1.0,
    "shortened word": -1.5,
    "initial for a word": -2.0,
    "letters changed": -2.5,
    "letters changed in a proper name": -4.1,
    "its acronym": 1.0,
    "part of its name": 1.0,
    "longer than its name": 2.0,
    "some of its words": 0.5,
    "share of other words": -5.5,
    "other words in a proper name": -2.0,
    "another number or letter": -1.5,
    "its surname": 0.8,
    "its first name": -2.5,
    "most of its name": 2.0,
    "its name, as a surname": 0.3,
    "its name, as a first name": -1.0,
    "its full name and more": 0.8,
    "its initials": -4.0,
    "another first name or surname": -14.0,
    "its main name": 0.2,
    "its name needs a qualifier": -1.0,
    "a short form, which many things share": -2.0,
    "only the short form fits": -3.5,
    "only initials, from another document": -8.0,
    # What the entity is.
    "another type": -6.0,
    "a related type": -3.0,
    "less prominent": -1.5,
    "seen less often": -0.3,
    "discovered": -1.2,
    # What the document says.
    "named in full in this document": 8.0,
    "abbreviates a name in this document": 2.5,
    "named in this document": 0.5,
    "takes part in this chat": 7.0,
    "named before in this chat": 4.0,
    "one name, from outside this chat": -7.0,
    "fits its description": 2.0,
    "familiar context": 0.8,
    "same birth, age, tax code or town": 3.0,
    "another birth, age, tax code or town": -20.0,
    # What people have decided.
    "a person linked this name to it": 6.0,
    "a person chose it among namesakes": 1.0,
    "a person found a namesake of it": -2.0,
    "a person said that this name is not its": -30.0,
}
_STIFFNESS = 1.0  # how strongly learned weights are held to those above


def score_of(reasons: Reasons, weights: Weights) -> float:
    return sum([weights[name] * strength for name, strength in reasons.items()])


def probabilities(scores: Sequence[float]) -> list[float]:
    """What they leave of 1 is the probability that it is none of them."""
    top = max(0.0, *scores) if scores else 0.0
    odds = [math.exp(score - top) for score in scores]
    total = sum(odds) + math.exp(-top)
    return [each / total for each in odds]


def learn(lessons: Sequence[Lesson]) -> Weights:
    """The weights that best explain people's choices, while staying near the defaults."""
    if not (lessons := [lesson for lesson in lessons if lesson.options]):
        return WEIGHTS
    from scipy.optimize import minimize

    rows = np.array([[option.get(name, 0.0) for name in WEIGHTS] for each in lessons for option in each.options])
    chosen = np.array([at == each.chosen for each in lessons for at in range(len(each.options))])
    owners = np.repeat(np.arange(len(lessons)), [len(each.options) for each in lessons])
    prior = np.array([*WEIGHTS.values()])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, drift = rows @ weights, weights - prior
        totals = np.zeros(len(lessons))
        np.logaddexp.at(totals, owners, scores)
        gradient = rows.T @ (np.exp(scores - totals[owners]) - chosen) + _STIFFNESS * drift
        return totals.sum() - scores[chosen].sum() + _STIFFNESS / 2 * drift @ drift, gradient

    return dict(zip(WEIGHTS, minimize(loss, prior, jac=True, method="L-BFGS-B").x.round(3).tolist(), strict=True))
