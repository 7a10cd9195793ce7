"""How often each variable is right, in documents and in incidents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from verbale.coding.comparing import value_key
from verbale.coding.reconciling import Report, reconcile
from verbale.coding.typed import read_value
from verbale.core.errors import InputError
from verbale.core.incidents import gold_incidents
from verbale.core.labels import event_type
from verbale.core.records import Document, Event, Record
from verbale.core.schema import EventType, Schema, Variable
from verbale.core.text import printable
from verbale.core.variables import is_known

_Key = frozenset[str]


class ValueAccuracy(Record):
    """From 0 to 100, over the `gold` values. `majority` is what always giving the commonest of them would score."""

    gold: int
    right: float
    unknown: float
    majority: float


class ValueScores(Record):
    """By variable. `incidents` reconciles the predictions within each gold incident, where the gold data has those."""

    events: dict[str, ValueAccuracy]
    incidents: dict[str, ValueAccuracy]

    def rows(self) -> list[list[str]]:
        rows: list[list[str]] = []
        for title, scores in ("Values, by event", self.events), ("Values, by gold incident", self.incidents):
            rows += [[], [title, "Right", "Unknown", "Majority", "", "Gold values"]] if scores else []
            for name, own in scores.items():
                shares = (f"{share:.1f}" for share in (own.right, own.unknown, own.majority))
                rows.append([f"  {printable(name)}", *shares, "", f"{own.gold:,}"])
        return rows


def score_values(pairs: Sequence[tuple[Document, Document]], schema: Schema) -> ValueScores | None:
    """A gold event that was not found has all its values unknown."""
    variables = {name: variable for kind in schema.events.values() for name, variable in kind.values.items()}
    matched = [(gold, *match) for gold, predicted in pairs for match in _matched(gold, predicted, schema)]
    if not (events := _accuracies(((wanted.values, given.values) for _, wanted, given in matched), variables)):
        return None
    incidents: dict[str, list[tuple[Report, Report]]] = defaultdict(list)
    for document, wanted, given in matched:
        alone = gold_incidents(document) if len(document.events or []) == 1 else []
        if named := wanted.incident or next(iter(alone), None):
            date = str(document.meta.get("date") or "") or None
            incidents[named].append((Report(document.id, wanted, date), Report(document.id, given, date)))

    def reconciled(reports: Sequence[Report]) -> dict[str, Any]:
        return {name: coded.value for name, coded in reconcile(reports, EventType(values=variables)).items()}

    sides = ((reconciled([a for a, _ in own]), reconciled([b for _, b in own])) for own in incidents.values())
    return ValueScores(events, _accuracies(sides, variables))


def _matched(gold: Document, predicted: Document, schema: Schema) -> Iterator[tuple[Event, Event]]:
    """Each gold event that has values, with the unused prediction of its type that shares the most text with it."""
    free = list(predicted.events or [])
    for wanted in (event for event in gold.events or [] if event.values):
        texts = {span.text.casefold() for span in wanted.spans()}
        fitting = [event for event in free if event_type(event.type, schema) == event_type(wanted.type, schema)]
        given = max(fitting, key=lambda event: sum(s.text.casefold() in texts for s in event.spans()), default=None)
        free = [event for event in free if event is not given]
        yield wanted, given or Event(wanted.type)


def _accuracies(
    pairs: Iterable[tuple[dict[str, Any], dict[str, Any]]], variables: dict[str, Variable]
) -> dict[str, ValueAccuracy]:
    keys: dict[str, list[tuple[_Key, _Key]]] = defaultdict(list)
    for wanted, given in pairs:
        for name, variable in variables.items():
            if is_known(wanted.get(name)):
                keys[name].append((_key(wanted[name], variable), _key(given.get(name), variable)))
    scores = {}
    for name in (name for name in variables if name in keys):
        own = keys[name]
        right, unknown = sum(wanted == given for wanted, given in own), sum(not given for _, given in own)
        majority = max(Counter(wanted for wanted, _ in own).values())
        scores[name] = ValueAccuracy(len(own), *(round(100 * n / len(own), 2) for n in (right, unknown, majority)))
    return scores


def _key(value: Any, variable: Variable) -> _Key:
    """Letter case, accents and punctuation do not count, nor do the bounds of an integer."""
    if not is_known(value):
        return frozenset()
    with suppress(InputError):
        value, _ = read_value(value, variable)
    return frozenset(map(value_key, value if isinstance(value, list) else [value]))
