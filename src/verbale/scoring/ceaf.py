"""CEAF-RME (Chen et al., 2023), with the two similarities of FAMuS (Vashishtha et al., 2024)."""

from collections.abc import Callable, Iterable, Sequence

from rapidfuzz.distance import Indel

from verbale.scoring.metrics import Tally

Entity = Sequence[str]


def ceaf_rme(gold: Sequence[Entity], predicted: Sequence[Entity]) -> dict[str, Tally]:
    """Fillers are paired one to one, for the greatest total similarity, and their mentions are counted."""
    wanted, given = [list(dict.fromkeys(entity)) for entity in gold], _entities(predicted)
    tallies = {}
    for name, similarity in {"phi3": _equal, "a": _shared_words}.items():
        total = _best_total([[_likeness(ours, theirs, similarity) for theirs in given] for ours in wanted])
        tallies[name] = Tally(total, sum(map(len, given)), total, sum(map(len, wanted)))
    return tallies


def _entities(fillers: Iterable[Entity]) -> list[list[str]]:
    """A repeated filler counts once, and one whose strings lie within another's joins that one."""
    entities: list[list[str]] = []
    for filler in sorted(fillers, key=lambda filler: -max(map(len, filler), default=0)):
        own = list(dict.fromkeys(filler))
        hosts = (entity for entity in entities if all(any(string in other for other in entity) for string in own))
        if host := next(hosts, None):
            host += [string for string in own if string not in host]
        elif own:
            entities.append(own)
    return entities


def _likeness(gold: Entity, predicted: Entity, similarity: Callable[[str, str], float]) -> float:
    return _best_total([[similarity(ours, theirs) for theirs in predicted] for ours in gold])


def _equal(gold: str, predicted: str) -> float:
    return float(gold == predicted)


def _shared_words(gold: str, predicted: str) -> float:
    """Twice the longest common subsequence of words, over the words of both."""
    return Indel.normalized_similarity(gold.lower().split(), predicted.lower().split())


def _best_total(similarities: list[list[float]]) -> float:
    if len(similarities) < 2 or len(similarities[0]) < 2:
        return max((value for row in similarities for value in row), default=0.0)
    from scipy.optimize import linear_sum_assignment  # slow to load

    pairs = zip(*linear_sum_assignment(similarities, maximize=True), strict=True)
    return float(sum(similarities[row][column] for row, column in pairs))
