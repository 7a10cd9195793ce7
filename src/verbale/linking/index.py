"""Finding the names that resemble a name, in a time that hardly grows with their number."""

import heapq
import math
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from verbale.linking.names import Name

_COMMON = 60  # a word in more names than this finds them only together with another word
_EQUAL, _SIMILAR, _VARIANTS = 40, 10, 4  # the most that a search returns of each, and tries of a word
_EDGE = 3  # a misspelt word is found if it keeps this many of its first or last letters


class NameIndex:
    """Names, each of an owner. They can be added at any time."""

    def __init__(self) -> None:
        self._owners: list[str] = []
        self._sizes = array("B")
        self._equal: dict[str, int | list[int]] = {}
        self._acronyms: dict[str, list[int]] = defaultdict(list)
        self._postings: dict[str, array[int]] = {}
        self._starting: dict[str, list[str]] = defaultdict(list)
        self._ending: dict[str, list[str]] = defaultdict(list)

    def add(self, name: Name, owner: str) -> None:
        number = len(self._owners)
        self._owners.append(owner)
        self._sizes.append(len(name.words))
        earlier = self._equal.setdefault(name.key, number)  # a bare number saves a list for most names
        if isinstance(earlier, list):
            earlier.append(number)
        elif earlier != number:
            self._equal[name.key] = [earlier, number]
        if len(name.words) > 1 and len(bearers := self._acronyms[name.initials]) < _SIMILAR:
            bearers.append(number)
        for word in set(name.words):
            if word not in self._postings:
                self._postings[word] = array("I")
                self._starting[word[:_EDGE]].append(word)
                self._ending[word[-_EDGE:] + word[0]].append(word)
            self._postings[word].append(number)

    def rarity(self, word: str) -> float:
        """From 1, for a word that one name has at most, towards 0."""
        return 1 / (1 + math.log(len(self._postings.get(word, "")) or 1))

    def equal(self, key: str) -> list[str]:
        """The owners of that name; of very many, the first and the latest."""
        found = self._equal.get(key, [])
        numbers = [found] if isinstance(found, int) else found
        if len(numbers) > _EQUAL:
            numbers = numbers[: _EQUAL // 2] + numbers[-_EQUAL // 2 :]
        return [self._owners[number] for number in numbers]

    def search(self, name: Name) -> list[str]:
        """The owners of equal names, of similar ones, and of those that it abbreviates or that abbreviate it."""
        numbers = self._similar(name)
        if name.is_acronym or name.is_initials:
            numbers += self._acronyms.get(name.key, [])
        short = self.equal(name.initials) if len(name.words) > 1 else []
        return [*self.equal(name.key), *(self._owners[number] for number in numbers), *short]

    def _similar(self, name: Name) -> list[int]:
        scores: dict[int, float] = {}
        common, is_known = [], name.key in self._equal  # a known name is not taken for a misspelling
        for word in dict.fromkeys(name.words):
            for variant in [word] if is_known and word in self._postings else self._variants(word, word in name.cut):
                postings, weight = self._postings[variant], self.rarity(variant) * (1 if variant == word else 0.7)
                if len(postings) <= _COMMON:
                    for number in postings:
                        scores[number] = scores.get(number, 0) + weight
                elif variant == word:
                    common.append((postings, weight))
        if common:
            common.sort(key=lambda each: len(each[0]))
            scores = dict.fromkeys(_shared([postings for postings, _ in common]), 0.0) | scores
        for postings, weight in common:
            for number in scores:
                if postings[bisect_left(postings, number, hi=len(postings) - 1)] == number:
                    scores[number] += weight
        return heapq.nlargest(_SIMILAR, scores, key=lambda number: scores[number] / (2 + self._sizes[number]))

    def _variants(self, word: str, is_cut: bool) -> Iterator[str]:
        """The known words that it may be: itself, misspelt, inflected, or cut short by either side."""
        if word in self._postings:
            yield word
        if len(word) < _EDGE or not word.isalpha():
            return
        alike = self._starting.get(word[:_EDGE], [])
        found = [word[:size] for size in range(_EDGE, len(word)) if word[:size] in self._postings][-2:]
        if is_cut:
            found += [other for other in alike if other.startswith(word)][:_SIMILAR]
        for words in (alike, self._ending.get(word[-_EDGE:] + word[0], [])) if len(word) > _EDGE else ():
            near = process.extract(word, words, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=_VARIANTS)
            found += [other for other, _, _ in near]
        yield from (other for other in dict.fromkeys(found) if other != word)


def _shared(lists: "list[array[int]]") -> list[int]:
    """Some of the numbers in the first list, keeping to those that the others have too while there are any."""
    kept = np.frombuffer(lists[0], np.uint32)
    for postings in lists[1:]:
        other = np.frombuffer(postings, np.uint32)
        both = kept[other.take(other.searchsorted(kept), mode="clip") == kept]
        kept = both if len(both) else kept
    numbers: list[int] = kept[-_EQUAL:].tolist()
    return numbers
