"""The text layer of a PDF, with the range of each page."""

from collections.abc import Iterator
from contextlib import closing

import pypdfium2

from verbale.core.errors import InputError
from verbale.core.records import Document, Page
from verbale.readers.source import Source

_PAGE_BREAK = "\n\n"
_HYPHENS = str.maketrans("", "", "\x02\ufffe")  # PDFium's marks for a word that was split at the end of a line
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


def read(source: Source) -> Iterator[Document]:
    try:
        pdf = pypdfium2.PdfDocument(source.read())
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError("it is encrypted. Save a copy with no password.") from None
        raise
    with closing(pdf):
        texts = [_page_text(page) for page in pdf]
        title = pdf.get_metadata_value("Title").strip()
    if not any(texts):
        raise InputError("no page has a text layer. If it is a scan, run OCR on it first.")
    pages, start = [], 0
    for number, text in enumerate(texts, 1):
        pages.append(Page(number, start, start + len(text)))
        start += len(text) + len(_PAGE_BREAK)
    warnings = [f"Page {page.number} has no text layer and was not read." for page in pages if page.start == page.end]
    yield source.document(_PAGE_BREAK.join(texts), {"title": title}, pages=pages, warnings=warnings)


def _page_text(page: pypdfium2.PdfPage) -> str:
    with closing(page), closing(page.get_textpage()) as layer:
        text: str = layer.get_text_range()
    return text.replace("\r\n", "\n").translate(_HYPHENS).strip()
