"""Reading a text to its end, for the spans that may fill each role."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.arguments.sheets import Sheet, Sheets, Text
from verbale.arguments.span_scores import span_scores

Network = Callable[[NDArray[np.int32]], NDArray[np.float32]]

FLOOR = -12.0  # spans with a lower log-probability are dropped
_KEPT = 60  # for each role and sheet


class Guess(NamedTuple):
    """`share` is a span's probability among all on its sheet, and `alone` among those that it overlaps.

    `relevance` is its sentence's. It is `remote` if it is neither in a report's cue nor in a source's first passage.
    """

    start: int
    end: int
    share: float
    alone: float
    relevance: float
    remote: bool


Guesses = dict[str, list[Guess]]
"""By role."""


def guess(network: Network, sheets: Sheets, source: str | None = None) -> Guesses:
    """The guesses in a source or, with none, in the report."""
    roles, in_report = list(sheets.question.kind.roles), source is None
    text = sheets.report if source is None else sheets.text(source)
    found: Guesses = {role: [] for role in roles}
    for prompt, slots in sheets.prompts(roles):
        passages = text.passages(sheets.room(prompt), text.relevance, sheets.cue if in_report else range(0))
        for index, passage in enumerate([[], *passages] if in_report else passages):
            sheet = sheets.sheet(prompt, slots, text, passage)
            scores = span_scores(network(sheet.ids[None])[0], sheet, bool(passage))
            for role, odds in zip(slots, scores, strict=True):
                found[role] += _likeliest(odds.astype(np.float64), sheet, text, bool(passage), index > 0)
    return found


def _likeliest(odds: NDArray[np.float64], sheet: Sheet, text: Text, in_passage: bool, remote: bool) -> Iterator[Guess]:
    zone = sheet.passage if in_passage else sheet.cue
    total = np.logaddexp.reduce(odds, initial=0.0)
    best = np.argsort(-odds, kind="stable")[:_KEPT]
    best = best[odds[best] - total > FLOOR]
    starts, ends, shares = zone.starts[best], zone.ends[best], np.exp(odds[best] - total)
    rivals = ((starts < ends[:, None]) & (starts[:, None] < ends)) @ shares + np.exp(-total)
    for start, end, share, rival in zip(starts.tolist(), ends.tolist(), shares.tolist(), rivals.tolist(), strict=True):
        relevance = float(text.relevance[bisect_right(text.offsets, start) - 1]) if in_passage else 0.0
        yield Guess(start, end, share, share / rival, relevance, remote)
