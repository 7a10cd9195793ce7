"""How sets of examples compare, each scored on two splits of the labelled documents."""

import statistics
from collections.abc import Sequence

from verbale.core.records import Record
from verbale.core.text import printable


class Trial(Record):
    """A set of `size` examples, or a file of replies, whose size is unknown. Scores are F1, from 0 to 100."""

    name: str
    size: int | None
    first: float
    second: float
    failed: int


class Comparison(Record):
    """`trials` are ranked by the first split alone, so that the second is a fair check of the best."""

    metric: str
    trials: list[Trial]

    @property
    def best(self) -> Trial:
        return self.trials[0]

    @property
    def correlation(self) -> float | None:
        """Spearman's, between the two splits. None where there are too few trials, or all tie."""
        firsts, seconds = _ranks([t.first for t in self.trials]), _ranks([t.second for t in self.trials])
        return (
            statistics.correlation(firsts, seconds)
            if min(len(set(firsts)), len(set(seconds)), len(firsts) - 1) > 1
            else None
        )

    def by_size(self) -> dict[int | None, list[float]]:
        """Each trial's mean over the two splits."""
        sizes = sorted({trial.size for trial in self.trials}, key=lambda size: size or 0)
        return {size: [(t.first + t.second) / 2 for t in self.trials if t.size == size] for size in sizes}

    def table(self) -> str:
        lines = [f"Examples  Sets  Mean {self.metric:<6}  Spread (SD)"]
        for size, scores in self.by_size().items():
            spread = f"{statistics.stdev(scores):.1f}" if len(scores) > 1 else "-"
            lines.append(
                f"{'-' if size is None else size:>8}  {len(scores):>4}  {statistics.mean(scores):>11.1f}  {spread:>11}"
            )
        lines += ["", "First split  Second split  Failed  Set"]
        lines += [f"{t.first:>11.1f}  {t.second:>12.1f}  {t.failed:>6}  {printable(t.name)}" for t in self.trials]
        correlation = "unknown" if self.correlation is None else f"{self.correlation:.2f}"
        return "\n".join([*lines, "", f"Rank correlation between the splits: {correlation}"])


def _ranks(scores: Sequence[float]) -> list[float]:
    """Ties share their mean rank."""
    return [sum(other < score for other in scores) + scores.count(score) / 2 for score in scores]
