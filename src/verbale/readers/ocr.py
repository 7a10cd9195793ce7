"""The text in pictures, through Tesseract if it is installed."""

import os
import shutil
import subprocess
from functools import cache
from itertools import groupby
from statistics import mean

from verbale.core.errors import InputError
from verbale.readers.source import NONE, Columns

_SECONDS = 600
_LANGUAGES, _ORIENTATION = ("ita", "eng"), "osd"
_PAGE, _WORD = "1", "5"  # levels in Tesseract's table
_LEAST_CONFIDENCE = 40  # from 0 to 100. Below it, a line is the texture of a photo rather than writing


def obstacle(columns: Columns) -> str | None:
    if columns.ocr == NONE:
        return "OCR is turned off"
    return None if shutil.which("tesseract") else "OCR needs Tesseract, which is not installed"


def engine() -> str:
    return _ask("--version").splitlines()[0]


def recognise(image: bytes, columns: Columns) -> list[str]:
    """The text of each page. Tesseract takes anything but an image for a list of files to open, so check that first."""
    installed = _ask("--list-langs").splitlines()[1:]
    wanted = columns.ocr.split("+") if columns.ocr else [name for name in _LANGUAGES if name in installed] or _LANGUAGES
    if missing := [name for name in wanted if name not in installed]:
        raise InputError(f"Tesseract has no data for `{missing[0]}`. Install it, or name another with --ocr.")
    layout = "1" if _ORIENTATION in installed else "3"  # with or without turning the page upright
    table = _run(image, "stdin", "stdout", "-l", "+".join(wanted), "--psm", layout, "tsv")
    rows = [row.split("\t", 11) for row in table.split("\n")[1:] if row]
    pages: dict[str, dict[tuple[str, ...], list[str]]] = {row[1]: {} for row in rows if row[0] == _PAGE}
    if not pages:
        raise InputError("Tesseract could not open the image. Save it again as PNG.")
    for (page, *paragraph, _), line in groupby((row for row in rows if row[0] == _WORD), lambda row: row[1:5]):
        words = [(row[11].strip(), float(row[10])) for row in line if row[11].strip()]
        if any(len(word) > 1 for word, _ in words) and mean(sure for _, sure in words) >= _LEAST_CONFIDENCE:
            pages[page].setdefault(tuple(paragraph), []).append(" ".join(word for word, _ in words))
    return ["\n\n".join(map("\n".join, paragraphs.values())) for paragraphs in pages.values()]


@cache
def _ask(option: str) -> str:
    return _run(b"", option)


def _run(image: bytes, *arguments: str) -> str:
    environment = {"OMP_THREAD_LIMIT": "1"} | dict(os.environ)  # its threads spin, and gain little
    try:
        done = subprocess.run(
            ["tesseract", *arguments], input=image, capture_output=True, timeout=_SECONDS, env=environment, check=False
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"OCR took more than {_SECONDS} seconds. Split the image, or make it smaller.") from None
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").split())
        raise InputError(f"Tesseract could not read it ({cause:.200}). Save it again as PNG.")
    return done.stdout.decode(errors="replace")
