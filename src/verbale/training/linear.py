"""Logistic regression over named features, for the small models that sit on top of the encoder."""

from collections.abc import Mapping, Sequence

import torch
import torch.nn.functional as F


def fit_logistic(
    rows: Sequence[Mapping[str, float]], truths: Sequence[bool], prior: Mapping[str, float], penalty: float
) -> dict[str, float]:
    """Weights by feature name. They are pulled towards `prior` (or zero), and stay there when there are no rows."""
    index = {name: at for at, name in enumerate(dict.fromkeys([*prior, *(name for row in rows for name in row)]))}
    owners = torch.tensor([at for at, row in enumerate(rows) for _ in row], dtype=torch.long)
    features = torch.tensor([index[name] for row in rows for name in row], dtype=torch.long)
    values = torch.tensor([value for row in rows for value in row.values()], dtype=torch.double)
    targets = torch.tensor(truths, dtype=torch.double)
    start = torch.tensor([prior.get(name, 0.0) for name in index], dtype=torch.double)
    weights = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        odds = torch.zeros_like(targets).index_add(0, owners, weights.index_select(0, features) * values)
        total = F.binary_cross_entropy_with_logits(odds, targets, reduction="sum")
        total = total + penalty / 2 * (weights - start).square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return {name: round(weight, 4) for name, weight in zip(index, weights.tolist(), strict=True)}
