"""The sentences that are likeliest to answer a question, each in its passage."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verbale.asking.answers import Answer, Evidence
from verbale.asking.scope import Scope
from verbale.core.passages import sentences
from verbale.core.records import Document, Span
from verbale.core.text import Range
from verbale.core.words import is_stop_word, words_of
from verbale.knowledge.questions.lexicon import ASKING
from verbale.knowledge.questions.names import Question
from verbale.models.embedder import Embedder
from verbale.retrieval.keywords import Match
from verbale.retrieval.query import Query
from verbale.retrieval.searcher import MEANING, Candidate, Searcher
from verbale.store.facts.sources import Quotation

_DOCUMENTS, _COMPARED, _SHOWN = 5, 8, 3
_LONGEST, _CONTEXT = 600, 400  # characters in a sentence, and on each side of it
_QUANTITIES = ("quanti", "quante", "many", "much", "percentage", "percentuale", "year", "anno")
_IDLE = (*ASKING, "many", "much", "quanti", "quante", "why", "perche")


class Signs(NamedTuple):
    """For a sentence. The first two are shares of the question's words, each weighed by its rarity."""

    words: float
    words_around: float
    document: float
    number: float  # the question asks for one, and the sentence has one
    meaning: float = 0.0


# Weights, fitted on the articles of SQuAD-it that have even numbers.
_RANKING = Signs(1.0, 0.45, 1.5, 0.25, 0.65)
_ANSWERING, _ENOUGH = Signs(0.5, 0.0, 1.0, 0.0, 1.0), 1.6


class Passage(NamedTuple):
    collection: str
    document: Document
    sentence: Range
    context: Range
    signs: Signs

    @property
    def text(self) -> str:
        return self.document.text[slice(*self.context)]

    def evidence(self, quote: Span) -> Evidence:
        quotation = Quotation(self.collection, self.document, quote)
        return Evidence.of_quotation(quotation, passage=self.document.span(*self.context))


def find_passages(searcher: Searcher, embedder: Embedder | None, question: Question, scope: Scope) -> list[Passage]:
    """Best first. A question's quotes and signs are no search operators."""
    terms = [word for word in dict.fromkeys(question.words) if not is_stop_word(word) and word not in _IDLE]
    candidates, match = searcher.candidates(Query(terms, meaning=question.text), scope, _DOCUMENTS)
    wants_number = any(word in _QUANTITIES or ASKING.get(word) == "when" for word in question.words)
    found = [passage for candidate in candidates for passage in _passages(candidate, match, wants_number)]
    found = sorted(found, key=_merit, reverse=True)[:_COMPARED]
    cosines = [each.signs.words for each in found]  # with no encoder, the words stand in for the meaning
    if embedder and found:
        asked, *others = embedder([question.text, *(each.document.text[slice(*each.sentence)] for each in found)])
        cosines = (np.array(others) @ asked).tolist()
    unembedded = {id(candidate.document) for candidate in candidates if candidate.nearest is None}
    for at, (each, cosine) in enumerate(zip(found, cosines, strict=True)):
        score = each.signs.document + MEANING * cosine * (id(each.document) in unembedded)
        found[at] = each._replace(signs=each.signs._replace(document=score, meaning=cosine))
    return sorted(found, key=_merit, reverse=True)


def apart(passages: list[Passage]) -> list[Passage]:
    """Without the sentences that a better one's passage already shows."""
    kept: list[Passage] = []
    for passage in passages:
        start = passage.sentence[0]
        if not any(each.document is passage.document and each.context[0] <= start < each.context[1] for each in kept):
            kept.append(passage)
    return kept


def answer_by_quoting(question: Question, passages: list[Passage]) -> Answer | None:
    good = [passage for passage in passages if np.dot(passage.signs, _ANSWERING) >= _ENOUGH][:_SHOWN]
    evidence = [passage.evidence(passage.document.span(*passage.sentence)) for passage in good]
    return Answer(question.text, [evidence[0].text], evidence, "passages") if good else None


def _merit(passage: Passage) -> float:
    return float(np.dot(passage.signs, _RANKING))


def _passages(candidate: Candidate, match: Match, wants_number: bool) -> Iterator[Passage]:
    """For the sentences that have a word of the question, or that lie in the passage nearest in meaning."""
    collection, document, score, nearest = candidate
    text, total = document.text, sum(match.rarities.values()) or 1
    ranges = [piece for sentence in sentences(text) for piece in _pieces(text, *sentence)]
    terms = [{match.words[word] for word in words_of(text[slice(*at)]) if word in match.words} for at in ranges]
    starts, ends = np.array(ranges).reshape(-1, 2).T
    for at, (start, end) in enumerate(ranges):
        if terms[at] or (nearest and start < nearest[1] and nearest[0] < end):
            first, last = starts.searchsorted(start - _CONTEXT), ends.searchsorted(end + _CONTEXT, "right") - 1
            shares = (
                sum(map(match.rarities.__getitem__, own)) / total
                for own in (terms[at], set().union(*terms[first : last + 1]))
            )
            has_number = wants_number and bool(re.search(r"\d", text[start:end]))
            signs = Signs(next(shares), next(shares), score, float(has_number))
            yield Passage(collection, document, (start, end), (ranges[first][0], ranges[last][1]), signs)


def _pieces(text: str, start: int, end: int) -> Iterator[Range]:
    """A text with no full stops is cut at line breaks or spaces."""
    while end - start > _LONGEST:
        limits = start + _LONGEST // 4, start + _LONGEST
        cut = next((at for mark in "\n " if (at := text.rfind(mark, *limits)) > 0), limits[1])
        yield start, cut
        start = cut + text[cut].isspace()
    yield start, end
