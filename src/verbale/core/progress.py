"""Notes and progress bars. Both follow the `verbale` logger: bars show on standard error when its level is INFO."""

import logging
import sys
from collections.abc import Callable, Iterable
from typing import Any, Self

from tqdm import tqdm

from verbale.core.text import printable

log = logging.getLogger("verbale")
_NOTES_SHOWN = 20


class Notes:
    """Logs the first few problems of a job, and at its end how many more there were."""

    def __init__(self, whereabouts: str = ", which are kept with their documents") -> None:
        self.count, self._whereabouts = 0, whereabouts

    def add(self, notes: Iterable[str]) -> None:
        for note in notes:
            self.count += 1
            if self.count <= _NOTES_SHOWN:
                log.warning("%s", printable(note))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.count > _NOTES_SHOWN:
            log.warning("... and %d more%s.", self.count - _NOTES_SHOWN, self._whereabouts)


watchers: list[Callable[[str, float, float | None], None]] = []
"""Where there are any, they are told each bar's title, count and total, and no bar is drawn."""


class _Watched(tqdm):  # type: ignore[type-arg]
    def display(self, *_: Any, **__: Any) -> None:
        for watch in watchers:
            watch(self.desc, self.n, self.total)


def progress_bar(**options: Any) -> "tqdm[Any]":
    """On a terminal the bar redraws itself and then goes; in a log file it adds a line every half minute."""
    if watchers:
        return _Watched(miniters=0, mininterval=0.5, leave=False, **options)
    pace = {"leave": False} if sys.stderr.isatty() else {"mininterval": 30, "maxinterval": 60, "delay": 30}
    return tqdm(disable=not log.isEnabledFor(logging.INFO), miniters=0, dynamic_ncols=True, **pace, **options)
