"""Finding the paths that lead from the name in a question to its known answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from verbale.knowledge.graph import Graph, Step
from verbale.knowledge.questions.lessons import Lesson
from verbale.knowledge.questions.likeness import is_same
from verbale.knowledge.questions.names import Name, Question
from verbale.knowledge.questions.operations import operation_of
from verbale.knowledge.questions.relations import Relations
from verbale.knowledge.questions.wording import Grammar
from verbale.knowledge.table import Nodes, key_of
from verbale.knowledge.walks import MAX_HOPS, Path, Walk

_SEARCHED, _JUDGED = 3, 40  # pairs of one pattern that suggest paths, and that choose among them
_GOOD, _MAX_NODES, _KEPT = 0.5, 20_000, 3
_HOP, _NAMED = 0.02, 0.01  # settle ties: for the shorter path, then for the one whose relations the question names


class _Example(NamedTuple):
    name: Name
    answers: set[str]  # as keys
    nodes: Nodes


class Learner:
    """Pairs are gathered by pattern, so that together they rule out the paths that fit one of them by chance."""

    def __init__(self, relations: Relations) -> None:
        self._relations, self._graph = relations, relations.graph
        self._examples: dict[str, list[_Example]] = defaultdict(list)
        self._candidates: dict[str, dict[Path, None]] = defaultdict(dict)

    def add(self, question: str, answers: Sequence[str]) -> bool:
        """Whether some path explains the pair."""
        asked, keys = Question(question), {key_of(answer) for answer in answers}
        nodes = np.unique([node for some in self._graph.named([*keys]).values() for node in some])
        for name in asked.names(self._graph) if len(nodes) else ():
            if (wording := asked.wording([name])) is None:
                continue
            pattern, example = Grammar(operation_of(wording).wording).pattern, _Example(name, keys, nodes)
            examples, candidates = self._examples[pattern], self._candidates[pattern]
            if len(examples) < _SEARCHED or not any(self._match(example, path) >= _GOOD for path in candidates):
                found = [path for path in self._search(example) if self._match(example, path) >= _GOOD]
                if not found:
                    continue
                candidates.update(dict.fromkeys(found))
            examples.append(example)
            return True
        return False

    def lessons(self) -> list[Lesson]:
        return [Lesson(pattern, self._choose(pattern)) for pattern, some in self._examples.items() if some]

    def _choose(self, pattern: str) -> list[Path]:
        """The best path, and then others for the names that lack its first step."""
        examples, chosen = self._examples[pattern][:_JUDGED], list[Path]()
        paths = [Path(path.steps, others) for path in self._candidates[pattern] for others in (False, True)]
        while examples and len(chosen) < _KEPT:
            totals = Counter({path: self._merit(pattern, path, examples) for path in paths})
            chosen.append(best := totals.most_common(1)[0][0])
            examples = [example for example in examples if best.steps[0] not in example.name.steps]
        return list(dict.fromkeys(chosen))

    def _merit(self, pattern: str, path: Path, examples: list[_Example]) -> float:
        words = [own for step in path.steps for own in self._relations.words(step.relation)]
        named = sum(any(is_same(word, own) for word in pattern.split()) for own in words) / max(len(words), 1)
        fit = sum(self._match(example, path) for example in examples) / len(examples)
        return fit - _HOP * len(path.steps) + _NAMED * named

    def _match(self, example: _Example, path: Path) -> float:
        """The F1 of a path's ends against the answers."""
        if path.steps[0] not in example.name.steps:
            return 0.0
        ends = Walk(self._graph, example.name.nodes, path).ends
        right = min(len(np.intersect1d(ends, example.nodes, assume_unique=True)), len(example.answers))
        return 2 * right / (len(ends) + len(example.answers))

    def _search(self, example: _Example) -> Iterator[Path]:
        """Paths whose last step can lead to an answer."""
        last = {step.back for node in example.nodes[:_SEARCHED].tolist() for step in self._graph.steps_from(node)}
        for steps in _paths(self._graph, self._relations, example.name.nodes, sorted(example.name.steps), last, ()):
            yield Path(steps)


def _paths(
    graph: Graph, relations: Relations, nodes: Nodes, steps: Iterable[Step], last: set[Step], path: tuple[Step, ...]
) -> Iterator[tuple[Step, ...]]:
    for step in steps:
        is_final = len(path) == MAX_HOPS - 1
        if (is_final and step not in last) or not graph.has(nodes, step).any():
            continue
        if step in last:
            yield *path, step
        if not is_final and len(reached := np.unique(graph.follow(nodes, step).targets)) <= _MAX_NODES:
            yield from _paths(graph, relations, reached, relations.after(step), last, (*path, step))
