"""A file of triples as numbered lines, and what is read from one."""

import bz2
import gzip
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from verbale.core.errors import InputError
from verbale.core.facts import Fact
from verbale.core.text import printable
from verbale.readers.decoding import BAD_BYTES, Lines, has_bad_bytes

Report = Callable[[str], None]
Line = tuple[int, str]

_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_TOP = 200  # lines from which a file's layout is told


class Triple(msgspec.Struct, gc=False):
    """A fact, and where it stands."""

    fact: Fact
    file: str
    line: int


class TripleFile:
    def __init__(self, path: Path, report: Report) -> None:
        self.name, self._path, self._report = str(path), path, report
        if not path.is_file():
            raise InputError(f"{path} is not a file. Name the files of triples themselves.")

    def open(self) -> BinaryIO:
        with self._path.open("rb") as file:
            start = file.read(8)
        opener = next((opener for magic, opener in _OPENERS.items() if start.startswith(magic)), open)
        stream: BinaryIO = opener(self._path, "rb")
        return stream

    @cached_property
    def top(self) -> list[Line]:
        """The first lines that are not blank."""
        return list(islice(((number, line) for number, line in self._numbered() if line.strip()), _TOP))

    def lines(self) -> Iterator[Line]:
        """The lines that can be decoded, with their endings."""
        for number, line in self._numbered():
            if line.isascii() or not has_bad_bytes(line):
                yield number, line
            else:
                self.reject(number, BAD_BYTES)

    def reject(self, number: int, cause: str) -> None:
        self._report(f"{self.name}, line {number}: {cause}")

    def _numbered(self) -> Iterator[Line]:
        try:
            yield from enumerate(Lines(self), 1)
        except InputError as error:
            raise InputError(f"Cannot read {self.name}: {error}") from None
        except (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError) as error:
            raise InputError(f"Cannot read {self.name}, which may be damaged or cut short: {error}") from None


def tidy(label: str) -> str:
    """One line with single spaces, and accents in their composed form."""
    if not label.isprintable() or "  " in label:
        label = printable(label)
    return unicodedata.normalize("NFC", label.strip())
