"""Variations on the examples, so that a network learns from context and does not memorise a few texts."""

import random
from collections import defaultdict
from dataclasses import replace

import numpy as np

from verbale.core.text import Range
from verbale.models.tokens import Tokenizer
from verbale.training.samples import Sample

_MASKED, _SWAPPED = 0.12, 0.3  # the shares of tokens and of values
_MAX_SAMPLES = 5_000


class Noise:
    """Hides some tokens, and swaps some values for others of the same label and look from other examples."""

    def __init__(
        self, samples: list[Sample], tokenizer: Tokenizer, mask: int | None, window: int, rng: random.Random
    ) -> None:
        self._tokenizer, self._mask, self._size = (
            tokenizer,
            mask,
            window + len(tokenizer.prefix) + len(tokenizer.suffix),
        )
        self._rng, self._draws = rng, np.random.default_rng(rng.getrandbits(32))
        self._values: dict[tuple[int, bool, bool, bool], list[Sample]] = defaultdict(list)
        for sample in samples[:_MAX_SAMPLES]:
            for label, spans, _, belief in sample.bags:
                if belief >= 0.5:
                    value = sample.cut(spans[0][0], spans[0][1] + 1)
                    self._values[self._kind(label, value)].append(value)

    def __call__(self, sample: Sample) -> Sample:
        swapped = _splice(sample, self._choose_swaps(sample))
        if len(swapped.ids) <= self._size:
            sample = swapped
        if self._mask is None:
            return sample
        hidden = self._draws.random(len(sample.ids)) < _MASKED
        hidden[: len(self._tokenizer.prefix)] = hidden[len(hidden) - len(self._tokenizer.suffix) :] = False
        return replace(sample, ids=np.where(hidden, self._mask, sample.ids))

    def _kind(self, label: int, value: Sample) -> tuple[int, bool, bool, bool]:
        text = self._tokenizer.backend.decode(value.ids.tolist()).strip()
        return label, text[:1].isupper(), any(map(str.isupper, text[1:])), any(map(str.isdigit, text))

    def _choose_swaps(self, sample: Sample) -> dict[Range, Sample]:
        """A value is swapped at all its occurrences, unless one of them overlaps a different span."""
        cover = np.zeros(len(sample.ids), int)
        for first, last in {span for bag in sample.bags for span in bag.spans}:
            cover[first : last + 1] += 1
        swaps: dict[Range, Sample] = {}
        for label, spans, _, belief in sample.bags:
            is_alone = all(cover[first : last + 1].max() == 1 for first, last in spans)
            if self._rng.random() < _SWAPPED and is_alone and belief >= 0.5:
                others = self._values.get(self._kind(label, sample.cut(spans[0][0], spans[0][1] + 1)))
                if others:
                    swaps |= dict.fromkeys(spans, self._rng.choice(others))
        return swaps


def _splice(sample: Sample, swaps: dict[Range, Sample]) -> Sample:
    if not swaps:
        return sample
    parts, at = [], 0
    growth = np.zeros(len(sample.ids) + 1, int)
    for (first, last), value in sorted(swaps.items()):
        parts += [sample.cut(at, first), value]
        at = last + 1
        growth[at] += len(value.ids) - (at - first)
    parts.append(sample.cut(at, len(sample.ids)))
    shift = growth.cumsum().tolist()
    bags = [bag._replace(spans=[(a + shift[a], b + shift[b + 1]) for a, b in bag.spans]) for bag in sample.bags]
    ids, opens, closes = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("ids", "opens", "closes")
    )
    sources = np.searchsorted(np.arange(len(shift)) + shift, np.arange(len(ids))).clip(max=len(sample.ids) - 1)
    cues = None if sample.cues is None else sample.cues[sources]
    return Sample(ids, opens, closes, bags, unchecked=sample.unchecked, cues=cues)
