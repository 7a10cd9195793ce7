"""How much a document's labels need a person's eye. The queue is ordered by it."""

from collections.abc import Iterator

from verbale.store.layers import annotations_of
from verbale.store.reviewing.differences import carries_link
from verbale.store.subjects import State

_WORST = 5  # the values that count, so that mere length does not bring a document forward
_TIE_BREAK = 1e-6  # the weight of the others: a committee's few shares of votes give many documents one sum


def uncertainty(state: State) -> float:
    """The corrections to expect among a set's most doubtful values.

    A score is a model's confidence, or a committee's share of votes. So a value that stands is wrong with the chance
    that its score leaves, and one that was outvoted is missing with the chance that its score gives.
    """
    outvoted = (reject["span"] for reject in state.get("remarks", {}).get("rejects", ()) if "span" in reject)
    risks = [1 - span["score"] for span in _spans(state) if "score" in span]
    risks += [span["score"] for span in outvoted if "score" in span]
    risks = sorted((min(max(risk, 0.0), 1.0) for risk in risks), reverse=True)
    return sum(risks[:_WORST], 0.0) + _TIE_BREAK * sum(risks[_WORST:])


def _spans(state: State) -> Iterator[State]:
    for kind, item in annotations_of(state):
        if kind == "event":
            fillers = [filler for role in item.get("roles", {}).values() for filler in role]
            for spans in (*fillers, *item.get("evidence", {}).values()):
                yield from spans
        elif kind == "mention" and not carries_link(item):
            yield item
