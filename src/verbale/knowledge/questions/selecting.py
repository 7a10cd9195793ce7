"""The things that a plain question is about: the ends of a path from one of its names, narrowed by the others."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from verbale.knowledge.graph import Stated, Step
from verbale.knowledge.questions.lessons import Lessons
from verbale.knowledge.questions.lexicon import AND, NAME, SMALL
from verbale.knowledge.questions.names import Name
from verbale.knowledge.questions.ranking import Ranker
from verbale.knowledge.questions.relations import Relations
from verbale.knowledge.questions.wording import Grammar, Wording
from verbale.knowledge.table import Nodes
from verbale.knowledge.walks import MAX_HOPS, Path, Walk

_OPENING = 3  # the words in which a question may only be polite


class Selection(NamedTuple):
    """Each of the `conditions` is a walk from another name, to where the `walk` is after so many steps."""

    query: str
    path: Path
    walk: Walk
    conditions: list[tuple[int, Walk]]

    def evidence(self, ends: Nodes, every: bool = False) -> list[Stated]:
        chains = self.walk.chains(ends, every)
        for hops, condition in self.conditions:
            chains += condition.chains(self.walk.passing(hops, ends))
        return list(dict.fromkeys(stated for chain in chains for stated in chain))


class Selector:
    def __init__(self, relations: Relations, lessons: Lessons) -> None:
        self.relations, self.lessons, self.ranker = relations, lessons, Ranker(relations, lessons)
        self._graph, self.path = relations.graph, lru_cache(2**14)(self._path)

    def select(self, wording: Wording, names: Sequence[Name]) -> Selection | None:
        """`names` are those of the wording, in its order. Each is tried as the start."""
        places = [at for at, word in enumerate(wording) if word == NAME]
        for start, name in zip(places, names, strict=True):
            others = {at: other for at, other in zip(places, names, strict=True) if at != start}
            heads = {at: self._head(wording, at, other) for at, other in others.items()}
            dropped = {*others, *(head for head, _ in heads.values())}
            path = self.path(tuple(word for at, word in enumerate(wording) if at not in dropped), name.steps)
            if path is None:
                continue
            conditions = []
            for at, other in others.items():
                is_twin = abs(at - start) == 2 and wording[(at + start) // 2] in AND
                conditions.append(self._condition(path, other, [path.steps[0]] if is_twin else heads[at][1]))
            if all(conditions):
                return self._selection(name, path, [*filter(None, conditions)])
        return None

    def everything(self, wording: Wording) -> Selection | None:
        """The ends of all the facts of one relation, for a question with no name."""
        steps = frozenset(Step(relation, inverse) for relation in self._graph.sizes for inverse in (False, True))
        if (path := self.path((*wording, NAME), steps, 1)) is None:
            return None
        return self._selection(Name(0, 0, "anything", np.unique(self._graph.edges(path.steps[0]).sources), steps), path)

    def _path(self, wording: Wording, first: frozenset[Step], hops: int = MAX_HOPS) -> Path | None:
        grammar = Grammar(wording)
        for path in self.lessons.paths(grammar):
            if path.steps[0] in first and len(path.steps) <= hops:
                return path
        steps = self.ranker.best(Grammar(wording, meaningful := self.relations.light_words), first, hops)
        if not steps and not meaningful.isdisjoint(wording[:_OPENING]):
            steps = self.ranker.best(Grammar(wording, meaningful - set(wording[:_OPENING])), first, hops)
        return self.lessons.as_taught(steps) if steps else None

    def _head(self, wording: Wording, at: int, name: Name) -> tuple[int | None, list[Step]]:
        """The place of the word by a further name that says how it is linked, if any does, and the steps it allows."""
        before = next((place for place in range(at - 1, -1, -1) if wording[place] not in SMALL), at)
        for place in before, at + 1:
            if wording[place : place + 1] not in ((), (NAME,)) and wording[place] not in SMALL:
                heads = self.ranker.heads(wording[place])
                if steps := [step for step in sorted(name.steps) if step.relation in heads]:
                    return place, steps
        return None, sorted(name.steps)

    def _condition(self, path: Path, name: Name, steps: list[Step]) -> tuple[int, Name, Step] | None:
        """Where on the path a further name bears, and by which step: of those that fit, the one that it has most."""
        fitting = [
            (hops, len(self._graph.follow(name.nodes, step).sources), step)
            for hops, reached in enumerate(path.steps, 1)
            for step in steps
            if step.back in self.relations.after(reached)
        ]
        if not fitting:
            return None
        hops, _, step = max(fitting)
        return hops, name, step

    def _selection(self, name: Name, path: Path, narrowing: Sequence[tuple[int, Name, Step]] = ()) -> Selection:
        among: dict[int, Nodes] = {}
        conditions, parts = [], [str(step) for step in path.steps]
        for hops, other, step in narrowing:
            conditions.append((hops, walk := Walk(self._graph, other.nodes, Path((step,)))))
            among[hops] = np.intersect1d(among.get(hops, walk.ends), walk.ends)
            parts[hops - 1] += f" [{step.back} {other.text}]"
        parts += [f"[not {name.text}]"] * path.others
        return Selection(" ".join([name.text, *parts]), path, Walk(self._graph, name.nodes, path, among), conditions)
