"""Scoring a set of predictions."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.labels import Value, labels_of, value_text
from verbale.core.records import Document, Span
from verbale.core.schema import EntityType, Schema
from verbale.core.text import fold
from verbale.scoring.arguments import asks_about_events, score_arguments
from verbale.scoring.averages import Tallies, scores_of
from verbale.scoring.ceaf import ceaf_rme
from verbale.scoring.incidents import score_incidents
from verbale.scoring.links import has_links, score_links
from verbale.scoring.metrics import Tally, credit_empty, linkage, partial, strict
from verbale.scoring.mistakes import Key, Values, find_mistakes
from verbale.scoring.pairing import pair_documents, some, warning
from verbale.scoring.results import Metrics, Mistake, Scores
from verbale.scoring.schemas import implied_schema, language_of, stray_labels
from verbale.scoring.slots import has_events_to_tell_apart, score_slots
from verbale.scoring.spans import Mentions, score_spans
from verbale.scoring.strings import content_words, normalise
from verbale.scoring.transcripts import are_transcripts, score_transcripts
from verbale.scoring.variables import score_values

Fillers = list[list[Value]]


def score_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    schema: Schema | None = None,
    *,
    known: Container[str] | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> Scores:
    """Score predictions against the gold documents with the same ids. `resamples=0` skips the intervals.

    `known` has the ids of the knowledge base that was linked to.
    """
    if resamples < 0:
        raise InputError(f"The number of resamples must be 0 or more, not {resamples}.")
    gold = list(gold)
    if any(map(asks_about_events, gold)):
        return score_arguments(gold, list(predicted), resamples, seed)
    if are_transcripts(gold, predicted := list(predicted)):
        return score_transcripts(gold, predicted)
    incidents, warnings = score_incidents(gold, predicted)
    if incidents and not all(any(any(d.spans()) or d.annotation for d in side) for side in (gold, predicted)):
        return Scores(len(gold), Metrics(), Metrics(), {}, [], warnings, incidents=incidents)
    pairs, warnings = pair_documents(gold, predicted)
    references, predictions = zip(*pairs, strict=True)
    schema = schema or implied_schema(references)
    strays = stray_labels(schema, predictions)
    widened = replace(schema, entities=schema.entities | dict.fromkeys(strays, EntityType()))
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

    rows: list[Tallies] = []
    errors: list[Mistake] = []
    mentions: list[tuple[Mentions, Mentions]] = []
    for reference, (wanted, given) in zip(references, labelled, strict=True):
        unchecked = {widened.heading(name) for name in reference.unchecked}
        checked = [heading for heading in scorer.headings if heading not in unchecked]
        values = scorer.values(wanted, checked), scorer.values(given, checked)
        errors += find_mistakes(reference.id, *values, scorer.language)
        rows.append([(heading, scorer.tallies(heading, wanted, given, *values)) for heading in checked])
        mentions.append((scorer.mentions(wanted, checked), scorer.mentions(given, checked)))
    scores = replace(scores_of(rows, scorer.headings, "strict", resamples, seed), incidents=incidents)
    if has_events_to_tell_apart(references):
        scores.slots = score_slots(pairs, widened, scorer.language, resamples, seed)
    scores.values = score_values(pairs, schema)
    if has_links(references) and has_links(predictions):
        scores.linking = score_links(pairs, known)
        if known is None:
            warnings.append("Links are scored as if the knowledge base had every gold entity. Name it with --kb.")
    return replace(scores, errors=errors, warnings=warnings, spans=score_spans(mentions, resamples, seed))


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

    def values(self, side: dict[str, Fillers], headings: list[str]) -> Values:
        return {
            heading: {key: value_text(value) for value in _flat(side, heading) if (key := self._key(heading, value))}
            for heading in headings
        }

    def mentions(self, side: dict[str, Fillers], headings: list[str]) -> Mentions:
        return {
            heading: [(span.start, span.end) for span in _flat(side, heading) if isinstance(span, Span)]
            for heading in headings
            if heading in self.by_offsets and heading in side
        }

    def tallies(
        self, heading: str, wanted: dict[str, Fillers], given: dict[str, Fillers], gold: Values, predicted: Values
    ) -> dict[str, Tally]:
        exact = strict(gold[heading].keys(), predicted[heading].keys())
        strings = [[list(map(value_text, filler)) for filler in side.get(heading, [])] for side in (wanted, given)]
        if self.strays.get(heading):  # no credit where it is empty, or inventing a role would raise the score
            return {"em": exact, "pm": exact, "strict": exact} | ceaf_rme(*strings)
        label = self.labels.get(heading)
        if not label or not label.event:
            distinct = ({fold(string) for filler in side for string in filler} for side in strings)
            return {"strict": exact, "strings": strict(*distinct)}
        overlap = partial(list(map(str, gold[heading])), list(map(str, predicted[heading])))
        found = {"em": credit_empty(exact), "pm": credit_empty(overlap), "strict": exact} | ceaf_rme(*strings)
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
