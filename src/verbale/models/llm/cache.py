"""Replies on disk, one file each, so that a run that was stopped asks nothing twice. Prompts are not stored."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec

from verbale.core.errors import InputError
from verbale.models.llm.exchange import Reply


class Cache:
    """Replies quote the documents, so only their owner can read them. The folder may be deleted at any time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        if folder.exists() and not folder.is_dir():
            raise InputError(f"The cache {folder} is not a folder. Name another with --cache.")

    def get(self, request: object) -> Reply | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._path(request).read_bytes(), type=Reply)
        return None

    def put(self, request: object, reply: Reply) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self.folder, prefix=".", delete=False) as file:  # made with mode 0600
            file.write(msgspec.json.encode(reply))
        Path(file.name).replace(self._path(request))

    def _path(self, request: object) -> Path:
        return self.folder / f"{hashlib.sha256(msgspec.json.encode(request)).hexdigest()[:40]}.reply"
