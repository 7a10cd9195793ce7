"""Tokenizers drop line breaks, so a heading or an item of a list would run on into the next line."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from verbale.extraction.scanner import Candidate

_LINE = re.compile(r"(?m)^(?P<line>.*\S)[^\S\n]*\n(?P<blank>[^\S\n]*\n)?")
_ALWAYS_SHORT, _WIDEST, _SHORT_SHARE = 25, 80, 0.6


class Stopped:
    """A `text` with a full stop after each line that ends early, and so was not merely wrapped."""

    def __init__(self, original: str) -> None:
        lines = [line for line in _LINE.finditer(original) if line.end() < len(original)]
        widths = sorted(len(line["line"]) for line in lines)
        short = max(_ALWAYS_SHORT, _SHORT_SHARE * min(widths[len(widths) * 9 // 10], _WIDEST)) if lines else 0
        ends = [
            line.end("line")
            for line in lines
            if line["line"][-1].isalnum()
            and (line["blank"] or len(line["line"]) < short)
            and not original[line.end()].islower()
        ]
        self.text = ".".join(original[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
        self._stops = [end + number for number, end in enumerate(ends)]

    def restored(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """At their offsets in the original. Those that go on past a stop are left out."""
        for candidate in candidates:
            before, within, up_to_end = (
                bisect_left(self._stops, at) for at in (candidate.start, candidate.end - 1, candidate.end)
            )
            if before == within and (start := candidate.start - before) < (end := candidate.end - up_to_end):
                yield candidate._replace(start=start, end=end)
