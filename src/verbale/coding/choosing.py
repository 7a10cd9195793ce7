"""Weighing a variable's clues, and choosing its value."""

from collections import defaultdict
from dataclasses import dataclass
from math import log
from typing import Any

from verbale.coding.clues import FINDERS
from verbale.coding.comparing import value_key
from verbale.coding.scene import Clue, Features, Scene
from verbale.coding.weights import PRIORS, Lesson, weigh
from verbale.core.records import Detail
from verbale.core.schema import Variable

_MOST_WORDS = 3_000  # of an event's text, for telling its usual values apart
_WORDS = 3  # how strongly they speak, all together


@dataclass
class Candidate:
    """A value with all its clues."""

    value: Any
    clues: list[Clue]
    features: Features


def candidates(scene: Scene, variable: Variable, usual: list[Any]) -> list[Candidate]:
    """The values that have clues, and the categories or the zero that are `usual` in the examples.

    All the words of the text speak for or against a usual value.
    """
    clues: dict[str, list[Clue]] = defaultdict(list)
    for clue in FINDERS[variable.type](scene, variable):
        clues[value_key(clue.value)].append(clue)
    for own in clues.values():  # a number that a keyword counts owes nothing to its other uses
        own[:] = [clue for clue in own if "bare number" not in clue.features] or own
    found = {key: Candidate(own[0].value, own, _pooled(own)) for key, own in clues.items()}
    if found:
        next(iter(found.values())).features["first"] = 1
    if variable.type == "integer":
        _compare_counts(list(found.values()))
    stems = list(dict.fromkeys(s for n in range(len(scene.sentences)) for s in scene.stems(n))) if usual else []
    signs = {sign for own in found.values() for sign in ("counted", "one of", "implied") if sign in own.features}
    for value in usual:
        key = value_key(value)
        if variable.type == "integer" and value and not (key in found and _is_tallied(found[key])):
            continue
        features = found.setdefault(key, Candidate(value, [], {})).features
        features |= {f"is {key}": 1, **{f"is {key}, beside {sign}": 1 for sign in signs}}
        features |= {f"{key}:{stem}": _WORDS * len(stems) ** -0.5 for stem in stems[:_MOST_WORDS]}
    return list(found.values())


def choose(scene: Scene, variable: Variable, lesson: Lesson | None) -> Clue | None:
    """The value whose signs weigh most, or all that weigh enough where several are allowed. None is unknown."""
    weights = lesson.weights if lesson else PRIORS[variable.type]
    usual = [v for v in lesson.usual if v in variable.categories or variable.type == "integer"] if lesson else []
    weighed = [(weigh(c.features, weights), c) for c in candidates(scene, variable, usual)]
    ranked = sorted((pair for pair in weighed if pair[0] > 0), key=lambda pair: -pair[0])
    chosen = [clue for _, c in (ranked if variable.several else ranked[:1]) if (clue := _best_clue(scene, c, weights))]
    if not chosen:
        return None
    if variable.several:
        names = [name for name in variable.categories if name in [clue.value for clue in chosen]]
        return Clue(names, Detail("derived"), sorted({at for clue in chosen for at in clue.evidence}), {})
    best = chosen[0]
    value = lesson.spellings.get(value_key(best.value), best.value) if lesson else best.value
    detail = Detail("derived") if "implied" in best.features and value in usual else best.detail  # taught to be exact
    return Clue(value, detail, best.evidence, {}, ranked[0][0] if lesson else None)


def _best_clue(scene: Scene, candidate: Candidate, weights: Features) -> Clue | None:
    """With no clue, the evidence is the sentence whose words speak most for the value. Silence has none."""
    if clues := candidate.clues:
        return max(clues, key=lambda clue: (clue.detail.place is not None, weigh(clue.features, weights)))
    if candidate.value == 0:
        return Clue(0, Detail("derived"), [], {})
    key = value_key(candidate.value)
    sums = {at: sum(weights.get(f"{key}:{s}", 0) for s in set(scene.stems(n))) for n, at in enumerate(scene.sentences)}
    at = max(sums, key=sums.__getitem__, default=None)
    return Clue(candidate.value, Detail("derived"), [at], {}) if at and sums[at] > 0 else None


def _pooled(clues: list[Clue]) -> Features:
    """A sign counts once if any clue has it, and again by the share that do. A word counts by that share."""
    features: Features = defaultdict(float, mentions=log(len(clues)))
    for name, strength in (pair for clue in clues for pair in clue.features.items() if pair[1]):
        if ":" not in name:
            features[name] = max(features.get(name, strength), strength)
        features[name if ":" in name else f"mostly {name}"] += strength / len(clues)
    return dict(features)


def _compare_counts(found: list[Candidate]) -> None:
    """A part of a toll is often told again after the whole."""
    counted = [candidate for candidate in found if "counted" in candidate.features]
    for candidate in counted:
        candidate.features["first counted"] = candidate is counted[0]
        candidate.features["times counted"] = log(sum(bool(clue.features.get("counted")) for clue in candidate.clues))
    highest = max((candidate.value for candidate in counted), default=0)
    for candidate in filter(_is_tallied, found):
        candidate.features["exceeded"] = candidate.value < highest


def _is_tallied(candidate: Candidate) -> bool:
    return "bare number" not in candidate.features
