"""What training minimises: every span is a yes-or-no question for every label."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray

from verbale.training.samples import Sample

_NEVER = -1e4
_TEMPERATURE = 2.0


def pad(arrays: Sequence[NDArray[np.generic]], length: int, device: torch.device) -> torch.Tensor:
    """Stack arrays whose first axis runs over tokens, with zeros after their ends."""
    stacked = np.zeros((len(arrays), length, *arrays[0].shape[1:]), arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(stacked).to(device)


def span_loss(scores: torch.Tensor, samples: Sequence[Sample], width: int) -> torch.Tensor:
    """The negative log-likelihood of the samples' bags, or the divergence from their teacher if they have one."""
    length, device = scores.shape[2], scores.device
    allowed = pad([np.stack([sample.opens, sample.closes], -1) for sample in samples], length, device)[:, None]
    odds = _span_odds(scores, allowed, width)
    if taught := [sample.teacher.swapaxes(0, 1) for sample in samples if sample.teacher is not None]:
        wanted = _span_odds(pad(taught, length, device).transpose(1, 2), allowed, width) / _TEMPERATURE
        return F.binary_cross_entropy_with_logits(odds / _TEMPERATURE, wanted.sigmoid(), reduction="sum")

    loss = F.softplus(odds).sum()  # as if no span bore a label
    bags = [(row, bag) for row, sample in enumerate(samples) for bag in sample.bags]
    if not bags:
        return loss
    members = [(row, bag.label, a, b - a, index) for index, (row, bag) in enumerate(bags) for a, b in bag.spans]
    *position, owner = torch.tensor(members, device=device).T
    excused = torch.zeros_like(odds, dtype=torch.bool).index_put(tuple(position), torch.tensor(True, device=device))
    none = odds.new_zeros(len(bags)).index_add(0, owner, F.logsigmoid(-odds[tuple(position)].clamp(min=-60)))
    required = torch.tensor([bag.required for _, bag in bags], device=device)
    return loss - F.softplus(odds[excused]).sum() - torch.log(-torch.expm1(none[required])).sum()


def _span_odds(scores: torch.Tensor, allowed: torch.Tensor, width: int) -> torch.Tensor:
    """[sample, label, first token, further tokens]"""
    as_first, as_last = scores.masked_fill(~allowed, _NEVER).unbind(-1)
    return as_first[..., None] + F.pad(as_last, (0, width - 1), value=_NEVER).unfold(-1, width, 1)
