"""The text layer of a PDF, or OCR where a page is a scan, with the range of each page."""

from collections.abc import Iterator
from contextlib import closing

import pypdfium2

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers import ocr
from verbale.readers.pages import paged
from verbale.readers.source import Blank, Source

_HYPHENS = str.maketrans("", "", "\x02\ufffe")  # PDFium's marks for a word that was split at the end of a line
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_STAMP = 300  # characters: a signed scan has this much text or less, in its margin
_DPI, _LONGEST_SIDE = 300, 5_000  # pixels


def read(source: Source) -> Iterator[Document]:
    try:
        pdf = pypdfium2.PdfDocument(source.read())
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError("it is encrypted. Save a copy with no password.") from None
        raise
    columns, scanned = source.reading.columns, set()
    with closing(pdf):
        texts = [_page_text(page) for page in pdf]
        title = pdf.get_metadata_value("Title").strip()
        scans = [at for at, text in enumerate(texts) if len(text) <= _STAMP and _is_scan(pdf[at], text)]
        if scans and (known := source.recalled()):
            yield known
            return
        obstacle = ocr.obstacle(columns) if scans else None
        for at in [] if obstacle else scans:
            if len(seen := ocr.recognise(_picture(pdf[at]), columns)[0]) > len(texts[at]):
                texts[at] = seen
                scanned.add(at)
    cause = obstacle or "OCR found no text"
    if not any(texts):
        raise (InputError if obstacle else Blank)(f"no page has a text layer, and {cause}.")
    warnings = [
        f"Page {at + 1} {'is a scan with a short' if text else 'has no'} text layer and was not read"
        + (f": {cause}." if at in scans else ".")
        for at, text in enumerate(texts)
        if not text or (obstacle and at in scans)
    ]
    text, pages = paged(texts, scanned)
    yield source.document(text, {"title": title, "ocr": scanned and ocr.engine()}, pages=pages, warnings=warnings)


def _page_text(page: pypdfium2.PdfPage) -> str:
    with closing(page), closing(page.get_textpage()) as layer:
        text: str = layer.get_text_range()
    return text.replace("\r\n", "\n").translate(_HYPHENS).strip()


def _is_scan(page: pypdfium2.PdfPage, text: str) -> bool:
    """With no text, any drawing may be writing; beside some, only a picture that covers most of the page."""
    with closing(page):
        if not text:
            return any(True for _ in page.get_objects())
        boxes = [image.get_bounds() for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
        covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
        return bool(covered * 2 > page.get_width() * page.get_height())


def _picture(page: pypdfium2.PdfPage) -> bytes:
    """As a PGM file."""
    with closing(page):
        scale = min(_DPI / 72, _LONGEST_SIDE / max(page.get_size()))
        with closing(page.render(scale, grayscale=True)) as bitmap:
            return b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + bytes(bitmap.to_numpy().tobytes())
