"""Learning which spans belong to one filler."""

from collections.abc import Iterator, Sequence
from itertools import islice

from verbale.core.schema import Schema
from verbale.extraction.grouping import for_role, pair_features
from verbale.grounding.occurrences import tightest
from verbale.training.examples import Example
from verbale.training.linear import fit_logistic

_MAX_PAIRS = 50_000
_PENALTY = 1.0


def fit_grouping(examples: Sequence[Example], schema: Schema) -> dict[str, float]:
    pairs = list(islice(_pairs(examples, schema), _MAX_PAIRS))
    return fit_logistic(
        [dict.fromkeys(row, 1.0) for row, _ in pairs], [same for _, same in pairs], {"bias": 0.0}, _PENALTY
    )


def _pairs(examples: Sequence[Example], schema: Schema) -> Iterator[tuple[list[str], bool]]:
    grouped = [heading for heading, label in schema.labels().items() if label.grouped]
    for example in examples:
        for heading in grouped:
            fillers = [tightest([target.places for target in filler]) for filler in example.fillers[heading]]
            owners = {at: index for index, filler in enumerate(fillers) for at in filler}
            places = sorted(owners)
            spans = [example.document.span(*at) for at in places]
            for left, right, features in pair_features(example.document.text, spans):
                yield for_role(heading, features), owners[places[left]] == owners[places[right]]
