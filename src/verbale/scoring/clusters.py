"""How well two partitions of the same items agree: MUC, B³ and CEAF-e."""

from collections import Counter
from collections.abc import Hashable, Sequence

from verbale.scoring.metrics import Tally

Labels = Sequence[Hashable]
"""For each item, its cluster."""


def cluster_tallies(gold: Labels, predicted: Labels) -> dict[str, Tally]:
    shared = Counter(zip(gold, predicted, strict=True))
    wanted, given, items = Counter(gold), Counter(predicted), len(gold)
    links = items - len(shared)  # each overlap of n items has n - 1 links that both sides make
    precision = sum(count**2 / given[cluster] for (_, cluster), count in shared.items())
    recall = sum(count**2 / wanted[cluster] for (cluster, _), count in shared.items())
    paired = best_pairing({pair: 2 * count / (wanted[pair[0]] + given[pair[1]]) for pair, count in shared.items()})
    return {
        "muc": Tally(links, items - len(given), links, items - len(wanted)),
        "b3": Tally(precision, items, recall, items),
        "ceaf_e": Tally(paired, len(given), paired, len(wanted)),
    }


def best_pairing(similarities: dict[tuple[Hashable, Hashable], float]) -> float:
    """The highest total of a one-to-one pairing. The matrix is sparse, so each row gets a spare column of its own."""
    if not similarities:
        return 0.0
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = (
        {key: at for at, key in enumerate(dict.fromkeys(side))} for side in zip(*similarities, strict=True)
    )
    cells = [(2 - similarity, rows[row], columns[column]) for (row, column), similarity in similarities.items()]
    costs, *places = zip(*cells, *((2.0, row, len(columns) + row) for row in rows.values()), strict=True)
    matrix = csr_matrix((costs, places))
    return float(2 * len(rows) - matrix[min_weight_full_bipartite_matching(matrix)].sum())
