"""A page of a PDF as a PNG, which is all of the file that a browser is shown.

It is drawn in a process of its own, since PDFium is not safe for threads and a damaged file can crash or hang it.
"""

import struct
import subprocess
import sys
import threading
import zlib
from contextlib import suppress

from verbale.core.errors import InputError

_SECONDS, _LONGEST_SIDE = 20, 1_800  # pixels
_drawing = threading.Semaphore(2)


def page_picture(pdf: bytes, number: int) -> bytes:
    """Pages count from 1."""
    command = [sys.executable, "-P", "-m", __name__, str(number)]
    with _drawing, suppress(subprocess.SubprocessError):
        return subprocess.run(command, input=pdf, capture_output=True, timeout=_SECONDS, check=True).stdout
    raise InputError(f"The original is not a PDF with a page {number} that can be drawn. Download it instead.")


def _draw(pdf: bytes, number: int) -> bytes:
    import pypdfium2

    page = pypdfium2.PdfDocument(pdf)[number - 1]
    bitmap = page.render(_LONGEST_SIDE / max(page.get_size()), rev_byteorder=True)
    rows = b"".join(b"\0" + row.tobytes() for row in bitmap.to_numpy()[..., :3])  # each with no filter
    header = struct.pack(">2I5B", bitmap.width, bitmap.height, 8, 2, 0, 0, 0)  # 8 bits of red, green and blue
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows, 1), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(_draw(sys.stdin.buffer.read(), int(sys.argv[1])))
