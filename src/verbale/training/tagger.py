"""What the two kinds of network have in common: an embedding table, a body, and a head that scores spans."""

from abc import ABC, abstractmethod

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn


class Tagger(nn.Module, ABC):
    embeddings: nn.Embedding

    def __init__(self, size: int, labels: int, cues: int) -> None:
        super().__init__()
        self.labels, self.cues = labels, cues
        self.head = nn.Linear(size, 3 * labels + cues)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    @abstractmethod
    def encode(self, embeddings: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
        """A vector for each token. `mask` is False at padding, and None where there is none."""

    @abstractmethod
    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        """The parameters to train, each group with its peak learning rate."""

    @abstractmethod
    def cost(self) -> float:
        """Roughly, the floating-point operations that it takes to learn from one token."""

    def expect_padding(self, padded: bool) -> None:
        """Training pads its batches and extraction does not, which a network may use to save work."""

    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        embeddings: torch.Tensor = self.embeddings(ids)
        return embeddings

    def table(self) -> torch.Tensor:
        """What `embed` gives for every token of the vocabulary."""
        return self.embeddings.weight.detach()

    def forward(self, embeddings: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        """Scores as `extraction.scanner` reads them.

        A span's log-odds add a score for beginning at its first token, one for ending at its last, and one for each
        token inside. Running totals fold the third into the other two. The constants start all spans out as rare.
        A cue's log-odds are shared evenly between the token's two numbers.
        """
        outputs = self.head(self.encode(embeddings, mask)).float().transpose(1, 2)
        begin, end, inside = (outputs[:, at * self.labels : (at + 1) * self.labels] for at in range(3))
        inside = inside - 0.5
        total = inside.cumsum(-1)
        spans = torch.stack([begin - 4 - total + inside, end - 4 + total], -1)
        if not self.cues:
            return spans
        halves = (outputs[:, 3 * self.labels :] - 3) / 2
        return torch.cat([spans, torch.stack([halves, halves], -1)], 1)

    @torch.no_grad()
    def predict(self, ids: NDArray[np.int32]) -> NDArray[np.float32]:
        scores: NDArray[np.float32] = self(self.embed(torch.from_numpy(ids).to(self.head.weight.device))).cpu().numpy()
        return scores
