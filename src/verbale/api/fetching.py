"""Taking models to a machine that has no network."""

from collections.abc import Sequence
from pathlib import Path

from verbale.core.progress import log
from verbale.models.embedder import DEFAULT_EMBEDDER
from verbale.readers.audio import DEFAULT_MODEL
from verbale.recognition.built_in import BACKBONE
from verbale.training.options import DEFAULT_ENCODER

DEFAULT_MODELS = tuple(dict.fromkeys([DEFAULT_ENCODER, DEFAULT_EMBEDDER, BACKBONE, DEFAULT_MODEL]))


def fetch(folder: str | Path, models: Sequence[str] = (), *, defaults: bool = True) -> list[Path]:
    """Download every model that Verbale uses by default, and further `models`, as plain files for VERBALE_MODELS."""
    from verbale.models.pretrained import download

    folders = []
    for name in dict.fromkeys([*DEFAULT_MODELS * defaults, *models]):
        log.info("Fetching %s.", name)
        folders.append(download(name, Path(folder)))
    return folders
