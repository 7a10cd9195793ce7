"""The built-in network: a hub encoder, with small low-rank changes (Hu et al., 2021) that the package carries."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from verbale.recognition.built_in import LABELS
from verbale.training.encoder import EncoderTagger

_LAYERS, _FROZEN, _RANK, _SCALE = 9, 3, 16, 2.0
_RATE, _HEAD_RATE = 7e-4, 2e-3


class _Adapted(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Linear(base.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, base.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        adapted: torch.Tensor = self.base(states) + self.up(self.down(states) * _SCALE)
        return adapted

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        self.base.weight += _SCALE * self.up.weight @ self.down.weight
        return self.base


class AdaptedTagger(EncoderTagger):
    def __init__(self, encoder: Any) -> None:
        super().__init__(encoder, len(LABELS), _LAYERS)
        self._stack = encoder.requires_grad_(False).encoder.layer[_FROZEN:].named_modules
        self._swap(nn.Linear, _Adapted)

    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        adapters = [parameter for parameter in self.encoder.parameters() if parameter.requires_grad]
        return [(adapters, _RATE), (list(self.head.parameters()), _HEAD_RATE)]

    def save(self, path: Path) -> None:
        learned: dict[str, Any] = {n: p.detach().half().numpy() for n, p in self.named_parameters() if p.requires_grad}
        np.savez_compressed(path, **learned)

    def absorb(self, path: Path) -> None:
        """Fold saved weights into the encoder's own, so that they cost no time."""
        with np.load(path) as learned:
            for name, parameter in self.named_parameters():
                if parameter.requires_grad:
                    parameter.data.copy_(torch.from_numpy(learned[name]))
        self._swap(_Adapted, _Adapted.merged)

    def _swap(self, kind: type[nn.Module], replacement: Any) -> None:
        for _, parent in list(self._stack()):
            for name, child in list(parent.named_children()):
                if isinstance(child, kind):
                    setattr(parent, name, replacement(child))
