"""What training minimises: every span is a yes-or-no question for every label, and every token for every cue."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray

from verbale.training.samples import Sample

_NEVER = -1e4
_DOUBT = 0.07  # label smoothing, on the spans that bear a label
_CUE_WEIGHT = 0.04  # a sentence's tokens together count about as much as a span


def pad(arrays: Sequence[NDArray[Any]], length: int, device: torch.device) -> torch.Tensor:
    """Stack arrays whose first axis runs over tokens, with zeros after their ends."""
    stacked = np.zeros((len(arrays), length, *arrays[0].shape[1:]), arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(stacked).to(device)


def cue_loss(scores: torch.Tensor, samples: Sequence[Sample], temperature: float) -> torch.Tensor:
    """The cross-entropy of the cues' `scores` with each sample's teacher if it has one, and otherwise with its own."""
    loss = scores.new_zeros(())
    for own, sample in zip(scores.sum(-1), samples, strict=True):
        odds = own[:, : len(sample.ids)]
        if sample.teacher is not None:
            wanted = (odds.new_tensor(sample.teacher[len(sample.teacher) - len(own) :]).sum(-1) / temperature).sigmoid()
            loss = loss + F.binary_cross_entropy_with_logits(odds / temperature, wanted, reduction="sum")
        elif sample.cues is not None and (sample.cues.any() or not sample.unchecked):
            loss = loss + F.binary_cross_entropy_with_logits(odds, odds.new_tensor(sample.cues.T), reduction="sum")
    return _CUE_WEIGHT * loss


def span_loss(scores: torch.Tensor, samples: Sequence[Sample], width: int, temperature: float) -> torch.Tensor:
    """The cross-entropy with each sample's teacher if it has one, and otherwise with its bags."""
    length, device = scores.shape[2], scores.device
    allowed = pad([np.stack([sample.opens, sample.closes], -1) for sample in samples], length, device)[:, None]
    loss = scores.new_zeros(())
    labels = scores.shape[1]
    if taught := {row: s.teacher[:labels].swapaxes(0, 1) for row, s in enumerate(samples) if s.teacher is not None}:
        rows, teacher = list(taught), pad(list(taught.values()), length, device).transpose(1, 2)
        odds, wanted = (_span_odds(side / temperature, allowed[rows], width) for side in (scores[rows], teacher))
        loss = loss + F.binary_cross_entropy_with_logits(odds, wanted.sigmoid(), reduction="sum")
    if rows := [row for row in range(len(samples)) if row not in taught]:
        loss = loss + _bag_loss(_span_odds(scores[rows], allowed[rows], width), [samples[row] for row in rows])
    return loss


def _bag_loss(odds: torch.Tensor, samples: Sequence[Sample]) -> torch.Tensor:
    """No span outside the bags bears a label, and at least one in each required bag does."""
    bags = [(row, bag) for row, sample in enumerate(samples) for bag in sample.bags]
    members = [(row, bag.label, a, b - a, index) for index, (row, bag) in enumerate(bags) for a, b in bag.spans]
    *columns, owner = torch.tensor(members, dtype=torch.long, device=odds.device).reshape(-1, 5).T
    position, known = tuple(columns), odds.new_ones(odds.shape[:2])
    for row, sample in enumerate(samples):
        known[row, list(sample.unchecked)] = 0
    outside = (known * F.softplus(odds.index_put(position, odds.new_tensor(_NEVER))).sum((2, 3))).sum()
    log_none = odds.new_zeros(len(bags)).index_add(0, owner, F.logsigmoid(-odds[position].clamp(min=-60)))
    required = torch.tensor([bag.required for _, bag in bags], dtype=torch.bool, device=odds.device)
    belief = odds.new_tensor([bag.belief for _, bag in bags])
    some = (belief[required] * torch.log(-torch.expm1(log_none[required]))).sum()
    return outside - some - ((1 - belief + _DOUBT) * log_none).sum()


def _span_odds(scores: torch.Tensor, allowed: torch.Tensor, width: int) -> torch.Tensor:
    """[sample, label, first token, further tokens]"""
    as_first, as_last = scores.masked_fill(~allowed, _NEVER).unbind(-1)
    return as_first[..., None] + F.pad(as_last, (0, width - 1), value=_NEVER).unfold(-1, width, 1)
