"""What takes long to prepare, such as a model for the 8-bit runtime: made once, then kept in the user's cache."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from verbale.core.progress import log


def converted(kind: str, name: str, version: object, convert: Callable[[Path], None]) -> Path:
    """The folder that `convert` has filled. `name` is a hub name or a folder; a new `version` converts anew."""
    digest = hashlib.sha256(f"{version} {os.path.realpath(name) if Path(name).is_dir() else name}".encode())
    folder = platformdirs.user_cache_path("verbale") / kind / f"{Path(name).name}-{digest.hexdigest()[:8]}"
    if not folder.is_dir():
        log.info("Preparing %s. This is needed only once.", name)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", dir=folder.parent) as scratch:
            work = Path(scratch, "model")
            work.mkdir()
            convert(work)
            with suppress(OSError):  # another process got there first
                work.rename(folder)
    return folder
