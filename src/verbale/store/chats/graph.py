"""Who wrote to whom, and who is mentioned where."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import TypedDict, Unpack

import sqlalchemy as sa

from verbale.core.chats import is_in_chat
from verbale.core.errors import InputError
from verbale.store import limits, tables
from verbale.store.changes import Part
from verbale.store.chats.edges import Count, Edges, Key
from verbale.store.chats.graph_records import Edge, Evidence, Network
from verbale.store.chats.ties import Kind
from verbale.store.documents import annotated_documents
from verbale.store.records import MAIN, Listing

MAX_STEPS, MAX_EDGES, _MAX_VISITED = 6, 5_000_000, 50_000
_EXCERPT = 500


class Scope(TypedDict, total=False):
    """Which edges count. `since` and `until` are times such as 2024-03 or 2024-03-02T21:35, both included."""

    knowledge_base: str
    kinds: Sequence[Kind]
    since: str | None
    until: str | None


class Graph(Part):
    """A node is given by its URI, its id, a phone number or a whole name. Edges are followed in both directions."""

    def whole(self, *, limit: int = 1_000, **scope: Unpack[Scope]) -> Network:
        """The `limit` heaviest edges."""
        _check(1, limit)
        with self._database.reading():
            counts = (edges := self._edges(scope)).all()
            return _network(edges, [], counts[:limit], [], len(counts) > limit)

    def neighbours(self, node: str, *, steps: int = 1, limit: int = 1_000, **scope: Unpack[Scope]) -> Network:
        """The edges within so many `steps` of a node: up to `limit`, the nearer and then the heavier first."""
        _check(steps, limit)
        with self._database.reading():
            start = (edges := self._edges(scope)).key(node)
            reached, frontier, found = {start}, {start}, dict[Count, None]()
            while frontier and steps and len(found) <= limit:
                found |= dict.fromkeys(counts := edges.touching(frontier))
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
                for count in edges.touching(frontier):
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
        """The messages and mentions behind the edges from `source` to `target`, in the order of time."""
        database = self._database
        with database.reading():
            start, end = map((edges := self._edges(scope)).key, (source, target))
            parts = [
                tie.select(
                    sa.func.coalesce(tie.time, "").label("time"),
                    tie.evidence.label("document"),
                    *(column.label(name) for column, name in zip(tie.span, ("start", "until"), strict=True)),
                    sa.literal(tie.kind).label("kind"),
                ).where(tie.source == start, tie.target == end)
                for tie in edges.ties
                if isinstance(start, str) and tie.ends_in_entity == isinstance(end, str)
            ]
            if not parts:
                return Listing([], 0, offset)
            both = sa.union_all(*parts).subquery()
            order = both.c.time, both.c.document, sa.func.coalesce(both.c.start, -1)
            page, total = self._page(sa.select(both).order_by(*order), offset, limit)
            rows = database.rows(page)
            keys = {row.document for row in rows}
            documents, table = annotated_documents(database, keys), tables.documents.c
            collections = database.pairs(sa.select(table.key, table.collection).where(table.key.in_(keys)))
        items = []
        for time, key, first, last, kind in rows:
            document, collection = documents[key], collections[key]
            span = document.span(first or 0, min(len(document.text), _EXCERPT) if last is None else last)
            chat, sender = (document.parent, document.meta.get("sender")) if is_in_chat(document.meta) else (None, None)
            uri = self._uris.document(collection, document.id)
            items.append(Evidence(kind, uri, collection, document.id, chat, time or None, sender, span))
        return Listing(items, total, offset)

    def _edges(self, scope: Scope) -> Edges:
        base, kinds = scope.get("knowledge_base", MAIN), scope.get("kinds", ())
        return Edges(self._database, self._uris, base, kinds, scope.get("since"), scope.get("until"))


def _check(steps: int, limit: int) -> None:
    if not (1 <= steps <= MAX_STEPS and 1 <= limit <= MAX_EDGES):
        raise InputError(
            f"The steps must be 1 to {MAX_STEPS} and the limit 1 to {MAX_EDGES:,}, not {steps} and {limit}."
        )


def _network(edges: Edges, asked: list[Key], counts: list[Count], paths: list[list[Key]], truncated: bool) -> Network:
    nodes = edges.nodes(dict.fromkeys(chain(asked, *(count[:2] for count in counts))))
    found = [Edge(nodes[source].uri, nodes[target].uri, *rest) for source, target, *rest in counts]  # type: ignore[arg-type]
    return Network([*nodes.values()], found, [[nodes[key].uri for key in path] for path in paths], truncated)
