"""Inputs to sources: walks folders, and gives each file an id of its own."""

import os
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from verbale.core.records import Document
from verbale.readers.shelves import Folder, printable_path
from verbale.readers.source import Place, Reading, Source, distinct
from verbale.readers.suffixes import LAST, reading_order

_LITTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information", "icon\r"}


class Names:
    """Gives each file the id that its documents' ids derive from: its short path, unless another file has that."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def name(self, path: Path, short: str) -> str:
        return distinct(short if short and self.is_free(path, short) else printable_path(path.as_posix()), self._given)

    def is_free(self, path: Path, name: str) -> bool:
        return name not in self._given


class Walk:
    """One pass over the inputs, in which a file or folder is visited once however many paths lead to it."""

    def __init__(self, reading: Reading, skip: Collection[Path], names: Names) -> None:
        self._reading, self._names = reading, names
        self._skip = {os.path.realpath(path) for path in skip}
        self._visited: set[str] = set()
        self._shelf = lru_cache(maxsize=32)(lambda folder: Folder(folder, reading.claimed))
        self._media: list[tuple[Path, Path]] = []

    def inputs(self, paths: Iterable[Path]) -> Iterator[Source | Document]:
        for path, root in self._in_order((path, path) for path in paths):
            yield from self._visit(path, root)
        for path, root in self._media:  # it grows if one of them is a folder
            yield from self._visit(path, root)

    def _in_order(self, entries: Iterable[tuple[Path, Path]]) -> Iterator[tuple[Path, Path]]:
        """Media wait until all else has been read."""
        for entry in sorted(entries, key=lambda entry: reading_order(entry[0].name)):
            if reading_order(entry[0].name) == LAST:
                self._media.append(entry)
            else:
                yield entry

    def _visit(self, path: Path, root: Path) -> Iterator[Source | Document]:
        real, direct = os.path.realpath(path), path == root
        if real in self._visited or real in self._reading.claimed or (real in self._skip and not direct):
            return
        self._visited.add(real)
        try:
            if path.is_dir():
                entries = sorted(entry for entry in path.iterdir() if not is_litter(entry.name))
                if direct and not entries:
                    yield self._place(path, root).failure("the folder holds no files.")
                for entry, _ in self._in_order((entry, root) for entry in entries):
                    yield from self._visit(entry, root)
            elif path.is_file():
                yield Source(
                    self._place(path, root), printable_path(path.name), path, direct, shelf=self._shelf(path.parent)
                )
            else:
                yield self._place(path, root).failure("it is a broken link, or not a regular file.")
        except OSError as error:
            yield self._place(path, root).failure(f"it cannot be opened ({error.strerror}).")

    def _place(self, path: Path, root: Path) -> Place:
        short = printable_path(path.name if path == root else path.relative_to(root).as_posix())
        return Place(self._reading, self._names.name(path, short), {"source": printable_path(str(path))})


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER
