"""Sentence encoders, each converted once and then kept in the user's cache."""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from verbale.core.progress import log
from verbale.models.embedder import DEFAULT_EMBEDDER, Embedder

_CONVERSION = 1  # raise it when `convert_embedder` would give other files


@cache
def load_embedder(name: str = DEFAULT_EMBEDDER) -> Embedder:
    """`name` is a Hugging Face name, or a folder."""
    digest = hashlib.sha256(f"{_CONVERSION} {os.path.realpath(name) if Path(name).is_dir() else name}".encode())
    folder = platformdirs.user_cache_path("verbale") / "embedders" / f"{Path(name).name}-{digest.hexdigest()[:8]}"
    if not folder.is_dir():
        log.info("Preparing %s. This is needed only once.", name)
        from verbale.training.embedder import convert_embedder

        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", dir=folder.parent) as scratch:
            work = Path(scratch, "embedder")
            work.mkdir()
            convert_embedder(name, work)
            with suppress(OSError):  # another process got there first
                work.rename(folder)
    return Embedder(folder)
