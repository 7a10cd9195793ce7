"""Sharing out the time that training may take, and showing how much of it is left.

Work is planned in operations, not seconds, so that a seed gives the same model on every run. The clock steps in only
when the machine is slower than planned for, and then squeezes a stage's schedule rather than cut it off.
"""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import torch

from verbale.core.progress import log, progress_bar

_PER_CORE = {torch.bfloat16: 240e9, torch.float32: 75e9}  # operations a second, a little under what a core does
_MAX_CORES, _CORES_PER_GPU = 8, 50
_GRACE = 0.1  # the share of a stage's time in which the clock does not count

Advance = Callable[[int], float]
"""Counts tokens as done, and returns the share of the stage that is over; at 1 the stage must stop."""


class Work(NamedTuple):
    """A stage wants to get through `tokens`, at `cost` operations each."""

    tokens: float
    cost: float

    @property
    def operations(self) -> float:
        return self.tokens * self.cost


def affordable(seconds: float, device: torch.device, dtype: torch.dtype) -> float:
    """The operations to plan for."""
    cores = min(torch.get_num_threads(), _MAX_CORES) if device.type == "cpu" else _CORES_PER_GPU
    return seconds * cores * _PER_CORE[dtype]


def _fitted(plan: Mapping[str, Work], operations: float) -> dict[str, Work]:
    """Stages shrink evenly, except that the first, which the others build on, may always take up to half."""
    first, *others = (work.operations for work in plan.values())
    given = min(first, operations * max(0.5, first / (first + sum(others))))
    shares = [given / first] + [min(1.0, (operations - given) / max(sum(others), 1))] * len(others)
    return {
        name: Work(max(work.tokens * share, 1), work.cost)
        for (name, work), share in zip(plan.items(), shares, strict=True)
    }


class Budget:
    """A plan of named stages, shrunk to fit `operations`, and due in `seconds`."""

    def __init__(self, plan: Mapping[str, Work], operations: float, seconds: float) -> None:
        self.plan, self.hurried = _fitted(plan, operations), False
        self.shrunk = sum(work.operations for work in plan.values()) > operations
        self._left = sum(work.operations for work in self.plan.values())
        self._due = time.monotonic() + seconds
        self._bar = progress_bar(
            total=1.0, smoothing=0, bar_format="{desc}{percentage:3.0f}% |{bar}| {elapsed} so far, {remaining} left"
        )
        self._total = self._left

    def announce(self, step: str) -> None:
        self._bar.set_description(step, refresh=sys.stderr.isatty())

    @contextmanager
    def stage(self, name: str) -> Iterator[Advance]:
        work, started, done = self.plan[name], time.monotonic(), 0
        seconds = max(self._due - started, 1.0) * work.operations / self._left
        self.announce(name)

        def advance(tokens: int) -> float:
            nonlocal done
            done += tokens
            by_work = done / work.tokens
            by_clock = ((time.monotonic() - started) / seconds - _GRACE) / (1 - _GRACE)
            self.hurried |= by_clock > by_work
            over = min(max(by_work, by_clock), 1.0)
            self._bar.update(min(1 - (self._left - over * work.operations) / self._total, 0.999) - self._bar.n)
            return over

        yield advance
        self._left -= work.operations

    def close(self) -> None:
        self._bar.close()
        if self.shrunk or self.hurried:
            log.info("Training was shortened to fit its time limit; --minutes allows more.")
        if self.hurried:
            log.info("The clock set the pace, so another run with this seed may give a slightly different model.")
