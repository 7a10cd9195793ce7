"""Weighing a variable's clues, and choosing its value."""

from collections import defaultdict
from dataclasses import dataclass
from math import log
from typing import Any

from verbale.coding.clues import FINDERS
from verbale.coding.scene import Clue, Features, Scene
from verbale.coding.weights import PRIORS, Lesson
from verbale.core.records import Detail
from verbale.core.schema import Variable
from verbale.core.text import Range
from verbale.core.variables import as_string
from verbale.core.words import words_of

_MOST_WORDS = 3_000  # of an event's text, for telling its usual values apart


@dataclass
class Candidate:
    """A value with all its clues. One that has none is `usual` in the examples, and the text's words speak for it."""

    value: Any
    clues: list[Clue]
    features: Features


def value_key(value: Any) -> str:
    return " ".join(words_of(as_string(value))).removeprefix("the ")


def candidates(scene: Scene, variable: Variable, usual: list[Any]) -> list[Candidate]:
    clues: dict[str, list[Clue]] = defaultdict(list)
    for clue in FINDERS[variable.type](scene, variable):
        clues[value_key(clue.value)].append(clue)
    found = {key: Candidate(own[0].value, own, _pooled(own)) for key, own in clues.items()}
    if found:
        next(iter(found.values())).features["first"] = 1
    if variable.type == "integer":
        _compare_counts(list(found.values()))
    stems = (
        list(dict.fromkeys(s for n in range(len(scene.sentences)) for s in scene.stems(n)))[:_MOST_WORDS]
        if usual
        else []
    )
    signs = {sign for candidate in found.values() for sign in ("counted", "implied") if sign in candidate.features}
    for value in usual:
        if (key := value_key(value)) in found or variable.type == "category" or (not value and _toll(scene, variable)):
            features = found.setdefault(key, Candidate(value, [], {})).features
            features |= {f"is {key}": 1, **{f"is {key}, beside {sign}": 1 for sign in signs}}
            features |= {f"{key}:{stem}": 3 * len(stems) ** -0.5 for stem in stems}
    return list(found.values())


def choose(scene: Scene, variable: Variable, lesson: Lesson | None) -> Clue | None:
    """The value whose signs weigh most, or all that weigh enough where several are allowed. None is unknown."""
    weights = lesson.weights if lesson else PRIORS[variable.type]

    def weight(features: Features) -> float:
        return sum(weights.get(name, 0) * strength for name, strength in features.items())

    def best_clue(candidate: Candidate) -> Clue | None:
        if candidate.clues:
            return max(candidate.clues, key=lambda clue: (clue.detail.place is not None, weight(clue.features)))
        at = (
            _toll(scene, variable)
            if variable.type == "integer"
            else _telling(scene, value_key(candidate.value), weights)
        )
        return Clue(candidate.value, Detail("derived"), [at], {}) if at else None

    weighed = [(weight(c.features), c) for c in candidates(scene, variable, lesson.usual if lesson else [])]
    ranked = [candidate for own, candidate in sorted(weighed, key=lambda pair: -pair[0]) if own > 0]
    if not (chosen := list(filter(None, map(best_clue, ranked if variable.several else ranked[:1])))):
        return None
    if variable.several:
        names = [name for name in variable.categories if name in [clue.value for clue in chosen]]
        return Clue(names, Detail("derived"), sorted({at for clue in chosen for at in clue.evidence}), {})
    if lesson and (place := chosen[0].detail.place):
        chosen[0].value = lesson.spellings.get(place.id or "", chosen[0].value)
    return chosen[0]


def _pooled(clues: list[Clue]) -> Features:
    features: Features = {"mentions": log(len(clues))}
    for clue in clues:
        for name, strength in clue.features.items():
            if strength and ":" not in name:
                features[name] = max(features.get(name, strength), strength)
            elif strength:
                features[name] = features.get(name, 0) + strength / len(clues)
    return features


def _compare_counts(found: list[Candidate]) -> None:
    """A part of a toll is often told again after the whole."""
    if counted := [candidate for candidate in found if "counted" in candidate.features]:
        counted[0].features["first counted"] = 1
        max(counted, key=lambda candidate: candidate.value).features["highest counted"] = 1
        for candidate in counted:
            candidate.features["times counted"] = log(sum(bool(c.features.get("counted")) for c in candidate.clues))


def _toll(scene: Scene, variable: Variable) -> Range | None:
    """The sentence that gives the event's other counts. Examples may teach that one which it leaves out is zero."""
    others = [other for other in scene.kind.values.values() if other.type == "integer" and other is not variable]
    numbers = [number for other in others for number in scene.hits(other.keywords)]
    return scene.sentences[min(numbers)] if numbers else None


def _telling(scene: Scene, key: str, weights: Features) -> Range | None:
    """The sentence whose words speak most for a category, if any does."""
    sums = [sum(weights.get(f"{key}:{stem}", 0) for stem in set(scene.stems(n))) for n in range(len(scene.sentences))]
    return scene.sentences[sums.index(max(sums))] if sums and max(sums) > 0 else None
