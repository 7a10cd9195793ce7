"""An encoder that scores spans against roles, and what it minimises."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import nn

from verbale.arguments.span_scores import OFFERED, OUTPUTS, WANTED, span_scores
from verbale.training.arguments.drills import Drill
from verbale.training.encoder import EncoderTagger
from verbale.training.loss import pad

_RATE, _HEAD_RATE = 1e-4, 4e-4
_NEVER = -1e4
_STOPPING = 0.3  # the weight of learning that a role has no further filler


class RoleNetwork(EncoderTagger):
    """Its outputs are those that `arguments.span_scores` reads."""

    def __init__(self, encoder: Any) -> None:
        super().__init__(encoder, 1, encoder.config.num_hidden_layers)
        self.head = nn.Linear(encoder.config.hidden_size, OUTPUTS)
        with torch.no_grad():
            self.head.bias.zero_()
            self.head.weight.normal_(0, 0.02)[: WANTED.start] = 0
            self.head.weight[OFFERED] = self.head.weight[WANTED]  # at first, a role wants what resembles it

    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        return [(list(self._tuned()), _RATE), (list(self.head.parameters()), _HEAD_RATE)]

    def forward(self, embeddings: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        outputs: torch.Tensor = self.head(self.encode(embeddings, mask)).float()
        return outputs

    def loss(self, drills: Sequence[Drill]) -> torch.Tensor:
        device, lengths = self.head.weight.device, [len(drill.sheet.ids) for drill in drills]
        ids = pad([drill.sheet.ids for drill in drills], max(lengths), device)
        mask = torch.arange(max(lengths), device=device) < torch.tensor(lengths, device=device)[:, None]
        outputs = self(self.embed(ids), mask)
        return torch.stack([term for pair in zip(outputs, drills, strict=True) for term in _terms(*pair)]).sum()


def _terms(outputs: torch.Tensor, drill: Drill) -> Iterator[torch.Tensor]:
    """Each filler should beat all wrong spans and "empty", and "empty" should beat the spans that touch no filler."""
    tensor = partial(torch.as_tensor, device=outputs.device)
    for in_passage, targets in enumerate(drill.targets):
        for odds, (fillers, touched) in zip(
            span_scores(outputs, drill.sheet, bool(in_passage), tensor), targets, strict=False
        ):
            yield _against(odds, tensor(touched)) * (_STOPPING if fillers else 1)
            if fillers:
                wrong = _against(odds, tensor(np.any(fillers, axis=0)))
                for places in fillers:
                    yield nn.functional.softplus(wrong - odds[tensor(places)].logsumexp(0)) / len(fillers) ** 0.5


def _against(odds: torch.Tensor, left_out: torch.Tensor) -> torch.Tensor:
    return nn.functional.pad(odds.masked_fill(left_out, _NEVER), (0, 1)).logsumexp(0)
