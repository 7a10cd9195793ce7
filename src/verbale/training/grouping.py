"""Learning which spans belong to one filler."""

from collections.abc import Iterator, Sequence
from itertools import islice

from verbale.core.schema import Label, Schema
from verbale.core.text import Range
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
    grouped = {heading: label for heading, label in schema.labels().items() if label.grouped}
    for example in examples:
        for name, fillers in _roles(example, grouped):
            owners = {at: index for index, filler in enumerate(fillers) for at in filler}
            places = sorted(owners)
            spans = [example.document.span(*at) for at in places]
            for left, right, features in pair_features(example.document.text, spans, aliases=bool(example.events)):
                yield for_role(name, features), owners[places[left]] == owners[places[right]]


def _roles(example: Example, grouped: dict[str, Label]) -> Iterator[tuple[str, list[list[Range]]]]:
    """The places of a role's fillers, event by event. Events that are told apart share what is learned of a role."""
    for event in example.events:
        yield from ((grouped[heading].name, own) for heading, own in event.places.items() if heading in grouped)
    for heading in () if example.events else grouped:
        yield heading, [tightest([target.places for target in filler]) for filler in example.fillers[heading]]
