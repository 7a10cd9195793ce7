"""Zip archives, read as folders and never unpacked to disk."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers import limits
from verbale.readers.folders import is_litter
from verbale.readers.shelves import Shelf
from verbale.readers.source import Place, Source
from verbale.readers.suffixes import reading_order


def read(source: Source) -> Iterator[Source | Document]:
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        if len(archive.infolist()) > limits.MEMBERS:
            raise InputError(f"it holds more than {limits.MEMBERS:,} files. Unpack it, and give the folder.")
        names = [name for name in archive.namelist() if not name.endswith("/")]
        names = [name for name in names if not any(map(is_litter, PurePosixPath(name).parts))]
        allowance = source.allowance or limits.Allowance(source.size)
        allowance.check(sum(archive.getinfo(name).file_size for name in names))
        source, claimed = replace(source, allowance=allowance), set[str]()
        shelf_of = cache(lambda folder: _Members(source, archive, folder, claimed))
        for name in sorted(set(names), key=lambda name: (reading_order(PurePosixPath(name).name), name)):
            if name in claimed:
                continue
            folder, _, own = name.rpartition("/")
            shelf = shelf_of(folder and f"{folder}/")
            place = Place(
                source.reading, f"{source.place.id}/{name}", {"source": shelf.label(own)}, source.place.parent
            )
            try:
                yield replace(source.inner(place, own, shelf.content(own)), shelf=shelf)
            except InputError as error:
                yield place.failure(error)


class _Members(Shelf):
    """What lies below one folder of an archive."""

    def __init__(self, source: Source, archive: zipfile.ZipFile, folder: str, claimed: set[str]) -> None:
        self._source, self._archive, self._folder, self._claimed = source, archive, folder, claimed

    def paths(self) -> Iterator[str]:
        below = (name for name in self._archive.namelist() if name.startswith(self._folder) and name[-1] != "/")
        return (name.removeprefix(self._folder) for name in below)

    def content(self, path: str) -> bytes:
        member = self._archive.getinfo(self._folder + path)
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("it has a password, or an unusual compression. Unpack the archive, and give the folder.")
        limits.check_size(member.file_size)
        assert self._source.allowance
        self._source.allowance.spend(member.file_size)
        try:
            with self._archive.open(member) as file:
                return file.read(member.file_size + 1)  # with no size, it would unpack all that the data holds
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise InputError(f"it is damaged in the archive ({error}).") from None

    def label(self, path: str) -> str:
        return f"{self._source.place.meta['source']}/{self._folder}{path}"

    def note_claim(self, path: str) -> None:
        self._claimed.add(self._folder + path)
