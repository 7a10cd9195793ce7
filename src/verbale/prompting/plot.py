"""A comparison as an SVG picture: the scores by number of examples, and one split against the other."""

import math
import statistics
from collections.abc import Iterator
from html import escape

from verbale.core.text import printable
from verbale.prompting.comparison import Comparison

_SIDE, _MARGIN = 280, 60
_DOT, _BEST = "#3a6ea5", "#c2410c"


def plot(comparison: Comparison) -> str:
    scores = [score for trial in comparison.trials for score in (trial.first, trial.second)]
    step = max(1, math.ceil((max(scores) - min(scores)) / 5))
    ticks = range(math.floor(min(scores)), math.floor(max(scores)) + step + 1, step)

    def along(score: float) -> float:
        return round(_SIDE * (0.05 + 0.9 * (score - ticks[0]) / (ticks[-1] - ticks[0])), 1)

    groups, metric = comparison.by_size(), comparison.metric
    columns = {size: round(_SIDE * (index + 0.5) / len(groups), 1) for index, size in enumerate(groups)}
    sizes = {"" if size is None else str(size): x for size, x in columns.items()}
    scale = {str(tick): along(tick) for tick in ticks}
    means = " ".join(f"{columns[size]},{-along(statistics.mean(own))}" for size, own in groups.items())
    left = [*_axes("Examples", sizes, f"{metric}, mean of the splits", scale)]
    left.append(f'<polyline points="{means}" fill="none" stroke="{_DOT}"/>')
    right = [*_axes(f"{metric}, first split", scale, f"{metric}, second split", scale)]
    for trial in reversed(comparison.trials):
        look = _BEST if trial is comparison.best else _DOT, trial.name
        left.append(_dot(columns[trial.size], along((trial.first + trial.second) / 2), *look))
        right.append(_dot(along(trial.first), along(trial.second), *look))
    cell = _SIDE + 2 * _MARGIN
    panels = (
        f'<g transform="translate({index * cell + _MARGIN},{_SIDE + _MARGIN // 2})">{"".join(panel)}</g>'
        for index, panel in enumerate((left, right))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * cell}" height="{cell - _MARGIN // 2}" font-size="12" '
        f'font-family="sans-serif" text-anchor="middle"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(panels)}</svg>\n"
    )


def _dot(x: float, y: float, colour: str, title: str) -> str:
    return f'<circle cx="{x}" cy="{-y}" r="4" fill="{colour}"><title>{escape(printable(title))}</title></circle>'


def _axes(across: str, columns: dict[str, float], up: str, rows: dict[str, float]) -> Iterator[str]:
    """The origin is at the lower left."""
    yield f'<path d="M0 {-_SIDE}V0H{_SIDE}" fill="none" stroke="black"/><text x="{_SIDE / 2}" y="40">{across}</text>'
    yield f'<text transform="rotate(-90)" x="{_SIDE / 2}" y="-40">{up}</text>'
    yield from (f'<text x="{x}" y="18">{name}</text>' for name, x in columns.items())
    for name, y in rows.items():
        yield f'<text x="-16" y="{4 - y}">{name}</text><path d="M0 {-y}H{_SIDE}" stroke="#ddd"/>'
