"""BM25 and phrases over the postings. Arrays are indexed by a document's key."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from verbale.core.words import LANGUAGES, stems_of
from verbale.retrieval.query import Clause, Query
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.postings import NUMBER, lengths_of

Mask = NDArray[np.bool_]
Scores = NDArray[np.float32]
Owners = NDArray[np.intp]

_K1, _B = 0.9, 0.75
_EXACT = 0.3  # the bonus for the very word, so that Rossi finds Rossi before rosso


_Forms = dict[str, dict[int, tuple[bytes, bytes | None]]]
"""For each form of a word and each segment, the document and the place of every occurrence."""


class Match(NamedTuple):
    """`scores` are shares of the most that a document could score. `words` are the forms that matched, and
    `rarities` the weight of each term."""

    scores: Scores
    allowed: Mask
    words: dict[str, str]
    rarities: dict[str, float]


class _Corpus:
    """With `owners`, the documents of each count as one, under its key, and those of the owner 0 not at all."""

    def __init__(self, lengths: NDArray[Any], present: Mask, owners: Owners | None = None) -> None:
        self._owners = owners
        self.lengths = lengths if owners is None else np.bincount(owners, lengths * (owners > 0), len(owners))
        self.present = self.owning(present)
        self._count = int(self.present.sum())
        self._damping = _K1 * (1 - _B + _B * self.lengths * (self._count / max(float(self.lengths.sum()), 1)))

    def owning(self, documents: Mask) -> Mask:
        if self._owners is None:
            return documents
        return np.bincount(self._owners[documents & (self._owners > 0)], minlength=len(documents)) > 0

    def score(self, scores: Scores, occurrences: NDArray[np.uint32], weight: float) -> float:
        """Add one term's BM25 scores. Returns its inverse document frequency."""
        counts = np.bincount(occurrences if self._owners is None else self._owners[occurrences])
        counts[:1] = 0
        documents = np.flatnonzero(counts > 0)
        rarity = float(np.log1p((self._count - len(documents) + 0.5) / (len(documents) + 0.5)))
        frequency = counts[documents].astype(np.float32)
        scores[documents] += weight * rarity * frequency / (frequency + self._damping[documents])
        return rarity


class Keywords:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._languages: dict[int, str | None] = {}
        self.present: Mask = np.zeros(0, bool)

    def refresh(self, size: int) -> None:
        segments = tables.segments.c
        languages = self._database.pairs(sa.select(segments.key, segments.lang))
        if languages == self._languages and size == len(self.present):
            return
        lengths, self.present = np.zeros(size, np.float32), np.zeros(size, bool)
        for keys, words in map(lengths_of, self._database.column(sa.select(segments.lengths))):
            lengths[keys], self.present[keys] = words, True
        self._corpus, self._languages = _Corpus(lengths, self.present), languages

    def match(self, query: Query, owners: Owners | None = None) -> Match:
        corpus = self._corpus if owners is None else _Corpus(self._corpus.lengths, self.present, owners)
        clauses = query.required + query.excluded
        in_phrases = {word for clause in clauses if len(clause.words) > 1 for word in clause.words}
        found = self._postings(list({*query.terms, *(word for clause in clauses for word in clause.words)}), in_phrases)
        scores, rarities = np.zeros(len(self.present), np.float32), {}
        for term in query.terms:
            forms = found[term]
            has_others = bool(forms.keys() - {term})
            rarities[term] = corpus.score(scores, _column(forms, forms, 0), 1 if has_others else 1 + _EXACT)
            if has_others:
                corpus.score(scores, _column(forms, [term], 0), _EXACT)
        allowed = corpus.present.copy()
        for clause in query.required:
            allowed &= corpus.owning(self._having(clause, found))
        for clause in query.excluded:
            allowed &= ~corpus.owning(self._having(clause, found))
        words = {form: term for term in query.terms for form in found[term]}
        return Match(scores / np.float32(sum(rarities.values()) or 1), allowed, words, rarities)

    def _having(self, clause: Clause, found: dict[str, _Forms]) -> Mask:
        def starts(offset: int, word: str) -> NDArray[np.int64]:
            """Each document and place at which the clause would begin, as one number."""
            documents, places = (_column(found[word], [word] if clause.exact else found[word], at) for at in (0, 1))
            return (documents.astype(np.int64) << 32) + (places if len(clause.words) > 1 else 0) - offset

        def shared(few: NDArray[np.int64], many: NDArray[np.int64]) -> NDArray[np.int64]:
            many.sort(kind="stable")  # it consists of sorted runs
            return few[many[np.searchsorted(many, few).clip(max=len(many) - 1)] == few] if len(few) else few

        mask = np.zeros(len(self.present), bool)
        mask[reduce(shared, sorted(map(starts, range(len(clause.words)), clause.words), key=len)) >> 32] = True
        return mask

    def _postings(self, words: list[str], with_places: set[str]) -> dict[str, _Forms]:
        """For each word, the postings of all that share its stem in their documents' language."""
        asking: dict[tuple[str | None, str], set[str]] = defaultdict(set)
        for language in {*self._languages.values()} & {*LANGUAGES, None}:
            for stems in stems_of(words, language):
                for word, stem in zip(words, stems, strict=True):
                    asking[language, stem].add(word)
        found: dict[str, _Forms] = {word: defaultdict(dict) for word in words}
        if asking:
            values = {
                "stems": list({stem for _, stem in asking}),
                "placed": [*with_places],
                "segments": [*self._languages],
            }
            for segment, stem, form, documents, places in self._database.rows(_POSTINGS, values):
                for word in asking.get((self._languages[segment], stem), ()):
                    found[word][form][segment] = documents, places
        return found


def _column(forms: _Forms, wanted: Iterable[str], at: int) -> NDArray[np.uint32]:
    return np.frombuffer(
        b"".join([both[at] or b"" for form in wanted for both in forms.get(form, {}).values()]), NUMBER
    )


_columns = tables.postings.c
_POSTINGS = sa.select(
    _columns.segment,
    _columns.stem,
    _columns.word,
    _columns.documents,
    sa.case((_columns.word.in_(sa.bindparam("placed", expanding=True)), _columns.places)),
).where(
    _columns.segment.in_(sa.bindparam("segments", expanding=True)),  # with a subquery, PostgreSQL scans the table
    _columns.stem.in_(sa.bindparam("stems", expanding=True)),
)
