"""Learning variables from examples that give values and no evidence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from verbale.coding.choosing import Candidate, candidates
from verbale.coding.comparing import value_key
from verbale.coding.scene import Features, Scene
from verbale.coding.weights import PRIORS, Lesson, weigh
from verbale.core.logistic import fit_logistic
from verbale.core.schema import Variable

_PENALTY, _PLACE_PENALTY = 0.6, 4.0  # places have many candidates, and good weights to start from
_LEAST_TEXTS = 3  # that a word must occur in
_USUAL = 0.05  # the share of the examples that a count must have, to be told by the text's words
_OUT_OF_REACH = 0.3  # how much an example counts whose value no candidate has
_FOLDS, _LEAST_TO_CHECK = 3, 20


class Case(NamedTuple):
    """An example's candidates, and the keys of its right values: none where it is unknown."""

    candidates: list[Candidate]
    right: frozenset[str]


def learn_variable(variable: Variable, examples: Sequence[tuple[Scene, Any]]) -> Lesson | None:
    """Each example has its value, or None. There is no lesson if the texts never suggest the right one."""
    usual = usual_values(variable, [value for _, value in examples])
    cases = [case_of(scene, variable, value, usual) for scene, value in examples]
    if not any(value_key(candidate.value) in case.right for case in cases for candidate in case.candidates):
        return None
    lesson = Lesson(variable.type, fit(cases, variable), usual)
    if variable.type == "place":
        given = ((case, value) for case, (_, value) in zip(cases, examples, strict=True))
        lesson.spellings = {key: value for case, value in given for key in case.right if _is_plain(value)}
    if len(cases) >= _LEAST_TO_CHECK:
        lesson.right = round(_cross_validated(cases, variable), 3)
        lesson.majority = round(max(Counter(case.right for case in cases).values()) / len(cases), 3)
    return lesson


def usual_values(variable: Variable, values: Sequence[Any]) -> list[Any]:
    if variable.type != "integer":
        return list(variable.categories)
    counts = Counter(value for value in values if value is not None)
    return sorted(value for value, count in counts.items() if count >= max(_LEAST_TEXTS, _USUAL * len(values)))


def case_of(scene: Scene, variable: Variable, value: Any, usual: list[Any]) -> Case:
    values = [] if value is None else value if isinstance(value, list) else [value]
    if variable.type == "place" and values and variable.level in ("country", "region"):
        area = scene.story.gazetteer.resolve(value, level=variable.level)
        values = [area.name] if area else values
    elif variable.type == "place" and values:
        values = re.split(r"[(,]", value)[:1]
    return Case(candidates(scene, variable, usual), frozenset(map(value_key, values)))


def fit(cases: Sequence[Case], variable: Variable) -> Features:
    """Logistic regression on differences: a right candidate should outweigh a wrong one, and so should silence."""
    seen = Counter(name for case in cases for name in {name for c in case.candidates for name in c.features})
    prior = PRIORS[variable.type]
    names = sorted({name for name, count in seen.items() if ":" not in name or count >= _LEAST_TEXTS} | prior.keys())
    rows = _matrix([{}, *(candidate.features for case in cases for candidate in case.candidates)], names)
    if not (pairs := list(_pairs(cases, variable.several))):
        return prior
    better, worse, importance = (np.array(column) for column in zip(*pairs, strict=True))
    penalty = _PLACE_PENALTY if variable.type == "place" else _PENALTY
    start = [prior.get(name, 0) for name in names]
    weights = fit_logistic(rows[better] - rows[worse], np.ones(len(pairs)), penalty, start, importance)
    return {name: rounded for name, weight in zip(names, weights, strict=True) if (rounded := round(float(weight), 2))}


def answer(case: Case, weights: Features, several: bool) -> frozenset[str]:
    weighed = [(weigh(candidate.features, weights), value_key(candidate.value)) for candidate in case.candidates]
    ranked = [key for weight, key in sorted(weighed, reverse=True) if weight > 0]
    return frozenset(ranked if several else ranked[:1])


def _pairs(cases: Sequence[Case], several: bool) -> Iterator[tuple[int, int, float]]:
    """The rows of the better and the worse, and how much the pair counts. Row 0 is silence."""
    first = 1
    for case in cases:
        rows = dict(enumerate(case.candidates, first))
        first += len(rows)
        right = [row for row, candidate in rows.items() if value_key(candidate.value) in case.right]
        wrong = [row for row in rows if row not in right]
        share = 1 if several else max(len(wrong), 1) ** -0.5 * (_OUT_OF_REACH if case.right and not right else 1)
        yield from ((row, 0, 1) for row in right)
        yield from ((right[0] if right and not several else 0, row, share) for row in wrong)


def _matrix(rows: Sequence[Features], names: Sequence[str]) -> Any:
    columns = {name: column for column, name in enumerate(names)}
    kept = [[(columns[name], strength) for name, strength in row.items() if name in columns] for row in rows]
    cells = np.array([cell for row in kept for cell in row], float).reshape(-1, 2)
    ends = np.cumsum([0, *map(len, kept)])
    return sparse.csr_array((cells[:, 1], cells[:, 0].astype(int), ends), shape=(len(rows), len(names)))


def _cross_validated(cases: Sequence[Case], variable: Variable) -> float:
    """In runs, because neighbours in a file often tell one story."""
    ends, hits = np.linspace(0, len(cases), _FOLDS + 1).astype(int), 0
    for start, end in pairwise(ends):
        weights = fit([*cases[:start], *cases[end:]], variable)
        hits += sum(answer(case, weights, variable.several) == case.right for case in cases[start:end])
    return hits / len(cases)


def _is_plain(place: str) -> bool:
    """Whether it is one name, rather than a town with its district or its state."""
    return not set(place) & set("(,")
