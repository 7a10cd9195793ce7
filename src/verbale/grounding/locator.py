"""Where a string may stand in a text: as it is, in another spelling, in nearly the same words, or in other words."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from verbale.core.records import Match
from verbale.core.text import Finder, Range
from verbale.grounding.words import STEM, Word, alike, words_of

ABSENT = "not in the text"
CHANGED = "not in the text with these numbers and names"

_IN_NUMBER = re.compile(r"(?<=\d)[.,]\d|(?<=\d[.,])\d")
_CLAUSE_END = re.compile(r"[;!?]|\w\w\.\s|\n\s*\n")
_MAX_WORDS = 200  # a longer string must be quoted literally
_SLACK = 2  # the words by which a candidate may be longer than its string


class Located(NamedTuple):
    """The equally good `places` of a string, in order. Where there are none, `reason` says why."""

    places: list[Range]
    match: Match = "exact"
    reason: str = ""


Ranker = Callable[["Locator", str], Range | None]
"""Chooses the span that means the same as a string, if any does. `Locator.candidates` offers some to choose from."""


class Locator:
    """Locates strings in one text. No match adds, drops or changes a number, a name or a negation."""

    def __init__(self, text: str, language: str | None = None, rank: Ranker | None = None) -> None:
        self.text, self.language, self._rank = text, language, rank
        self._finder = Finder(text)

    def locate(self, string: str) -> Located:
        if (literal := self.literal(string)).places:
            return literal
        ours = words_of(string, self.language)
        if len(ours) > _MAX_WORDS:
            return literal
        clauses = len(_CLAUSE_END.findall(string))
        near = sorted(self._alignments(ours), reverse=True)
        near = [(score, at) for score, at in near if len(_CLAUSE_END.findall(self.text, *at)) <= clauses]
        if faithful := [(score, at) for score, at in near if self.is_faithful(string, at)]:
            return Located(sorted(at for score, at in faithful if score == faithful[0][0]), "aligned")
        if self._rank and (at := self._rank(self, string)) and self.is_faithful(string, at):
            return Located(self.literal(self.text[slice(*at)]).places or [at], "meaning")
        return Located([], reason=CHANGED if near else ABSENT)

    def literal(self, string: str) -> Located:
        """The whole-word occurrences in any letter case, spacing or quote style. "500" is not in "2.500"."""
        found = [at for at in self._finder.find(string) if not any(_IN_NUMBER.match(self.text, edge) for edge in at)]
        exact = [at for at in found if self.text[slice(*at)] == string]
        return Located(exact or found, "exact" if exact else "normalised", "" if found else ABSENT)

    def is_faithful(self, string: str, at: Range) -> bool:
        """Whether a span has the numbers, names and negations of a string, and no others."""
        ours, theirs = words_of(string, self.language), words_of(self.text, self.language, *at)
        return (
            Counter(word.fixed for word in ours if word.fixed) == Counter(word.fixed for word in theirs if word.fixed)
            and self._names(ours) <= {word.key for word in theirs}
            and self._names(theirs) <= {word.key for word in ours}
        )

    def candidates(self, string: str) -> list[Range]:
        """Faithful spans of about the string's length, within a clause, that share the start of a word with it."""
        ours, words = words_of(string, self.language), self.words
        longest, found = len(ours) + _SLACK, set[Range]()
        for anchor in {at for word in ours if not word.stop for at in self._by_stem.get(_stem(word), ())}:
            for first in range(max(0, anchor - longest + 1), anchor + 1):
                lasts = () if words[first].stop else range(anchor, min(first + longest, len(words)))
                found.update((words[first].start, words[last].end) for last in lasts if not words[last].stop)
        return sorted(at for at in found if not _CLAUSE_END.search(self.text, *at) and self.is_faithful(string, at))

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.text, self.language)

    @cached_property
    def _by_stem(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for at, word in enumerate(self.words):
            if not word.stop:
                index[_stem(word)].append(at)
        return index

    @cached_property
    def _common(self) -> set[str]:
        return {word.key for word in self.words if not word.capital}

    def _names(self, words: list[Word]) -> set[str]:
        """Capitalised words. The first may only open a sentence, so it is none if the text has it in lower case."""
        opens = bool(words) and (words[0].stop or words[0].key in self._common)
        return {word.key for word in words[opens:] if word.capital and not word.number}

    def _alignments(self, ours: list[Word]) -> Iterator[tuple[float, Range]]:
        """Spans that pair off, in any order, with two thirds of the string's content words; each with its F1."""
        content = [word for word in ours if not word.stop]
        partners: dict[int, list[int]] = defaultdict(list)
        for index, word in enumerate(content):
            for at in self._by_stem.get(_stem(word), ()):
                if alike(word, self.words[at]):
                    partners[at].append(index)
        anchors = sorted(partners)
        for position, first in enumerate(anchors):
            paired: set[int] = set()
            for last in anchors[position : bisect_left(anchors, first + len(ours) + _SLACK)]:
                if not (free := [index for index in partners[last] if index not in paired]):
                    continue
                paired.add(free[0])
                if 3 * len(paired) >= 2 * len(content):
                    size = sum(not word.stop for word in self.words[first : last + 1])
                    if 2 * len(paired) > size:
                        yield 2 * len(paired) / (size + len(content)), (self.words[first].start, self.words[last].end)


def _stem(word: Word) -> str:
    return word.number or word.key[:STEM]
