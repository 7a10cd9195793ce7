"""The training loop."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import nn

from verbale.training.budget import Advance
from verbale.training.loss import cue_loss, pad, span_loss
from verbale.training.samples import Sample
from verbale.training.tagger import Tagger

T = TypeVar("T")

_WARM_UP = 0.1


@dataclass(frozen=True)
class Lesson:
    """`batch` is in tokens, and `rate` scales the tagger's own learning rates."""

    samples: Sequence[Sample]
    width: int
    batch: int
    rate: float = 1.0
    noise: Callable[[Sample], Sample] = lambda sample: sample
    dropout: bool = False
    temperature: float = 1.0


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware computes in it, which is three times as fast."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.bfloat16 if native else torch.float32


class Descent:
    """AdamW over parameter groups, each with its peak learning rate. The rate rises at first, and ends at zero."""

    def __init__(self, groups: list[tuple[list[nn.Parameter], float]], rate: float = 1.0) -> None:
        self._working: list[torch.Tensor] = [parameter for parameters, _ in groups for parameter in parameters]
        # The network may compute in bfloat16, which is too coarse to add up small steps in.
        exact = {parameter: parameter.detach().to(torch.float32, copy=True) for parameter in self._working}
        self._exact = list(exact.values())
        self._gradients = [torch.zeros_like(copy) for copy in self._exact]
        for copy, gradient in zip(self._exact, self._gradients, strict=True):
            copy.grad = gradient
        self._optimiser = torch.optim.AdamW(
            [{"params": [exact[p] for p in parameters], "peak": peak * rate} for parameters, peak in groups],
            betas=(0.9, 0.99),
            fused=True,
        )

    def step(self, loss: torch.Tensor, done: float) -> None:
        """`done` is the share of the training that is over."""
        gradients = torch.autograd.grad(loss, self._working, materialize_grads=True)
        with torch.no_grad():
            torch._foreach_copy_(self._gradients, gradients)
            torch.nn.utils.clip_grad_norm_(self._exact, 1.0)
            for group in self._optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            self._optimiser.step()
            torch._foreach_copy_(self._working, self._exact)


def fit(tagger: Tagger, lesson: Lesson, advance: Advance, rng: random.Random) -> None:
    """Learn in shuffled passes until the stage is over."""
    descent, device = Descent(tagger.parameter_groups(), lesson.rate), tagger.head.weight.device
    tagger.train(lesson.dropout)
    for drawn in _batches(lesson.samples, lesson.batch, rng):
        batch = list(map(lesson.noise, drawn))
        lengths = [len(sample.ids) for sample in batch]
        if (done := advance(sum(lengths))) >= 1:
            break
        length = max(lengths)
        ids = pad([sample.ids for sample in batch], length, device)
        mask = torch.arange(length, device=device) < torch.tensor(lengths, device=device)[:, None]
        scores = tagger(tagger.embed(ids), None if min(lengths) == length else mask)
        loss = span_loss(scores[:, : tagger.labels], batch, lesson.width, lesson.temperature)
        if tagger.cues:
            loss = loss + cue_loss(scores[:, tagger.labels :], batch, lesson.temperature)
        descent.step(loss, done)
    tagger.eval()


def like_sized(items: Sequence[T], size: Callable[[T], int], tokens: int, rng: random.Random) -> list[list[T]]:
    """One shuffled pass, in batches of about `tokens` tokens, each of items of like size."""
    batches: list[list[T]] = [[]]
    for item in sorted(items, key=lambda item: size(item) * rng.uniform(0.95, 1.05)):
        if (len(batches[-1]) + 0.5) * size(item) > tokens and batches[-1]:
            batches.append([])
        batches[-1].append(item)
    rng.shuffle(batches)
    return batches


def _batches(samples: Sequence[Sample], tokens: int, rng: random.Random) -> Iterator[list[Sample]]:
    while True:
        yield from like_sized(samples, lambda sample: len(sample.ids), tokens, rng)
