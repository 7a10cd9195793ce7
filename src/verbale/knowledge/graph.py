"""The facts of several tables as one graph, in which every fact can be followed both ways."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.core.facts import Fact
from verbale.knowledge.questions.lexicon import is_mutual
from verbale.knowledge.table import FactTable, Nodes, hashes, is_first, ranges


class Step(NamedTuple):
    """From a fact's subject to its object or, if `inverse`, back."""

    relation: str
    inverse: bool = False

    @property
    def back(self) -> "Step":
        return Step(self.relation, not self.inverse)

    def __str__(self) -> str:
        return f"<-{self.relation}-" if self.inverse else f"-{self.relation}->"


class Stated(NamedTuple):
    """`origin` says where the fact stands in the graph's `table` of that number."""

    fact: Fact
    table: int
    origin: int


class Edges(NamedTuple):
    """Facts of one relation. Those that are `reversed` have their subject as the target."""

    sources: Nodes
    targets: Nodes
    reversed: NDArray[np.bool_]
    tables: NDArray[np.int32]
    origins: NDArray[np.uint32]

    def at(self, chosen: NDArray[np.intp] | NDArray[np.bool_]) -> "Edges":
        return Edges._make(column[chosen] for column in self)


class Graph:
    """`glosses` say in words what some relations mean. A relation is indexed when it is first followed."""

    def __init__(self, tables: Sequence[FactTable], glosses: Mapping[str, str] = {}) -> None:
        self._tables, self._relations, self.glosses = tables, [table.relations for table in tables], glosses
        self._places: dict[str, list[tuple[int, slice]]] = defaultdict(list)
        for number, table in enumerate(tables):
            for at, relation in enumerate(self._relations[number]):
                self._places[relation].append((number, slice(*table.bounds[at : at + 2].tolist())))
        self.sizes = {name: sum(part.stop - part.start for _, part in own) for name, own in self._places.items()}
        self.edges, self.steps_from = cache(self._edges), lru_cache(2**14)(self._steps_from)

    def __len__(self) -> int:
        """The number of different facts."""
        return sum(
            self.sizes[relation] if len(places) == 1 else len(self._joined(relation, [False]).sources)
            for relation, places in self._places.items()
        )

    def named(self, keys: Sequence[str]) -> dict[int, list[int]]:
        """For the position of each key that is a name, the nodes that have it."""
        wanted, found = hashes(keys), defaultdict[int, list[int]](list)
        for table in self._tables:
            starts, ends = table.keys.searchsorted(wanted), table.keys.searchsorted(wanted, "right")
            for at in np.flatnonzero(ends > starts).tolist():
                found[at] = [*dict.fromkeys(found[at] + table.keyed[starts[at] : ends[at]].tolist())]
        return found

    def names(self, nodes: Nodes | Sequence[int]) -> list[str]:
        nodes, names = np.asarray(nodes, np.int64), np.empty(len(nodes), object)
        for table in self._tables:
            if len(table.nodes):
                places = table.nodes.searchsorted(nodes).clip(max=len(table.nodes) - 1)
                known = table.nodes[places] == nodes
                names[known] = table.texts(places[known])
        return list(names)

    def follow(self, nodes: Nodes, step: Step) -> Edges:
        edges = self.edges(step)
        return edges.at(ranges(edges.sources.searchsorted(nodes), edges.sources.searchsorted(nodes, "right")))

    def has(self, nodes: Nodes, step: Step) -> NDArray[np.bool_]:
        """Which of the nodes the step leads on from."""
        sources = self.edges(step).sources
        return sources.searchsorted(nodes) < sources.searchsorted(nodes, "right")

    def facts(self, relation: str, edges: Edges) -> list[Stated]:
        subjects = self.names(np.where(edges.reversed, edges.targets, edges.sources))
        objects = self.names(np.where(edges.reversed, edges.sources, edges.targets))
        rows = zip(subjects, objects, edges.tables.tolist(), edges.origins.tolist(), strict=True)
        return [Stated(Fact(subject, relation, object), table, origin) for subject, object, table, origin in rows]

    def all_facts(self, batch: int = 50_000) -> Iterator[Stated]:
        for relation in self._places:
            edges = self._joined(relation, [False])
            for start in range(0, size := len(edges.sources), batch):
                yield from self.facts(relation, edges.at(np.arange(start, min(start + batch, size))))

    def _steps_from(self, node: int) -> frozenset[Step]:
        return frozenset(
            Step(relations[at - 1], inverse)
            for table, relations in zip(self._tables, self._relations, strict=True)
            for inverse, column in ((False, table.subjects), (True, table.objects))
            for at in set(table.bounds.searchsorted(np.flatnonzero(column == node), "right").tolist())
        )

    def _edges(self, step: Step) -> Edges:
        """In the order of their sources. A relation such as `married to` holds both ways."""
        return self._joined(step.relation, [False, True] if is_mutual(step.relation) else [step.inverse])

    def _joined(self, relation: str, ways: list[bool]) -> Edges:
        parts = []
        for number, part in self._places.get(relation, [(0, slice(0))]):
            table, size = self._tables[number], len(self._tables[number].origins[part])
            for way in ways:
                ends = (table.objects, table.subjects) if way else (table.subjects, table.objects)
                marks = np.full(size, way), np.full(size, number, np.int32)
                parts.append(Edges(ends[0][part], ends[1][part], *marks, table.origins[part]))
        if len(parts) == 1:
            return parts[0].at(np.argsort(parts[0].sources, kind="stable")) if ways[0] else parts[0]
        edges = Edges._make(map(np.concatenate, zip(*parts, strict=True)))
        edges = edges.at(np.lexsort((edges.targets, edges.sources)))
        return edges.at(is_first(edges.sources, edges.targets))
