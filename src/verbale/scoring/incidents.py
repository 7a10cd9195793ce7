"""How well documents were grouped: gold and predicted sets are paired one to one, for the best total F1."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import product

from verbale.core.incidents import gold_incidents
from verbale.core.records import Document
from verbale.scoring.clusters import best_pairing
from verbale.scoring.pairing import pair_documents
from verbale.scoring.results import IncidentScores, Metric

Memberships = Iterable[tuple[Sequence[Hashable], Sequence[Hashable]]]
"""For each document, its gold incidents and its predicted ones."""


def score_incidents(gold: Sequence[Document], predicted: Sequence[Document]) -> tuple[IncidentScores | None, list[str]]:
    """And warnings. There are no scores unless both sides have incidents."""
    if not (any(map(gold_incidents, gold)) and any(document.incidents for document in predicted)):
        return None, []
    pairs, warnings = pair_documents(gold, predicted, lambda document: bool(gold_incidents(document)))
    return _scores((gold_incidents(wanted), [*dict.fromkeys(given.incidents)]) for wanted, given in pairs), warnings


def set_f1(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> float:
    """Where each item is in one set on each side."""
    return _scores(([wanted], [given]) for wanted, given in zip(gold, predicted, strict=True)).sets.f1


def _scores(documents: Memberships) -> IncidentScores:
    wanted, given, shared = Counter[Hashable](), Counter[Hashable](), Counter[tuple[Hashable, Hashable]]()
    for gold, predicted in documents:
        wanted.update(gold)
        given.update(predicted)
        shared.update(product(gold, predicted))
    f1s = {pair: 2 * count / (wanted[pair[0]] + given[pair[1]]) for pair, count in shared.items()}
    total = 100 * best_pairing(f1s)
    sets = Metric(total / max(len(given), 1), total / len(wanted), 2 * total / (len(wanted) + len(given)))
    identical = best_pairing({pair: f1 for pair, f1 in f1s.items() if f1 == 1})
    return IncidentScores(sets, round(identical), len(wanted), len(given))
