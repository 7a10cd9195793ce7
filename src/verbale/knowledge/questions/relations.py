"""What a graph's relations mean, as far as their names and a sample of their facts tell."""

import re
from functools import cache, cached_property, lru_cache

import numpy as np

from verbale.knowledge.graph import Graph, Step
from verbale.knowledge.questions.lexicon import LIGHT, SMALL, label_words
from verbale.knowledge.questions.likeness import SAME, Likeness, is_same
from verbale.knowledge.table import Nodes, key_of

_COMPARED = 300  # the commonest relations are matched by meaning, and the others by their very words
_SAMPLE, _SHOWN, _CATEGORIES = 300, 12, 50
_SOME, _USUAL, _MOST = 0.1, 0.3, 0.7  # shares of a sample
_KIND = 0.5  # so like the relations of some things, a word names their kind even if one of them has that name
_DATE = re.compile(r"(?:1\d|20)\d\d(?:-\d\d){0,2}(?:[T /].*)?")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


def number_in(name: str) -> float | None:
    return float(name.replace(",", ".")) if _NUMBER.fullmatch(name) else None


class Relations:
    def __init__(self, graph: Graph, likeness: Likeness) -> None:
        self.graph, self.likeness = graph, likeness
        self._commonest = sorted(graph.sizes, key=graph.sizes.__getitem__, reverse=True)
        self.words, self.sample, self.after = cache(self._words), cache(self._sample), cache(self._after)
        self.form, self.is_people = cache(self._form), cache(self._is_people)
        self.meant_by, self.describes = lru_cache(2**14)(self._meant_by), lru_cache(2**14)(self._describes)

    def is_reversible(self, step: Step) -> bool:
        """Whether it joins things of one kind, so that only a question's grammar can tell its direction."""
        usual = [{each for each, share in self.after(side).items() if share >= _USUAL} for side in (step, step.back)]
        return bool(usual[0] & usual[1])

    @cached_property
    def light_words(self) -> frozenset[str]:
        """Those that usually say nothing, but name a relation here: `do you know` against `who does Ada know`."""
        named = {word for relation in self._commonest[:_COMPARED] for word in self.words(relation)}
        return frozenset(word for word in LIGHT if any(is_same(word, own) for own in named))

    def with_form(self, form: str) -> list[Step]:
        """The steps that lead to a `date`, or to a `number`."""
        return [step for step in map(Step, self._commonest[:_COMPARED]) if self.form(step) == form]

    def is_value(self, word: str, likeness: float) -> bool:
        """Whether a word is more like the objects of some relation than that."""
        nearest = sorted(self.meant_by(word), key=self.meant_by(word).__getitem__)[-_SHOWN:]
        return any(self._like_values(word, Step(relation)) > likeness for relation in nearest)

    def _words(self, relation: str) -> list[str]:
        words = label_words(f"{relation} {self.graph.glosses.get(relation, '')}")
        content = [word for word in dict.fromkeys(words) if word not in SMALL]
        return content or [word for word in words if word in LIGHT]

    def _meant_by(self, word: str) -> dict[str, float]:
        """How alike a word is to each relation."""
        compare = [self.likeness] * _COMPARED + [is_same] * len(self._commonest)
        return {
            relation: max([0.0, *(float(alike(word, own)) for own in self.words(relation))])
            for relation, alike in zip(self._commonest, compare, strict=False)
        }

    def _after(self, step: Step) -> dict[Step, float]:
        """The steps that can follow a step, each with the share of its ends that have it. A few ends may have a step
        only by being namesakes of something else."""
        ends, shares = self.sample(step), {}
        steps = [Step(relation, inverse) for relation in self._commonest[:_COMPARED] for inverse in (False, True)]
        for each in dict.fromkeys([*steps, *(self.graph.steps_from(int(ends[0])) if len(ends) else ())]):
            share = float(self.graph.has(ends, each).mean()) if len(ends) else 0.0
            if share >= _SOME or self.graph.has(self.sample(each.back), step.back).mean() >= _USUAL:
                shares[each] = share
        return shares

    def _form(self, step: Step) -> str:
        """What most of its ends are: `date`, `number` or `name`."""
        names = self.graph.names(self.sample(step)[:_SAMPLE])
        for form, pattern in ("date", _DATE), ("number", _NUMBER):
            if sum(bool(pattern.fullmatch(name)) for name in names) > _MOST * len(names):
                return form
        return "name"

    def _is_people(self, step: Step) -> bool:
        """Whether its ends look like people's names: a few words with capitals."""
        names = [name.split() for name in self.graph.names(self.sample(step)[:_SAMPLE])]
        alike = [
            2 <= len(words) <= 3 and all(w[0].isupper() and w.lower() not in SMALL for w in words) for words in names
        ]
        return sum(alike) > _MOST * len(names)

    def _describes(self, word: str, step: Step) -> float:
        """How well a noun fits all of a step's ends: it is like their names, or like the relations that they have.

        It does not if it singles some out, by being a name among them or like one of their values.
        """
        theirs = [each for each, share in self.after(step).items() if not each.inverse and share >= _USUAL]
        by_relations = sorted(self.meant_by(word)[each.relation] for each in theirs)[-2:]
        score = sum(by_relations) / max(len(by_relations), 1)
        is_name = self.graph.has(np.array(self.graph.named([word]).get(0, []), np.int64), step.back).any()
        if is_name and score < _KIND:
            return 0.0
        score = max(score, self._like_ends(word, step))
        return 0.0 if any(self._like_values(word, each) > score for each in theirs) else score

    def _like_values(self, word: str, step: Step) -> float:
        """Where a step leads to a few categories, a word may be one of them in another form."""
        is_category = len(ends := self.sample(step)) <= _CATEGORIES < self.graph.sizes[step.relation]
        is_one = is_category and any(is_same(word, key_of(name)) for name in self.graph.names(ends))
        return SAME if is_one else self._like_ends(word, step)

    def _like_ends(self, word: str, step: Step) -> float:
        return self.likeness.cosine(word, *self.graph.names(self.sample(step)[:_SHOWN]))

    def _sample(self, step: Step) -> Nodes:
        """Of its ends. Nodes are hashes, so their order is as good as random."""
        sources = self.graph.edges(step.back).sources
        return np.unique(sources[:: max(1, len(sources) // _SAMPLE)])
