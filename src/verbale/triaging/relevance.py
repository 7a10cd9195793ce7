"""A classifier of relevance over words and meaning, with a threshold for a chosen recall."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, logsumexp

from verbale.core.errors import InputError
from verbale.core.logistic import Numbers, fit_logistic
from verbale.core.records import Document
from verbale.core.triage import Estimate
from verbale.core.words import stems_of, words_of

Vectors = Callable[[Sequence[Document]], Sequence[NDArray[np.int8]]] | None
"""Gives the vectors of each document's passages. Without it, only words count."""

CHARACTERS = 8_000  # of a document, that are read
_PASSAGES, _LEAD = 12, 60
_FEWEST, _KINDS, _FOLDS = 10, 8, 5
_PENALTY = 0.1
_OF_LEAD, _OF_MEANING, _OF_OPENING, _OF_LENGTH, _BIAS = 0.6, 0.4, 0.3, 0.25, 3.0  # each part's scale; the text's is 1


class Example(NamedTuple):
    """`kind` tells irrelevant documents apart, such as other crimes from sport. Each kind gets a border of its own."""

    document: Document
    relevant: bool
    kind: str = ""


class Classifier:
    def __init__(self, examples: Sequence[Example], recall: float, vectors_of: Vectors) -> None:
        relevant = np.array([example.relevant for example in examples], bool)
        check_enough(int(relevant.sum()), int((~relevant).sum()), recall)
        documents = [example.document for example in examples]
        stems = list(map(_stems, documents))
        self._text, self._lead = _Vocabulary(map(_with_pairs, stems)), _Vocabulary(each[:_LEAD] for each in stems)
        self._length = float(np.mean([math.log1p(len(each)) for each in stems]))
        meanings = _meanings(documents, vectors_of)
        self._centres = [each.mean(0) for each in meanings]
        rows, kinds = self._rows(stems, meanings), _kinds(examples)

        # The folds' models are averaged, and not fitted again, so that scores keep the scale of the threshold.
        folds = np.argsort(np.argsort(kinds, kind="stable")) % _FOLDS
        borders = [_fit(rows[folds != fold], kinds[folds != fold]) for fold in range(_FOLDS)]
        self._borders, scores = np.mean(borders, 0), np.zeros(len(examples))
        for fold, border in enumerate(borders):
            scores[folds == fold] = _score(rows[folds == fold], border)
        # A new relevant document is as likely to fall into any gap between the held-out ones.
        threshold = np.sort(scores[relevant])[int((1 - recall) * (relevant.sum() + 1) + 1e-9) - 1]
        precision = float(relevant[scores >= threshold].mean())
        self.estimate = Estimate(recall, round(precision, 3), float(threshold), len(examples))

    def __call__(self, documents: Sequence[Document], vectors_of: Vectors) -> list[float]:
        """The chance that each is relevant, if it comes from the same mix as the examples."""
        rows = self._rows(list(map(_stems, documents)), _meanings(documents, vectors_of))
        return list(map(float, _score(rows, self._borders)))

    def _rows(self, stems: list[list[str]], meanings: list[Numbers]) -> Any:
        parts = [self._text(list(map(_with_pairs, stems))), _OF_LEAD * self._lead([each[:_LEAD] for each in stems])]
        scales = _OF_MEANING, _OF_OPENING
        parts += [scale * _unit(own - mean) for scale, own, mean in zip(scales, meanings, self._centres, strict=False)]
        parts.append(np.array([[_OF_LENGTH * (math.log1p(len(each)) - self._length), _BIAS] for each in stems]))
        return sparse.hstack(list(map(sparse.csr_array, parts)), "csr")


def check_enough(relevant: int, irrelevant: int, recall: float) -> None:
    needed = max(_FEWEST, math.ceil(recall / (1 - recall) - 1e-9))
    if relevant < needed or irrelevant < _FEWEST:
        raise InputError(
            f"Learning relevance for a recall of {recall} takes {needed} relevant and {_FEWEST} irrelevant examples. "
            f"There are {relevant} and {irrelevant}."
        )


class _Vocabulary:
    """TF-IDF over the terms that two examples share."""

    def __init__(self, texts: Any) -> None:
        counts, total = Counter[str](), 0
        for terms in texts:
            counts.update(dict.fromkeys(terms, 1))
            total += 1
        shared = {term: count for term, count in counts.items() if count > 1}
        self._columns = {term: column for column, term in enumerate(shared)}
        self._rarity = 1 + np.log((1 + total) / (1 + np.array(list(shared.values()), float)))

    def __call__(self, texts: list[list[str]]) -> Any:
        known = [[column for column in map(self._columns.get, terms) if column is not None] for terms in texts]
        columns, ends = np.array([c for each in known for c in each], int), np.cumsum([0, *map(len, known)])
        rows = sparse.csr_array((np.ones(len(columns)), columns, ends), (len(texts), len(self._columns)))
        rows.sum_duplicates()
        rows.data = (1 + np.log(rows.data)) * self._rarity[rows.indices]
        return sparse.diags_array(1 / np.sqrt((rows**2).sum(1)).clip(1e-9)) @ rows


def _stems(document: Document) -> list[str]:
    return stems_of(words_of(document.text[:CHARACTERS]), str(document.meta.get("lang")))[0]


def _with_pairs(stems: list[str]) -> list[str]:
    return [*stems, *map(" ".join, pairwise(stems))]


def _meanings(documents: Sequence[Document], vectors_of: Vectors) -> list[Numbers]:
    """Of each document as a whole, and of its opening."""
    if vectors_of is None:
        return []
    passages = [_unit(own[:_PASSAGES].astype(float)) for own in vectors_of(documents)]
    return [np.array([own.mean(0) for own in passages]), np.array([own[0] for own in passages])]


def _unit(rows: Numbers) -> Numbers:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9))


def _kinds(examples: Sequence[Example]) -> NDArray[np.int_]:
    """0 for the relevant, and a number for each kind of the others. Rare kinds join the commonest."""
    counts = Counter(example.kind for example in examples if not example.relevant).most_common(_KINDS)
    numbers = {kind: number for number, (kind, count) in enumerate(counts, 1) if count >= _FEWEST}
    return np.array([0 if example.relevant else numbers.get(example.kind, 1) for example in examples])


def _fit(rows: Any, kinds: NDArray[np.int_]) -> Numbers:
    """For each irrelevant kind, the weights of its odds against the relevant."""
    sides = [(kinds == 0) | (kinds == kind) for kind in range(1, kinds.max() + 1)]
    return np.array([fit_logistic(rows[side], kinds[side] > 0, _PENALTY) for side in sides])


def _score(rows: Any, borders: Numbers) -> Numbers:
    return np.asarray(expit(-logsumexp(rows @ borders.T, axis=1)))
