"""The files that lie with a chat export, in its folder or its archive, and that its messages may name."""

import os
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

_MEDIA_FOLDERS = re.compile(r"(?i)files|chats|attachments|allegati|media|photos|stickers|\w*(?:voice|video)_\w+")


class Shelf(ABC):
    """Only what `paths` lists can be reached, whatever a message says."""

    @abstractmethod
    def paths(self) -> Iterator[str]: ...

    @abstractmethod
    def content(self, path: str) -> Path | bytes: ...

    @abstractmethod
    def label(self, path: str) -> str:
        """For `meta.source`."""

    @abstractmethod
    def note_claim(self, path: str) -> None: ...

    def claim(self, name: str) -> str | None:
        """The one file that a message means by `name`. It will not be read again as a file of its own."""
        wanted = name.replace("\\", "/").removeprefix("./")
        alike = self._by_name.get(_name_of(wanted), [])
        if path := wanted if wanted in alike else alike[0] if len(alike) == 1 and "/" not in wanted else None:
            self.note_claim(path)
        return path

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.paths():
            found[_name_of(path)].append(path)
        return found


class Folder(Shelf):
    """A folder's own files, and those in the subfolders in which exports keep media. Links are not followed."""

    def __init__(self, path: Path, claimed: set[str]) -> None:
        self._path, self._claimed = path, claimed

    def paths(self) -> Iterator[str]:
        for folder, inner, files in os.walk(self._path):
            if (here := Path(folder)) == self._path:
                inner[:] = filter(_MEDIA_FOLDERS.fullmatch, inner)
            regular = (here / name for name in files if (here / name).is_file() and not (here / name).is_symlink())
            yield from (path.relative_to(self._path).as_posix() for path in regular)

    def content(self, path: str) -> Path:
        return self._path / path

    def label(self, path: str) -> str:
        return printable_path(str(self._path / path))

    def note_claim(self, path: str) -> None:
        self._claimed.add(os.path.realpath(self._path / path))


def _name_of(path: str) -> str:
    """A Mac stores the accents of a file's name apart from their letters."""
    return unicodedata.normalize("NFC", PurePosixPath(path).name)


def printable_path(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which JSON cannot carry."""
    return os.fsencode(name).decode(errors="backslashreplace")
