"""The names of a graph that a question has, in any letter case."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verbale.core.words import WORD, plain
from verbale.knowledge.graph import Graph, Step
from verbale.knowledge.questions.lexicon import NAME, SMALL
from verbale.knowledge.questions.operations import is_extreme
from verbale.knowledge.questions.wording import Wording
from verbale.knowledge.table import Nodes

MAX_LENGTH = 2_000
_LONGEST, _TRIED = 24, 8  # words in a name, and names in a question


class Name(NamedTuple):
    """The words `start:end` name the `nodes`, which have the `steps`."""

    start: int
    end: int
    text: str
    nodes: Nodes
    steps: frozenset[Step]


class Question:
    def __init__(self, text: str) -> None:
        self.text = text.encode(errors="replace").decode()
        self._tokens = list(WORD.finditer(self.text))
        self.words: Wording = tuple(plain(token[0]) for token in self._tokens)
        capitals = [at for at, token in enumerate(self._tokens) if token[0][0].isupper()]
        is_mixed = any(token[0][0].islower() for token in self._tokens)
        self.capitals = {at for at in capitals if is_mixed and at and self._tokens[at][0] != "I"}

    def names(self, graph: Graph) -> list[Name]:
        """The likeliest first. Of nodes that differ only in letter case or punctuation, the one that is spelt as in the
        question comes first, and then all of them together."""
        words = self.words
        places = [(a, b) for a in range(len(words)) for b in range(a + 1, min(a + _LONGEST, len(words)) + 1)]
        places = [(a, b) for a, b in places if b > a + 1 or a in self.capitals or not is_extreme(words[a])]
        found = graph.named([" ".join(words[a:b]) for a, b in places])
        names = []
        for at in sorted(found, key=lambda at: self._merit(*places[at]), reverse=True)[:_TRIED]:
            spellings = dict(zip(found[at], graph.names(found[at]), strict=True))
            spelt = [node for node, name in spellings.items() if name in self.text]
            exact = [max(spelt, key=lambda node: len(spellings[node]))] if spelt and len(spellings) > 1 else []
            for nodes in filter(None, (exact, found[at])):
                steps = frozenset[Step]().union(*map(graph.steps_from, nodes))
                different = {spellings[node].casefold(): spellings[node] for node in (*nodes, *exact)}
                text = " / ".join(different.values())
                names.append(Name(*places[at], text, np.array(nodes), steps))
        return names

    def wording(self, names: Sequence[Name]) -> Wording | None:
        """With `NAME` for each. None if a word beside one has a capital, and so is part of a longer, unknown name."""
        inside = {at for name in names for at in range(name.start, name.end)}
        beside = {at for name in names for at in (name.start - 1, name.end)} - inside
        if beside & self.capitals:
            return None
        starts = {name.start for name in names}
        return tuple(NAME if at in starts else word for at, word in enumerate(self.words) if at not in inside - starts)

    def _merit(self, start: int, end: int) -> tuple[int, ...]:
        own = range(start, end)
        return len(self.capitals.intersection(own)), sum(self.words[at] not in SMALL for at in own), len(own), start
