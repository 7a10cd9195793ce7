"""Scoring reports that each ask about a given event: its roles there and in the source, and same-event judgements."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.scoring.averages import Tallies, scores_of, summarise
from verbale.scoring.ceaf import Entity, ceaf_rme
from verbale.scoring.metrics import Tally
from verbale.scoring.mistakes import Values, find_mistakes
from verbale.scoring.pairing import Pair, pair_documents
from verbale.scoring.results import Metric, Metrics, Mistake, Scores

Roles = dict[str, list[Entity]]


def asks_about_events(gold: Document) -> bool:
    return gold.source is not None or gold.same_event is not None or "role_definitions" in gold.meta


def score_arguments(gold: list[Document], predicted: list[Document], resamples: int, seed: int) -> Scores:
    """Of reports, sources and judgements, those are scored that both sides have."""
    scores = nothing = Scores(len(gold), Metrics(), Metrics(), {}, [], [])
    sources = list(map(_source, gold)), list(map(_source, predicted))
    if all(any(map(_has_roles, side)) for side in (gold, predicted)):
        scores = _score_roles(*pair_documents(gold, predicted), resamples, seed)
    if all(any(map(_has_roles, side)) for side in sources):
        in_source = _score_roles(*pair_documents(*sources), resamples, seed)
        scores = replace(scores, source=in_source, warnings=[*scores.warnings, *in_source.warnings])
    if all(any(map(_is_judged, side)) for side in (gold, predicted)):
        pairs, warnings = pair_documents(gold, predicted, _is_judged)
        scores = replace(
            scores, same_event=_score_judgements(pairs, resamples, seed), warnings=scores.warnings + warnings
        )
    if scores is nothing:
        raise InputError("The gold data and the predictions share no kind of label: roles, or `same_event`.")
    return replace(scores, warnings=list(dict.fromkeys(scores.warnings)))


def _source(report: Document) -> Document:
    """Under its report's id. A report that failed stands for its source."""
    return report if report.failed else replace(report.source or Document("", ""), id=report.id)


def _has_roles(document: Document) -> bool:
    """An event that lists no role only says what to ask about."""
    return document.annotation is not None or any(event.roles for event in document.events or [])


def _is_judged(document: Document) -> bool:
    return document.same_event is not None


def _score_judgements(pairs: Sequence[Pair], resamples: int, seed: int) -> Metric | None:
    verdicts = [(bool(gold.same_event), bool(predicted.same_event)) for gold, predicted in pairs]
    tallies = [[Tally(wanted and given, given, wanted and given, wanted)] for wanted, given in verdicts]
    return summarise(np.array(tallies, np.float64), resamples, seed)[0]


def _score_roles(pairs: Sequence[Pair], warnings: list[str], resamples: int, seed: int) -> Scores:
    """Roles of one name count as one label, whatever their event types."""
    rows: list[Tallies] = []
    errors: list[Mistake] = []
    for gold, predicted in pairs:
        rows.append([])
        for wanted, given in _events(gold, predicted):
            roles = [
                role for role in wanted | given if (wanted.get(role) or given.get(role)) and role not in gold.unchecked
            ]
            rows[-1] += [(role, ceaf_rme(wanted.get(role, []), given.get(role, []))) for role in roles]
            errors += find_mistakes(gold.id, _values(wanted, roles), _values(given, roles), gold.meta.get("lang"))
    headings = sorted({role for row in rows for role, _ in row})
    return replace(scores_of(rows, headings, "phi3", resamples, seed), errors=errors, warnings=warnings)


def _events(gold: Document, predicted: Document) -> Iterator[tuple[Roles, Roles]]:
    """The n-th event of a type is paired with the other side's. Typed strings are of the other side's first type."""
    first_type = next((event.type for event in gold.events or predicted.events or []), "")
    sides: dict[tuple[str, int], tuple[Roles, Roles]] = defaultdict(lambda: ({}, {}))
    for side, document in enumerate((gold, predicted)):
        seen: Counter[str] = Counter()
        for event in document.events or []:
            seen[event.type] += 1
            for role, fillers in event.roles.items():
                sides[event.type, seen[event.type]][side][role] = [[span.text for span in f] for f in fillers]
        for role, items in () if document.events else (document.annotation or {}).items():
            sides[first_type, 1][side][role] = [[item] if isinstance(item, str) else item for item in items]
    yield from sides.values()


def _values(found: Roles, roles: list[str]) -> Values:
    return {role: {string: string for filler in found.get(role, []) for string in filler} for role in roles}
