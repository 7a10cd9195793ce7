"""Sentence encoders, by name."""

from functools import cache
from pathlib import Path

from verbale.core.converting import converted
from verbale.models.embedder import DEFAULT_EMBEDDER, Embedder

NO_EMBEDDER = "none"
_CONVERSION = 1  # raise it when `convert_embedder` would give other files


@cache
def load_embedder(name: str = DEFAULT_EMBEDDER) -> Embedder:
    """`name` is a Hugging Face name, or a folder."""

    def convert(folder: Path) -> None:
        from verbale.training.embedder import convert_embedder

        convert_embedder(name, folder)

    return Embedder(converted("embedders", name, _CONVERSION, convert))
