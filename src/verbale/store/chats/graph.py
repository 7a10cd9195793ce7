"""Who wrote to whom, who is mentioned where, and who appears with whom."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Unpack

from verbale.core.errors import InputError
from verbale.store import limits
from verbale.store.changes import Part
from verbale.store.chats.edges import Count, Edges, Key
from verbale.store.chats.edges import Scope as Scope
from verbale.store.chats.evidence import as_evidence, behind
from verbale.store.chats.graph_records import Edge, Evidence, Network
from verbale.store.records import Listing

MAX_STEPS, MAX_EDGES, _MAX_VISITED = 6, 5_000_000, 50_000


class Graph(Part):
    """A node is given by its URI, its id, a phone number or a whole name. Edges are followed in both directions."""

    def whole(self, *, limit: int = 1_000, **scope: Unpack[Scope]) -> Network:
        """The `limit` heaviest edges."""
        _check(1, limit)
        with self._database.reading():
            counts = (edges := self._edges(scope)).heaviest(limit + 1)
            return _network(edges, [], counts[:limit], [], len(counts) > limit)

    def neighbours(self, node: str, *, steps: int = 1, limit: int = 1_000, **scope: Unpack[Scope]) -> Network:
        """The edges within so many `steps` of a node: up to `limit`, the nearer and then the heavier first."""
        _check(steps, limit)
        with self._database.reading():
            start = (edges := self._edges(scope)).key(node)
            reached, frontier, found = {start}, {start}, dict[Count, None]()
            while frontier and steps and len(found) <= limit:
                found |= dict.fromkeys(counts := edges.touching(frontier, len(found) + limit + 1))
                frontier, steps = {key for count in counts for key in count[:2]} - reached, steps - 1
                reached |= frontier
            return _network(edges, [start], [*found][:limit], [], len(found) > limit)

    def paths(self, source: str, target: str, *, steps: int = 4, limit: int = 10, **scope: Unpack[Scope]) -> Network:
        """Up to `limit` of the shortest paths between two nodes, if they are no longer than `steps`."""
        _check(steps, limit)
        with self._database.reading():
            start, end = map((edges := self._edges(scope)).key, (source, target))
            before: dict[Key, dict[Key, list[Count]]] = {start: {}}  # the edges that lead one step back
            frontier = {start}
            while frontier and steps and end not in before and len(before) < _MAX_VISITED:
                further: dict[Key, dict[Key, list[Count]]] = defaultdict(lambda: defaultdict(list))
                for count in edges.touching(frontier, MAX_EDGES):
                    for near, far in (count[:2], count[1::-1]):
                        if far not in before:
                            further[far][near].append(count)
                before |= further
                frontier, steps = set(further), steps - 1

            def leading_to(key: Key) -> Iterator[list[Key]]:
                return iter([[key]]) if key == start else ([*p, key] for near in before[key] for p in leading_to(near))

            paths = list(islice(leading_to(end), limit + 1)) if end in before else []
            used = (count for path in paths[:limit] for near, far in pairwise(path) for count in before[far][near])
            is_cut = len(paths) > limit or (not paths and len(before) >= _MAX_VISITED)
            return _network(edges, [start, end], [*dict.fromkeys(used)], paths[:limit], is_cut)

    def evidence(
        self, source: str, target: str, *, offset: int = 0, limit: int = limits.PAGE_SIZE, **scope: Unpack[Scope]
    ) -> Listing[Evidence]:
        """The messages, mentions and documents behind the edges from `source` to `target`, in the order of time."""
        with self._database.reading():
            start, end = map((edges := self._edges(scope)).key, (source, target))
            if (rows := behind(edges, start, end)) is None:
                return Listing([], 0, offset)
            page, total = self._page(rows, offset, limit)
            items = [as_evidence(self._database, self._uris, row, (start, end)) for row in self._database.rows(page)]
        return Listing(items, total, offset)

    def _edges(self, scope: Scope) -> Edges:
        return Edges(self._database, self._uris, scope)


def _check(steps: int, limit: int) -> None:
    if not (1 <= steps <= MAX_STEPS and 1 <= limit <= MAX_EDGES):
        raise InputError(
            f"The steps must be 1 to {MAX_STEPS} and the limit 1 to {MAX_EDGES:,}, not {steps} and {limit}."
        )


def _network(edges: Edges, asked: list[Key], counts: list[Count], paths: list[list[Key]], truncated: bool) -> Network:
    nodes = edges.nodes(dict.fromkeys(chain(asked, *(count[:2] for count in counts))))
    found = [Edge(nodes[source].uri, nodes[target].uri, *rest) for source, target, *rest in counts]  # type: ignore[arg-type]
    return Network([*nodes.values()], found, [[nodes[key].uri for key in path] for path in paths], truncated)
