"""Text with its spans marked, as HTML. It is cut here, by code points, because browsers count UTF-16 units."""

import html
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple


class Highlight(NamedTuple):
    start: int
    end: int
    anchor: str
    label: str
    style: str


def escape(value: object) -> str:
    """HTML for exactly this text: a parser would turn a bare CR into LF, and drop NUL."""
    return html.escape(str(value)).replace("\r", "&#13;").replace("\0", "\ufffd")


def marked(text: str, highlights: Iterable[Highlight]) -> str:
    """Overlapping highlights nest. One that crosses the end of another goes on in a second element."""
    starting: dict[int, list[Highlight]] = defaultdict(list)
    cuts = {0, len(text)}
    for highlight in highlights:
        starting[highlight.start].append(highlight)
        cuts |= {highlight.start, highlight.end}
    parts: list[str] = []
    stack: list[Highlight] = []
    resumed: list[Highlight] = []
    for start, end in pairwise(sorted(cuts)):
        for highlight in sorted([*resumed, *starting[start]], key=lambda highlight: -highlight.end):
            anchor = f' id="{highlight.anchor}"' if highlight.start == start else ""
            parts.append(f'<mark class="{highlight.style}" data-span="{highlight.anchor}"{anchor}>')
            stack.append(highlight)
        parts.append(escape(text[start:end]))
        resumed = []
        while any(highlight.end == end for highlight in stack):
            highlight = stack.pop()
            if highlight.end == end:  # the name is drawn by CSS, so that copying the text leaves it out
                parts.append(f'<i data-label="{escape(highlight.label)}"></i>')
            else:
                resumed.append(highlight)
            parts.append("</mark>")
    return "".join(parts)
