"""Scoring a set of predictions."""

from collections.abc import Iterable

import msgspec
import numpy as np

from verbale.core.errors import InputError
from verbale.core.labels import Value, labels_of, value_text
from verbale.core.records import Document, Span
from verbale.core.schema import EntityType, Schema
from verbale.scoring.averages import summarise
from verbale.scoring.metrics import Tally, credit_empty, linkage, partial, strict
from verbale.scoring.mistakes import Key, Values, find_mistakes
from verbale.scoring.pairing import pair_documents, some, warning
from verbale.scoring.results import METRICS, LabelMetrics, Metrics, Mistake, Scores
from verbale.scoring.schemas import implied_schema, language_of, stray_labels
from verbale.scoring.strings import content_words, normalise

Fillers = list[list[Value]]


def score_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    schema: Schema | None = None,
    *,
    resamples: int = 1000,
    seed: int = 0,
) -> Scores:
    """Score predictions against the gold documents with the same ids. `resamples=0` skips the intervals."""
    if resamples < 0:
        raise InputError(f"The number of resamples must be 0 or more, not {resamples}.")
    pairs, warnings = pair_documents(gold, predicted)
    references, predictions = zip(*pairs, strict=True)
    schema = schema or implied_schema(references)
    strays = stray_labels(schema, predictions)
    widened = msgspec.structs.replace(schema, entities=schema.entities | dict.fromkeys(strays, EntityType()))
    labelled = [(labels_of(reference, schema), labels_of(prediction, widened)) for reference, prediction in pairs]
    scorer = _Scorer(schema, strays, language_of(schema, references), labelled)

    if strays:
        warnings.append(warning("Labels that only the predictions use, scored as false positives", list(strays)))
    if changed := [reference.id for reference, prediction in pairs if reference.text != prediction.text]:
        if scorer.by_offsets:
            raise InputError(
                f"The gold and predicted texts differ in {some(changed)}, so their offsets cannot be compared. "
                "Extract from the gold file itself."
            )
        warnings.append(warning("Documents whose gold and predicted texts differ", changed))

    tallies = np.zeros((len(METRICS), len(pairs), len(scorer.headings), len(Tally._fields)))
    errors: list[Mistake] = []
    for row, (reference, (wanted, given)) in enumerate(zip(references, labelled, strict=True)):
        values = scorer.values(wanted), scorer.values(given)
        errors += find_mistakes(reference.id, *values, scorer.language)
        for column, heading in enumerate(scorer.headings):
            found = scorer.tallies(heading, wanted, given, *values)
            tallies[:, row, column] = [found.get(name, Tally()) for name in METRICS]

    *labels, micro, macro = zip(*(summarise(metric, resamples, seed) for metric in tallies), strict=True)
    supports = tallies[list(METRICS).index("strict"), :, :, Tally._fields.index("gold")].sum(axis=0)
    per_label = {
        heading: LabelMetrics(*metrics, support=int(support))
        for heading, metrics, support in zip(scorer.headings, labels, supports, strict=True)
    }
    return Scores(len(pairs), Metrics(*micro), Metrics(*macro), per_label, errors, warnings)


class _Scorer:
    """Knows how each label is compared, and which metrics fit it."""

    def __init__(
        self,
        schema: Schema,
        strays: dict[str, bool],
        language: str | None,
        labelled: list[tuple[dict[str, Fillers], dict[str, Fillers]]],
    ) -> None:
        self.labels, self.strays, self.language = schema.labels(), strays, language
        self.headings = [*self.labels, *strays]
        entities = [*schema.entities, *(name for name, is_role in strays.items() if not is_role and schema.entities)]
        self.by_offsets = {
            heading
            for heading in entities
            if all(isinstance(value, Span) for pair in labelled for side in pair for value in _flat(side, heading))
        }

    def values(self, side: dict[str, Fillers]) -> Values:
        return {
            heading: {key: value_text(value) for value in _flat(side, heading) if (key := self._key(heading, value))}
            for heading in self.headings
        }

    def tallies(
        self, heading: str, wanted: dict[str, Fillers], given: dict[str, Fillers], gold: Values, predicted: Values
    ) -> dict[str, Tally]:
        exact = strict(gold[heading].keys(), predicted[heading].keys())
        if self.strays.get(heading):  # no credit where it is empty, or inventing a role would raise the score
            return {"em": exact, "pm": exact, "strict": exact}
        label = self.labels.get(heading)
        if not label or not label.event:
            return {"strict": exact}
        overlap = partial(list(map(str, gold[heading])), list(map(str, predicted[heading])))
        found = {"em": credit_empty(exact), "pm": credit_empty(overlap), "strict": exact}
        if label.fillers == label.spans == "many":
            found["ls"] = linkage(self._words(wanted[heading]), self._words(given[heading]))
        return found

    def _key(self, heading: str, value: Value) -> Key:
        if heading in self.by_offsets and isinstance(value, Span):
            return value.start, value.end
        return normalise(value_text(value), self.language)

    def _words(self, fillers: Fillers) -> list[frozenset[str]]:
        sets = (content_words(" ".join(map(value_text, filler)), self.language) for filler in fillers)
        return list(filter(None, sets))


def _flat(side: dict[str, Fillers], heading: str) -> list[Value]:
    return [value for filler in side.get(heading, []) for value in filler]
