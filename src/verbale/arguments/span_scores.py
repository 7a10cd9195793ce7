"""From the network's outputs to a score for each role and span. The same code serves NumPy and PyTorch."""

from collections.abc import Callable
from typing import Any

import numpy as np

from verbale.arguments.sheets import Sheet

# What the network says of each token. As a role's name: whether the role is empty, and what its filler's two ends
# look like. As text: what it looks like as either end, and what the other end of a phrase would look like.
_KEY, _PAIR = 128, 32
EMPTY, PLAIN = slice(0, 2), slice(2, 4)
WANTED, OFFERED = slice(4, 4 + 2 * _KEY), slice(4 + 2 * _KEY, 4 + 4 * _KEY)
_OPENING, _CLOSING = slice(-2 * _PAIR, -_PAIR), slice(-_PAIR, None)
OUTPUTS = OFFERED.stop + 2 * _PAIR

_EMPTY_PRIOR, _LENGTH_PRIOR = 4.0, 1.2


def span_scores(outputs: Any, sheet: Sheet, in_passage: bool, array: Callable[[Any], Any] = np.asarray) -> Any:
    """[role, span]: the log-odds that a span of the passage or the cue fills a role, against its staying empty.

    `array` makes an array of the same kind as `outputs`.
    """
    zone = sheet.passage if in_passage else sheet.cue
    pooling = np.zeros((len(sheet.slots), len(outputs)), np.float32)
    for row, (start, end) in zip(pooling, sheet.slots.values(), strict=True):
        row[start:end] = 1 / (end - start)
    roles = array(pooling) @ outputs
    wanted, offered, plain = roles[:, WANTED] / _KEY**0.5, outputs[:, OFFERED].T, outputs[:, PLAIN].T
    begin, end = plain[0] + wanted[:, :_KEY] @ offered[:_KEY], plain[1] + wanted[:, _KEY:] @ offered[_KEY:]
    phrase = (outputs[:, _OPENING] @ outputs[:, _CLOSING].T)[zone.firsts, zone.lasts] / _PAIR**0.5
    prior = array(-_EMPTY_PRIOR - _LENGTH_PRIOR * np.log1p(zone.lasts - zone.firsts, dtype=np.float32))
    return begin[:, zone.firsts] + end[:, zone.lasts] + phrase + prior - roles[:, EMPTY][:, int(in_passage), None]
