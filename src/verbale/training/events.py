"""Learning to put events together: which values to keep, under which type, and which of them belong to one event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from verbale.core.passages import Layout
from verbale.core.schema import Schema
from verbale.extraction.clues import Clues, Item, pair_clues
from verbale.extraction.events import EventDecider
from verbale.extraction.scanner import Candidate
from verbale.models.manifest import Assembly
from verbale.training.examples import Example
from verbale.training.linear import fit_logistic

Unseen = Sequence[tuple[Example, list[Candidate]]]
_Row = tuple[Clues, bool]

# With few examples, the weights stay near these guesses.
_VALUE = {"odds": 0.55, "bias": 1.0, "here, behind": 0.7, "peak": 0.2, "words": 0.6, "words here, behind": 0.4}
_TOLD = {"bias": 1.5, "peak": 1.5, "peak, behind": 1.0, "words": 1.5}
_TOGETHER = {
    "bias": 1.0,
    "sentences=0": 2.0,
    "paragraphs=0": 1.0,
    "paragraphs=2": -0.5,
    "paragraphs=3": -1.0,
    "rival": -0.5,
    "one too many": -2.0,
    "role comes again": -0.5,
}
_VALUE_PENALTY, _TOLD_PENALTY, _TOGETHER_PENALTY = 8.0, 2.0, 2.0
_MAX_PAIRS = 50_000


def fit_assembly(unseen: Unseen, decider: EventDecider) -> Assembly:
    """The weights that read the network's scores, from examples that it has not learned from."""
    values: list[_Row] = []
    told: list[_Row] = []
    for example, candidates in unseen:
        cues = decider.cues(Layout(example.document.text), candidates)
        right = {
            (heading, at)
            for heading, fillers in example.fillers.items()
            for filler in fillers
            for target in filler
            for at in target.places + target.echoes
        }
        for option in decider.options(cues, decider.propose(example.document.text, candidates)):
            values.append((option.clues, (option.heading, option.occurrence[2:]) in right))
        for name in example.heads.cues if cues.layout.sentences and example.is_judged else ():
            told.append((cues.of_sentence(name, cues.peak(name)), any(event.type == name for event in example.events)))
    weights = {"value": _fit(values, _VALUE, _VALUE_PENALTY), "told": _fit(told, _TOLD, _TOLD_PENALTY)}
    return replace(decider.decisions.events, **weights)


def fit_together(examples: Sequence[Example], schema: Schema) -> dict[str, float]:
    pairs = (pair for example in examples for pair in _pairs(example, schema))
    return _fit(list(islice(pairs, _MAX_PAIRS)), _TOGETHER, _TOGETHER_PENALTY)


def _pairs(example: Example, schema: Schema) -> Iterator[_Row]:
    labels, layout = schema.labels(), Layout(example.document.text)
    owners: dict[str, dict[tuple[int, int, str], set[int]]] = defaultdict(lambda: defaultdict(set))
    for number, event in enumerate(example.events):
        for heading, fillers in event.places.items():
            for start, end in (at for filler in fillers for at in filler):
                owners[event.type][start, end, heading].add(number)
    for own in owners.values():
        keys = sorted(own)
        for left, right, clues in pair_clues(
            layout, [Item(start, end, labels[heading]) for start, end, heading in keys]
        ):
            yield clues, not own[keys[left]].isdisjoint(own[keys[right]])


def _fit(rows: list[_Row], prior: Clues, penalty: float) -> dict[str, float]:
    return fit_logistic([clues for clues, _ in rows], [truth for _, truth in rows], prior, penalty)
