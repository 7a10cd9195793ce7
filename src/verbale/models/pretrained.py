"""Loading from Hugging Face, which is asked only for what is not on this machine yet."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import huggingface_hub
import transformers

from verbale.core.errors import ModelError

T = TypeVar("T")

MODELS = "VERBALE_MODELS"
"""The variable that names a folder of downloaded models. Where it is set, the hub is never asked."""

_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "*.safetensors", "README.md", "LICENSE*"]


def from_hub(name: str, load: Callable[[str, dict[str, Any]], T]) -> T:
    """`load` passes the options that it is given to `from_pretrained`."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if (folder := os.environ.get(MODELS)) and not Path(name).is_dir():
        if not Path(folder, name).is_dir():
            raise ModelError(f"{name} is not in {folder}, which {MODELS} names. `verbale fetch` can put it there.")
        name = str(Path(folder, name))
    try:
        return load(name, {"local_files_only": True, "trust_remote_code": False})
    except OSError:
        return load(name, {"local_files_only": False, "trust_remote_code": False})


def download(name: str, folder: Path) -> Path:
    """Into a subfolder of that name. A download that was cut short goes on from where it stopped."""
    try:
        huggingface_hub.snapshot_download(name, local_dir=folder / name, allow_patterns=_FILES, ignore_patterns="*/*")
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot fetch {name}: {' '.join(str(error).split())}") from error
    if not any((folder / name).glob("*.safetensors")):
        raise ModelError(f"Cannot fetch {name}: it has no weights in the safetensors format.")
    return folder / name
