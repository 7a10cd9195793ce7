"""Whether a filler takes in the article and the preposition before it, as the examples do."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from verbale.arguments.examples import Example
from verbale.core.text import Range
from verbale.grounding.vocabulary import OPENERS

_OPENER = rf"\b({'|'.join(sorted(set[str]().union(*OPENERS.values())))})(?: |['’] ?)"
_BEFORE, _FIRST = re.compile(_OPENER + r"\Z", re.IGNORECASE), re.compile(_OPENER + r"(?=\S)", re.IGNORECASE)
_REACH = 12  # characters
_ENOUGH = 3  # sightings


class Edges:
    """Counts, for each such word, how often it is inside a filler and how often just before one."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._seen: Counter[tuple[str, str, bool]] = Counter()
        for question, in_report, source, in_source in examples:
            for text, answers in ((question.report.text, in_report), (source or "", in_source)):
                for role, span in ((role, span) for role, spans in answers.items() for span in spans):
                    for word, start in _openers(text, _core(text, (span.start, span.end))):
                        self._seen.update((name, word, start >= span.start) for name in (role, ""))
                        if start < span.start:
                            break

    def fit(self, text: str, role: str, at: Range) -> Range:
        """A word of which the examples say too little stays where it is. So does one that may open a name."""
        start = _core(text, at)
        for word, earlier in _openers(text, start):
            counts = [(self._seen[name, word, True], self._seen[name, word, False]) for name in (role, "")]
            habit = next((inside > outside for inside, outside in counts if inside + outside >= _ENOUGH), None)
            if not (earlier >= at[0] if habit is None else habit or (earlier >= at[0] and text[earlier].isupper())):
                break
            start = earlier
        return start, at[1]


def _core(text: str, at: Range) -> int:
    start, end = at
    while opener := _FIRST.match(text, start, end):
        start = opener.end()
    return start


def _openers(text: str, start: int) -> Iterator[tuple[str, int]]:
    """Those just before `start`, the nearest first, each with its own start."""
    while opener := _BEFORE.search(text, max(0, start - _REACH), start):
        start = opener.start()
        yield opener[1].lower(), start
