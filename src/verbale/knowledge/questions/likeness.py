"""How alike two words are, from 0 to 1: by their stems, by the lexicon, or by a sentence encoder."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from verbale.core.words import stems_of
from verbale.knowledge.questions.lexicon import GROUPS
from verbale.models.embedder import Embedder, Vectors

SAME, _DERIVED, _GROUPED = 1.0, 0.85, 0.75
_RELATED, _ROOT = 0.3, 3  # `actor` derives from `act` if they are that alike, and the stem has that many letters
_REMEMBERED, _COMMON_DIRECTIONS = 50_000, 3
_ORDINARY = """
    thing time way world house water city family work money book game food school road color friend idea problem animal
    river machine government law history health price team church war paper tree made taken seen given found kept used
    called moved big small new old cosa tempo casa giorno vita mano strada acqua lavoro paese storia parte mondo fatto
    detto andato preso visto messo grande nuovo
"""


@lru_cache(2**16)
def stems(word: str) -> tuple[str, ...]:
    """In each language that we know."""
    return tuple(own[0] for own in stems_of([word], None))


def is_same(word: str, other: str) -> bool:
    return any(map(str.__eq__, stems(word), stems(other)))


class Likeness:
    """An encoder puts all lone words close together, so what ordinary words have in common is taken out.

    It is loaded when it is first needed. With none, only stems and the lexicon count.
    """

    def __init__(self, load_embedder: Callable[[], Embedder] | None) -> None:
        self._load_embedder = load_embedder
        self._known: dict[str, Vectors] = {}

    def __call__(self, word: str, other: str) -> float:
        if is_same(word, other):
            return SAME
        if word in GROUPS and other in GROUPS:
            return _GROUPED if GROUPS[word] == GROUPS[other] else 0.0
        if not (word.isalpha() and other.isalpha()):
            return 0.0
        cosine, (short, long) = self.cosine(word, other), sorted((word, other), key=len)
        is_derived = cosine >= _RELATED and any(len(stem) >= _ROOT and long.startswith(stem) for stem in stems(short))
        return max(cosine, _DERIVED * is_derived)

    def cosine(self, text: str, *others: str) -> float:
        """With the mean of the others."""
        if not (self._load_embedder and others):
            return 0.0
        mean = np.sum([self._vector(other) for other in others], axis=0)
        return float(self._vector(text) @ mean / np.linalg.norm(mean))

    def _vector(self, text: str) -> Vectors:
        if text not in self._known:
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            centre, common = self._ordinary
            vector = self._embed([text])[0] - centre
            vector -= common.T @ (common @ vector)
            self._known[text] = vector / np.linalg.norm(vector)
        return self._known[text]

    @cached_property
    def _ordinary(self) -> tuple[Vectors, Vectors]:
        vectors = self._embed(_ORDINARY.split())
        centre = vectors.mean(0)
        return centre, np.linalg.svd(vectors - centre, full_matrices=False).Vh[:_COMMON_DIRECTIONS]

    def _embed(self, texts: Sequence[str]) -> Vectors:
        assert self._load_embedder
        return self._load_embedder()(texts)
