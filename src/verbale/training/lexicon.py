"""Learning which words tell of which event types."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, takewhile

from verbale.core.passages import Layout
from verbale.extraction.clues import Clues
from verbale.extraction.cues import ANY, BIAS, parts_of, terms_of, tf_idf
from verbale.models.manifest import Lexicon
from verbale.training.examples import Example
from verbale.training.linear import fit_each

_MAX_CHARACTERS, _MAX_TERMS = 10_000_000, 10_000
_SIGHTINGS = 3  # the examples that must have a term
_PART_PENALTY, _SENTENCE_PENALTY = 0.05, 0.3
_NEGLIGIBLE = 0.1

_Row = tuple[Clues, set[str]]


def fit_lexicon(examples: Sequence[Example]) -> Lexicon:
    kinds, sizes = list(examples[0].heads.cues), accumulate(len(example.document.text) for example in examples)
    used = examples[: 1 + len(list(takewhile(lambda size: size < _MAX_CHARACTERS, sizes)))]
    read = [(each, layout := Layout(each.document.text), terms_of(layout)) for each in used if each.is_judged]
    counts = Counter(term for *_, terms in read for term in sorted({term for own in terms for term in own}))
    rarity = {t: round(math.log(len(read) / n), 2) for t, n in counts.most_common(_MAX_TERMS) if n >= _SIGHTINGS}
    parts: list[_Row] = []
    sentences: list[_Row] = []
    for example, layout, terms in read:
        told: list[set[str]] = [set() for _ in terms]
        for event in example.events:
            for number in (number for passage in event.passages for number in layout.touched(passage)):
                told[number] |= {event.type, ANY}
        anywhere = {name for event in example.events if not event.passages for name in (event.type, ANY)}
        for part in (slice(numbers.start, numbers.stop) for numbers in parts_of(layout)):
            parts.append((tf_idf(terms[part], rarity), anywhere.union(*told[part])))
        sentences += [] if anywhere else zip((tf_idf([own], rarity) for own in terms), told, strict=True)
    return Lexicon(rarity, _fit(parts, [*kinds, ANY], _PART_PENALTY), _fit(sentences, kinds, _SENTENCE_PENALTY))


def _fit(rows: list[_Row], kinds: list[str], penalty: float) -> dict[str, dict[str, float]]:
    truths = [[kind in told for _, told in rows] for kind in kinds]
    models = fit_each([terms for terms, _ in rows], truths, {BIAS: 0.0}, penalty)
    return {
        kind: {term: round(weight, 2) for term, weight in weights.items() if abs(weight) > _NEGLIGIBLE}
        for kind, weights in zip(kinds, models, strict=True)
    }
