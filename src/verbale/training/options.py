"""What a user can choose about training. Kept free of PyTorch, so that mistakes are reported at once."""

from dataclasses import dataclass
from typing import Literal

from verbale.core.errors import InputError

Preset = Literal["accurate", "fast"]
DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
DEFAULT_MINUTES = 30.0


@dataclass(frozen=True)
class Options:
    preset: Preset = "accurate"
    encoder: str = DEFAULT_ENCODER
    layers: int | None = None
    minutes: float = DEFAULT_MINUTES
    epochs: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.preset not in ("accurate", "fast"):
            raise InputError(f"The preset must be `accurate` or `fast`, not `{self.preset}`.")
        for name in ("layers", "minutes", "epochs"):
            if (value := getattr(self, name)) is not None and not 0 < value < float("inf"):
                raise InputError(f"--{name} must be a number above 0, not {value}.")
