"""Following a path of relations, and finding the facts that lead to each of its ends."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.knowledge.graph import Edges, Graph, Stated, Step
from verbale.knowledge.table import Nodes

MAX_HOPS = 3


class Path(NamedTuple):
    """With `others`, the start is not among the ends."""

    steps: tuple[Step, ...]
    others: bool = False

    def __str__(self) -> str:
        return " ".join(map(str, self.steps))


class Walk:
    """`among` has, for some numbers of steps, the only nodes that may be reached by then.

    A step that undoes the one before leads to other nodes only: nobody is their own colleague.
    """

    def __init__(self, graph: Graph, start: Nodes, path: Path, among: Mapping[int, Nodes] = {}) -> None:
        self._graph, self._path, self._start = graph, path, start
        self._layers: list[Edges] = []
        reached = [start]
        for hops, step in enumerate(path.steps, 1):
            edges = graph.follow(reached[-1], step)
            if hops > 1 and step == path.steps[hops - 2].back:
                edges = edges.at(~_is_in(edges.targets, reached[-2]))
            if path.others and hops == len(path.steps):
                edges = edges.at(~_is_in(edges.targets, start))
            if hops in among:
                edges = edges.at(_is_in(edges.targets, among[hops]))
            self._layers.append(edges)
            reached.append(np.unique(edges.targets))
        self.ends = reached[-1]

    def ranked(self) -> tuple[Nodes, NDArray[np.intp]]:
        """The ends, and how many facts lead to each. Those with most come first, and the start last."""
        last = self._layers[-1]
        ends, first, counts = np.unique(last.targets, return_index=True, return_counts=True)
        order = np.lexsort((last.origins[first], -counts, _is_in(ends, self._start)))
        return ends[order], counts[order]

    def chains(self, ends: Nodes, every: bool = False) -> list[list[Stated]]:
        """For each end, one chain of facts from the start. With `every`, one for each fact that leads to it."""
        links: list[list[Stated]] = []
        for step, edges in zip(self._path.steps[::-1], self._layers[::-1], strict=True):
            order = np.lexsort((edges.origins, edges.targets))
            if every and not links:
                edges = edges.at(order[_is_in(edges.targets[order], ends)])
            else:
                edges = edges.at(order[edges.targets[order].searchsorted(ends)])
            links.append(self._graph.facts(step.relation, edges))
            ends = edges.sources
        return [list(chain) for chain in zip(*links[::-1], strict=True)]

    def passing(self, hops: int, ends: Nodes) -> Nodes:
        """The nodes that are reached after so many steps, on the way to these ends."""
        for edges in self._layers[: hops - 1 : -1]:
            ends = np.unique(edges.sources[_is_in(edges.targets, ends)])
        return ends


def _is_in(nodes: Nodes, others: Nodes) -> NDArray[np.bool_]:
    return np.asarray(nodes == others[0]) if len(others) == 1 else np.isin(nodes, others)
