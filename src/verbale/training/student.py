"""The `fast` preset's network: a few gated, dilated convolutions that also see a summary of the whole window."""

import torch
import torch.nn.functional as F
from torch import nn

from verbale.training.tagger import Tagger

_SIZE = 128
_DILATIONS = (1, 2, 4, 1, 8, 2, 1)
_MARKS = torch.tensor([2.0, 5.0, 15.0, 50.0, 150.0, 400.0])  # distances from the start, in tokens
_RATE = 2e-3


class StudentTagger(Tagger):
    """Starts from the teacher's embeddings, reduced to their main components. Only tokens in `seen` are tuned."""

    rows: torch.Tensor
    marks: torch.Tensor

    def __init__(self, teacher_table: torch.Tensor, seen: torch.Tensor, labels: int, cues: int = 0) -> None:
        super().__init__(_SIZE, labels, cues)
        self.embeddings = nn.Embedding.from_pretrained(_reduced(teacher_table.float().cpu(), seen))
        self.changes = nn.Embedding(len(seen) + 1, _SIZE, padding_idx=0)
        nn.init.zeros_(self.changes.weight)
        rows = torch.zeros(len(teacher_table), dtype=torch.long).index_put((seen,), torch.arange(1, len(seen) + 1))
        self.register_buffer("rows", rows)
        self.register_buffer("marks", _MARKS.clone())
        self.position = nn.Linear(len(_MARKS), _SIZE)
        self.blocks = nn.ModuleList(_Block(dilation) for dilation in _DILATIONS)
        self.norm = nn.LayerNorm(_SIZE)

    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        embeddings: torch.Tensor = self.embeddings(ids) + self.changes(self.rows[ids])
        return embeddings

    def table(self) -> torch.Tensor:
        return self.embed(torch.arange(len(self.rows), device=self.rows.device)).detach()

    def encode(self, embeddings: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
        position = torch.ones_like(embeddings[:1, :, :1], dtype=torch.float32).cumsum(1)
        states = embeddings + self.position(torch.exp(-position / self.marks).to(embeddings.dtype))
        for block in self.blocks:
            states = block(states, mask)
        normalised: torch.Tensor = self.norm(states)
        return normalised

    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        layers = [p for module in (self.position, self.blocks, self.norm, self.head) for p in module.parameters()]
        return [(layers, _RATE), (list(self.changes.parameters()), 3 * _RATE)]

    def cost(self) -> float:
        return 15 * sum(p.numel() for p in self.blocks.parameters())  # 6 a weight, but small matrices run slower


class _Block(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(_SIZE)
        self.near = nn.Linear(3 * _SIZE, 2 * _SIZE)
        self.far = nn.Linear(_SIZE, 2 * _SIZE, bias=False)
        self.out = nn.Linear(_SIZE, _SIZE)
        nn.init.zeros_(self.far.weight)

    def forward(self, states: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
        own = self.norm(states) if mask is None else self.norm(states) * mask[..., None]
        padded = F.pad(own, (0, 0, self.dilation, self.dilation))
        around = torch.cat([padded[:, : -2 * self.dilation], own, padded[:, 2 * self.dilation :]], -1)
        change: torch.Tensor = self.out(F.glu(self.near(around) + self.far(own.max(1, keepdim=True).values)))
        return states + change


def _reduced(table: torch.Tensor, seen: torch.Tensor) -> torch.Tensor:
    mean = table[seen].mean(0)
    components = torch.linalg.eigh(torch.cov(table[seen].T)).eigenvectors.flip(1)[:, :_SIZE]
    reduced = F.pad(table @ components - mean @ components, (0, _SIZE - components.shape[1]))
    return reduced / reduced[seen].std()
