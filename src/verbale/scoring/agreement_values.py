"""Agreement on values, after Gu et al.: are they equal, equal once normalised, alike in words, or alike in meaning?"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from verbale.core.text import fold
from verbale.scoring.agreement_results import ValueAgreement
from verbale.scoring.strings import normalise

Vectors = Mapping[str, NDArray[np.float32]]
Embed = Callable[[Sequence[str]], NDArray[np.float32]]
Counts = NDArray[np.float64]

SAME_MEANING = 0.8  # the least cosine
_WORD, _NUMBER = re.compile(r"\w+"), re.compile(r"\d+")


def count_values(one: set[str], other: set[str], is_text: bool, language: str | None, vectors: Vectors) -> Counts:
    """The matches by each of the four ways, and the two sides' sizes, for one label of one document.

    Values are paired one to one. Numbers, dates and categories are not `is_text`: those are equal or they are not.
    """
    ours, theirs, equal = sorted(one - other), sorted(other - one), len(one & other)
    matches = [0.0, 0.0, 0.0]
    if ours and theirs:
        codes: dict[str, int] = {}
        keys = ([fold(normalise(each, language) if is_text else each) for each in side] for side in (ours, theirs))
        rows, columns = ([codes.setdefault(key, len(codes)) for key in side] for side in keys)
        same = np.equal.outer(rows, columns)
        words = np.maximum(same, _token_f1(ours, theirs)) if is_text else same
        meanings = same | _mean_the_same(ours, theirs, vectors) if is_text and vectors else same
        matches = [float(each[linear_sum_assignment(each, maximize=True)].sum()) for each in (same, words, meanings)]
    return np.array([equal, *(equal + match for match in matches), len(one), len(other)], float)


def value_agreement(counts: Counts, embedded: bool) -> ValueAgreement | None:
    """Two empty sides earn nothing."""
    if not (size := counts[4:].sum()):
        return None
    exact, normalised, words, meanings = (200 * counts[:4] / size).tolist()
    return ValueAgreement(exact, normalised, words, meanings if embedded else None, (int(counts[4]), int(counts[5])))


def _token_f1(ours: list[str], theirs: list[str]) -> NDArray[np.float64]:
    """Each repetition of a word is a token of its own, so that a product of matrices counts the shared ones."""
    columns: dict[tuple[str, int], int] = {}
    cells = [
        (row, columns.setdefault((word, time), len(columns)))
        for row, string in enumerate(ours + theirs)
        for word, times in Counter(_WORD.findall(string.casefold())).items()
        for time in range(times)
    ]
    places = np.array(cells, int).reshape(-1, 2).T
    tokens = csr_array((np.ones(len(cells)), tuple(places)), shape=(len(ours + theirs), len(columns) + 1))
    sizes, shared = tokens.sum(axis=1), (tokens[: len(ours)] @ tokens[len(ours) :].T).toarray()
    return np.asarray(2 * shared / np.maximum(np.add.outer(sizes[: len(ours)], sizes[len(ours) :]), 1))


def _mean_the_same(ours: list[str], theirs: list[str], vectors: Vectors) -> NDArray[np.bool_]:
    """An encoder puts "25 anni" beside "26 anni", so where both have numbers, those must be equal."""
    one, other = (np.array([vectors[string] for string in side]) for side in (ours, theirs))
    near = one @ other.T >= SAME_MEANING
    for row, column in np.argwhere(near):
        numbers = _NUMBER.findall(ours[row]), _NUMBER.findall(theirs[column])
        near[row, column] = not all(numbers) or numbers[0] == numbers[1]
    return np.asarray(near)
