"""Examples cut into the windows that a network learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.core.progress import log
from verbale.core.text import Range
from verbale.models.manifest import Geometry
from verbale.models.tokens import Tokenizer, Tokens, Window
from verbale.training.examples import Example, Target

_MIN_WIDTH, _GEOMETRY_EXAMPLES = 16, 20_000
_ELSEWHERE, _ANYWHERE = 0.2, 0.5  # the cue outside an event's passages, and where an event has none


class Bag(NamedTuple):
    """Spans, as first and last token, that may bear a label. If `required`, at least one of them does.

    `belief` is the chance that this is true.
    """

    label: int
    spans: list[Range]
    required: bool
    belief: float = 1.0


@dataclass(frozen=True)
class Sample:
    """One window, special tokens included. Spans outside its bags bear no label, unless a `teacher` says so.

    Nothing is known about the labels that are `unchecked`. `cues` has, for each token and event type, the chance
    that the token tells of such an event.
    """

    ids: NDArray[np.int32]
    opens: NDArray[np.bool_]
    closes: NDArray[np.bool_]
    bags: list[Bag] = field(default_factory=list)
    teacher: NDArray[np.float32] | None = None
    unchecked: tuple[int, ...] = ()
    cues: NDArray[np.float32] | None = None

    def cut(self, start: int, end: int) -> "Sample":
        """Some of the tokens, without labels."""
        return Sample(self.ids[start:end], self.opens[start:end], self.closes[start:end])


def size(samples: Sequence[Sample]) -> int:
    return sum(len(sample.ids) for sample in samples)


def token_spans(tokens: Tokens, places: Sequence[Range]) -> list[Range]:
    """For each range of characters, the first and last token of the whole words that it touches."""
    openers, closers = np.flatnonzero(tokens.opens), np.flatnonzero(tokens.closes)
    if not (places and len(openers) and len(closers)):
        return [(0, -1)] * len(places)
    starts, ends = np.array(places).T
    first = openers[np.maximum(np.searchsorted(tokens.starts[openers], starts, "right") - 1, 0)]
    last = closers[np.minimum(np.searchsorted(tokens.ends[closers], ends), len(closers) - 1)]
    return list(zip(first.tolist(), last.tolist(), strict=True))


def choose_geometry(examples: Sequence[Example], tokenizer: Tokenizer, max_window: int) -> Geometry:
    """Spans half as long again as any in the examples, in windows about as long as the longest example.

    A network does worse on texts much longer than those it learned from, so it is never shown one whole.
    """
    longest, widths = 0, []
    for example in examples[:_GEOMETRY_EXAMPLES]:
        tokens = tokenizer.tokenize(example.document.text)
        longest = max(longest, len(tokens))
        bags = bags_of(list(example.targets()), tokens)
        widths += [last - first + 1 for bag in bags for first, last in bag.spans[:1]]
    limit = max_window // 4
    if too_long := sum(width > limit for width in widths):
        log.warning("Values of over %d tokens cannot be learned; the examples have %d.", limit, too_long)
    width = min(max(_MIN_WIDTH, max((width for width in widths if width <= limit), default=0) * 3 // 2), limit)
    return Geometry(min(max(longest * 5 // 4, 6 * width), max_window), width)


def bags_of(targets: Sequence[tuple[int, Target]], tokens: Tokens) -> Iterator[Bag]:
    spans = iter(token_spans(tokens, [at for _, target in targets for at in target.places + target.echoes]))
    for label, target in targets:
        for places, required in ((target.places, True), (target.echoes, False)):
            if places:
                yield Bag(label, [next(spans) for _ in places], required, target.belief)


def samples_of(example: Example, tokenizer: Tokenizer, geometry: Geometry) -> Iterator[Sample]:
    tokens = tokenizer.tokenize(example.document.text)
    bags = list(bags_of([*example.targets(), *example.outvoted], tokens))
    unchecked = tuple(sorted({example.heads.spans[heading] for heading in example.unchecked}))
    cues, margins = _cues(example, tokens), ((len(tokenizer.prefix), len(tokenizer.suffix)), (0, 0))
    for window in geometry.windows(len(tokens)):
        own = np.pad(cues[window.start : window.end], margins) if cues.size else None
        yield replace(_sample(tokens, window, bags, tokenizer, geometry.width), unchecked=unchecked, cues=own)


def _cues(example: Example, tokens: Tokens) -> NDArray[np.float32]:
    cues = np.zeros((len(tokens), len(example.heads.cues)), np.float32)
    for told in example.events:
        own = cues[:, list(example.heads.cues).index(told.type)]
        np.maximum(own, _ELSEWHERE if told.passages else _ANYWHERE, out=own)
        for passage in told.passages:
            own[slice(*np.searchsorted(tokens.starts, passage))] = 1
    return cues


def _sample(tokens: Tokens, window: Window, bags: list[Bag], tokenizer: Tokenizer, width: int) -> Sample:
    def owned(first: int, last: int) -> bool:
        return window.own_start <= first < window.own_end and 0 <= last - first < width

    shift = len(tokenizer.prefix) - window.start
    ids = tokenizer.frame(tokens.ids[window.start : window.end])
    opens, closes = np.zeros((2, len(ids)), bool)
    opens[window.own_start + shift : window.own_end + shift] = tokens.opens[window.own_start : window.own_end]
    closes[window.start + shift : window.end + shift] = tokens.closes[window.start : window.end]
    # A value that occurs in several windows is asked of the first.
    local = [
        Bag(label, inside, required and owned(*spans[0]), belief)
        for label, spans, required, belief in bags
        if (inside := [(first + shift, last + shift) for first, last in spans if owned(first, last)])
    ]
    return Sample(ids, opens, closes, local)
