"""The last resort of grounding: the span whose meaning is nearest to a string's."""

from collections.abc import Callable

from verbale.core.text import Range
from verbale.grounding.locator import Locator, Ranker
from verbale.models.embedder import Embedder

_MIN_COSINE = 0.85
_MAX_CANDIDATES = 200


def by_meaning(embedder: Callable[[], Embedder]) -> Ranker:
    """The embedder is loaded when a string first needs it."""

    def rank(locator: Locator, string: str) -> Range | None:
        candidates = {locator.text[slice(*at)]: at for at in locator.candidates(string)}
        if not (texts := sorted(candidates, key=len)[:_MAX_CANDIDATES]):
            return None
        vectors = embedder()([string, *texts])
        cosines = vectors[1:] @ vectors[0]
        return candidates[texts[int(cosines.argmax())]] if cosines.max() >= _MIN_COSINE else None

    return rank
