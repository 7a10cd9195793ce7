"""Bounds that keep one odd file from exhausting memory. All lie far above real use."""

import io
import zipfile

from verbale.core.errors import InputError

MIB = 2**20
FILE_BYTES = 512 * MIB  # formats that are read whole, and one line of those that stream
UNPACKED_BYTES = 1024 * MIB
CELL_CHARACTERS = 64 * MIB
NESTING = 10
MEMBERS, EXPANSION = 200_000, 100  # files in an archive; and how many times its size it may unpack to
AUDIO_HOURS = 4


class Allowance:
    """The bytes that may still come out of an archive, and out of the archives within it."""

    def __init__(self, size: int) -> None:
        self._left = self._most = max(UNPACKED_BYTES, EXPANSION * size)

    def check(self, size: int) -> None:
        if size > self._left:
            raise InputError(
                f"the archive unpacks to more than {self._most // MIB:,} MiB. Unpack it, and give the folder."
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self._left -= size


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"it is larger than {FILE_BYTES // MIB} MiB. Split it; CSV and JSONL files may be of any size."
        )


def office_archive(data: bytes) -> zipfile.ZipFile:
    """A docx or xlsx file as the archive that it is, refused if it would unpack beyond the limit."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("it has a password, or is in the old Office format. Save it as .docx or .xlsx with none.")
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
        raise InputError(f"it unpacks to more than {UNPACKED_BYTES // MIB} MiB. Split it.")
    return archive
