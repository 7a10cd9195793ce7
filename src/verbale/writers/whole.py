"""Output that appears whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from verbale.core.errors import InputError

STANDARD_OUTPUT = "-"


@contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` once it is closed. Its own folder is for scratch files. `-` is standard output."""
    if str(path) == STANDARD_OUTPUT:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with _scratch(path) as (draft, target):
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is {'read-only' if target.is_file() else 'not a file'}.")
        with draft.open("wb") as file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def whole_folder(path: str | Path) -> Iterator[Path]:
    """A folder that becomes `path`, which must not exist, once it is filled."""

    def check() -> None:
        if target.exists():
            raise InputError(f"Cannot write {path}: it already exists. Name a new folder.")

    with _scratch(path) as (draft, target):
        check()
        draft.mkdir()
        yield draft
        check()
        draft.rename(target)


@contextmanager
def _scratch(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """A draft and its target. The target is behind any symbolic link, so that the link survives.

    Drafts lie beside the output: the rename needs that, and the system's temporary folder may be in memory.
    """
    try:
        target = Path(os.path.realpath(Path(path).expanduser()))
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", ".verbale-", target.parent) as folder:
            yield Path(folder) / "output", target
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error}") from error
