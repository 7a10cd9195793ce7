"""How far annotators agree. None of them is the truth, so the figures do not depend on who comes first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.labels import event_type, labels_of, value_text
from verbale.core.records import Document, Span
from verbale.core.schema import MODALITY, EntityType, Schema
from verbale.core.text import Range, fold
from verbale.core.variables import as_string, is_known
from verbale.scoring.agreement_categories import Answer, alpha
from verbale.scoring.agreement_results import Agreement, Alpha, PairAgreement
from verbale.scoring.agreement_spans import Words, span_agreement
from verbale.scoring.agreement_values import Counts, Embed, Vectors, count_values, value_agreement
from verbale.scoring.pairing import by_id, some, warning
from verbale.scoring.schemas import implied_schema, language_of, stray_labels

EVENT_TYPE = "event type"
_WORDED = "text", "place"  # the types of variable that can be nearly equal


class _Reading(NamedTuple):
    """What one annotator made of one document, by label. `spans` lacks the labels that were given as strings."""

    text: str
    values: dict[str, set[str]]
    spans: dict[str, set[Range]]
    answers: dict[str, Answer]


def agreement_of(
    annotators: Mapping[str, Iterable[Document]], schema: Schema | None = None, embed: Embed | None = None
) -> Agreement:
    """Each pair's agreement on the documents that both labelled, and everybody's on categories."""
    if len(annotators) < 2:
        raise InputError("Agreement needs two annotators or more, each under a name of their own.")
    given = {name: by_id(documents, f"labels of {name}") for name, documents in annotators.items()}
    usable = {name: {id: d for id, d in own.items() if d.labelled and not d.failed} for name, own in given.items()}
    if silent := [name for name, own in usable.items() if not own]:
        raise InputError(f"There are no labels in {some(silent)}: it needs `annotation`, `events` or `mentions`.")
    everything = [document for own in usable.values() for document in own.values()]
    scorer = _Scorer(_widened(schema, everything) if schema else implied_schema(everything), everything, embed)
    readings = {name: {id: scorer.read(document) for id, document in own.items()} for name, own in usable.items()}
    units: dict[str, list[_Reading]] = defaultdict(list)
    for own in readings.values():
        for id, reading in own.items():
            units[id].append(reading)
    if all(len(unit) == 1 for unit in units.values()):
        examples = "; ".join(f"{name}: {some(list(own))}" for name, own in usable.items())
        raise InputError(f"No two annotators labelled a document with the same id. {examples}.")

    pairs = (scorer.pair((one, other), readings[one], readings[other]) for one, other in combinations(readings, 2))
    notes = {
        "Documents that only one annotator labelled, left out": [id for id, unit in units.items() if len(unit) == 1],
        "Failed documents, left out": [id for own in given.values() for id, each in own.items() if each.failed],
        "Documents whose texts differ, so that their spans are left out": [
            id for id, unit in units.items() if any(reading.text != unit[0].text for reading in unit)
        ],
    }
    warnings = [warning(note, ids) for note, ids in notes.items() if ids]
    return Agreement([pair for pair in pairs if pair.documents], _alphas(list(units.values())), warnings)


def _widened(schema: Schema, documents: list[Document]) -> Schema:
    """A label that the schema lacks is compared like any other."""
    return replace(schema, entities=schema.entities | dict.fromkeys(stray_labels(schema, documents), EntityType()))


def _alphas(units: list[list[_Reading]]) -> dict[str, Alpha]:
    """For the categories that somebody used. The type of event counts where it is a choice."""
    names = dict.fromkeys(name for unit in units for each in unit for name, answer in each.answers.items() if answer)
    found = {
        name: alpha([each.answers[name] for each in unit if name in each.answers] for unit in units) for name in names
    }
    return {name: each for name, each in found.items() if name != EVENT_TYPE or each.alpha is not None}


class _Scorer:
    def __init__(self, schema: Schema, documents: list[Document], embed: Embed | None) -> None:
        self._schema, self._language, self._embed = schema, language_of(schema, documents), embed
        self._labels = schema.labels()
        names = [*self._labels, *(name for event in schema.events.values() for name in event.values)]
        self._variables = {
            f"{type}.{name} (value)" if names.count(name) > 1 else name: (type, name, variable)
            for type, event in schema.events.items()
            for name, variable in event.values.items()
        }

    def read(self, document: Document) -> _Reading:
        """The events of one document count together."""
        reading, unchecked = _Reading(document.text, {}, {}, {}), set(map(self._schema.heading, document.unchecked))
        for heading, fillers in labels_of(document, self._schema).items():
            values = [value for filler in fillers for value in filler]
            if heading not in unchecked:
                reading.values[heading] = set(map(value_text, values))
                spans = [(value.start, value.end) for value in values if isinstance(value, Span)]
                if len(spans) == len(values) and (spans or not document.annotation):
                    reading.spans[heading] = set(spans)
        if document.events is None:
            return reading
        events = [(event_type(event.type, self._schema), event) for event in document.events]
        for heading, (type, name, variable) in self._variables.items():
            given = [event.values.get(name) for own, event in events if own == type]
            items = (item for value in given for item in (value if isinstance(value, list) else [value]))
            reading.values[heading] = {as_string(item) for item in items if is_known(item)}
            if variable.type == "category":
                reading.answers[heading] = frozenset(map(fold, reading.values[heading]))
        reading.answers[EVENT_TYPE] = frozenset(type or event.type for type, event in events)
        reading.answers[MODALITY] = frozenset(event.modality for _, event in events if event.modality)
        return reading

    def pair(self, names: tuple[str, str], one: dict[str, _Reading], other: dict[str, _Reading]) -> PairAgreement:
        shared = [(reading, other[id]) for id, reading in one.items() if id in other]
        vectors = self._vectors(shared)
        values: dict[str, list[Counts]] = defaultdict(list)
        spans: dict[str, list[Counts]] = defaultdict(list)
        for ours, theirs in shared:
            for label in filter(theirs.values.__contains__, ours.values):
                sides = ours.values[label], theirs.values[label]
                values[label].append(count_values(*sides, self._is_text(label), self._language, vectors))
            if ours.spans and ours.text == theirs.text:
                words = Words(ours.text)
                for label in filter(theirs.spans.__contains__, ours.spans):
                    spans[label].append(words.count_spans(ours.spans[label], theirs.spans[label]))
        value_sums, span_sums = ({label: _total(rows) for label, rows in each.items()} for each in (values, spans))
        span_sums = {label: counts for label, counts in span_sums.items() if counts[1:3].any()}
        embedded = self._embed is not None
        return PairAgreement(
            names,
            len(shared),
            value_agreement(_total(value_sums.values()), embedded) if value_sums else None,
            span_agreement(_total(span_sums.values())) if span_sums else None,
            {label: found for label, counts in value_sums.items() if (found := value_agreement(counts, embedded))},
            {label: own for label, counts in span_sums.items() if (own := span_agreement(counts))},
        )

    def _is_text(self, label: str) -> bool:
        return label in self._labels or self._variables[label][2].type in _WORDED

    def _vectors(self, shared: list[tuple[_Reading, _Reading]]) -> Vectors:
        """Only of the strings that have an unequal one to be compared with."""
        strings = set[str]()
        for ours, theirs in shared if self._embed else ():
            for label, own in ours.values.items():
                if self._is_text(label) and own - (others := theirs.values.get(label, own)) and others - own:
                    strings |= own ^ others
        return dict(zip(listed := sorted(strings), self._embed(listed), strict=True)) if self._embed and strings else {}


def _total(counts: Iterable[Counts]) -> Counts:
    first, *others = counts
    return sum(others, first)
