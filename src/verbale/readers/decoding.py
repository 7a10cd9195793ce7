"""Bytes to text."""

import io
import math
import re
from collections.abc import Iterator
from typing import BinaryIO, Protocol

from charset_normalizer import CharsetMatch, from_bytes

from verbale.core.errors import InputError
from verbale.readers import limits

BAD_BYTES = "its bytes are not in the encoding of the start of the file. Save the file as UTF-8."
BOM = "\ufeff"

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNDECODED = re.compile("[\udc80-\udcff]")


def _match(data: bytes) -> CharsetMatch:
    # The order is ours: the library's own ranking takes short Italian cp1252 for cp1250, and UTF-8 `20€` for cp1252.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or str(match).count("\0") * 4 > len(data):
        raise InputError("it is not text in UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Save it as UTF-8.")
    return match


def decode(data: bytes) -> str:
    return str(_match(data))


class Openable(Protocol):
    def open(self) -> BinaryIO: ...


class Lines:
    """The lines of a file of any size, with their endings, as often as they are asked for."""

    def __init__(self, source: Openable) -> None:
        self._source = source
        with source.open() as stream:
            head = stream.read(limits.MIB)
        if len(head) == limits.MIB:  # cut between two characters, be they UTF-8 or UTF-16
            cut = max(head.rfind(b"\n"), head.rfind(b" "))
            head = head[: cut + cut % 2]
        self._encoding = _match(head).encoding

    def __iter__(self) -> Iterator[str]:
        with io.TextIOWrapper(self._source.open(), self._encoding, "surrogateescape", newline="") as stream:
            line = stream.readline(limits.FILE_BYTES).removeprefix(BOM)
            while line:
                if len(line) >= limits.FILE_BYTES - len(BOM):
                    raise InputError(f"a line is over {limits.FILE_BYTES // limits.MIB} MiB long. Split it.")
                yield line
                line = stream.readline(limits.FILE_BYTES)


def has_bad_bytes(text: str) -> bool:
    """Whether text from `Lines` holds bytes that could not be decoded."""
    return bool(_UNDECODED.search(text))
