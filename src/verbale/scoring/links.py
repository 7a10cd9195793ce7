"""Scoring links: to a knowledge base, to nothing (NIL), and to entities discovered in earlier documents."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from verbale.core.entries import LINK, NEW
from verbale.core.records import Document, Mention
from verbale.scoring.averages import summarise
from verbale.scoring.clusters import cluster_tallies
from verbale.scoring.metrics import Tally
from verbale.scoring.pairing import Pair
from verbale.scoring.results import Accuracy, LinkScores, Metric

_RANKS = 1, 5, 10
_KINDS = "known", "new", "returning"


class _Case(NamedTuple):
    """A gold mention, with the predicted one on the same span if there is any."""

    document: Document
    gold: Mention
    predicted: Mention | None
    kind: str
    link_or_nil: bool
    incremental: bool


def has_links(documents: Sequence[Document]) -> bool:
    return any(mention.entity for document in documents for mention in document.mentions or [])


def score_links(pairs: Sequence[Pair], known: Container[str] | None) -> LinkScores:
    """`known` has the knowledge base's ids; without it, only `new:` ids are outside. Types that gold never links are
    left out."""

    def is_known(id: str | None) -> bool:
        return id is not None and (not id.startswith(NEW) if known is None else id in known)

    types = {mention.type for gold, _ in pairs for mention in gold.mentions or [] if mention.entity}
    cases = list(_cases(pairs, types, is_known))
    given = [mention for _, predicted in pairs for mention in predicted.mentions or [] if mention.type in types]
    right = sum(case.link_or_nil for case in cases)
    nil = [case for case in cases if case.kind != "known"]
    found_nil, called_nil = sum(case.link_or_nil for case in nil), sum(not is_known(each.entity) for each in given)
    clustered = [case for case in nil if case.gold.entity]
    predicted_clusters: list[Hashable] = [(c.predicted and c.predicted.entity) or at for at, c in enumerate(clustered)]
    tallies = {"end_to_end": Tally(right, len(given), right, len(cases))}
    tallies["nil"] = Tally(found_nil, called_nil, found_nil, len(nil))
    tallies |= cluster_tallies([case.gold.entity for case in clustered], predicted_clusters)
    ranks = [_rank(case) for case in cases if case.kind == "known"]
    return LinkScores(
        _accuracy(cases),
        _split(sorted(cases, key=lambda case: _KINDS.index(case.kind)), lambda case: case.kind),
        _split(cases, lambda case: case.gold.type),
        dict(sorted(_split(cases, lambda case: case.document.meta.get("batch")).items(), key=lambda i: i[0].zfill(9))),
        {k: 100 * sum(rank <= k for rank in ranks) / len(ranks) for k in _RANKS if ranks},
        {name: metric for name, tally in tallies.items() if (metric := _metric(tally))},
    )


def _cases(pairs: Sequence[Pair], types: set[str], is_known: Callable[[str | None], bool]) -> Iterator[_Case]:
    seen: set[str | None] = set()
    founders: dict[str | None, set[str | None]] = {}  # for each predicted id, the gold ids of its first mentions
    for gold, predicted in pairs:
        on_span: dict[tuple[int, int], list[Mention]] = defaultdict(list)
        for each in predicted.mentions or []:
            on_span[each.start, each.end].append(each)
        founded: dict[str | None, set[str | None]] = {each.entity: set() for each in predicted.mentions or []}
        for mention in (each for each in gold.mentions or [] if each.type in types):
            options = on_span[mention.start, mention.end]
            twin = min(options, key=lambda each: each.type != mention.type, default=None)
            options[:] = [each for each in options if each is not twin]
            id = twin.entity if twin else None
            founded.setdefault(id, set()).add(mention.entity)
            if is_known(mention.entity):
                yield _Case(gold, mention, twin, "known", id == mention.entity, id == mention.entity)
                continue
            is_nil, returns = twin is not None and not is_known(id), mention.entity in seen
            fits = mention.entity in founders.get(id, ()) if returns else not (mention.entity and id in founders)
            yield _Case(gold, mention, twin, "returning" if returns else "new", is_nil, is_nil and fits)
        seen.update(mention.entity for mention in gold.mentions or [] if mention.entity)
        founders.update({id: own for id, own in founded.items() if id and id not in founders})


def _rank(case: _Case) -> float:
    """Where the gold entity stands among the candidates."""
    details = case.predicted and case.predicted.meta.get(LINK)
    candidates = details.get("candidates") if isinstance(details, dict) else None
    ranked = [*candidates] if isinstance(candidates, dict | list) else [case.predicted and case.predicted.entity]
    return ranked.index(case.gold.entity) + 1 if case.gold.entity in ranked else float("inf")


def _split(cases: Sequence[_Case], key: Callable[[_Case], object]) -> dict[str, Accuracy]:
    parts = defaultdict(list)
    for case in cases:
        if (name := key(case)) is not None:
            parts[str(name)].append(case)
    return {name: _accuracy(part) for name, part in parts.items()}


def _accuracy(cases: Sequence[_Case]) -> Accuracy:
    shares = 100 * np.mean([(case.link_or_nil, case.incremental) for case in cases], axis=0)
    return Accuracy(len(cases), *shares.tolist())


def _metric(tally: Tally) -> Metric | None:
    return summarise(np.array([[tally]], np.float64), 0, 0)[0]
