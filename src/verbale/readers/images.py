"""Scans, photos and screenshots, for the text in them."""

import re
from collections.abc import Iterator

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers import ocr
from verbale.readers.pages import paged
from verbale.readers.source import Blank, Source

_IMAGE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|GIF8[79]a", re.DOTALL)


def read(source: Source) -> Iterator[Document]:
    if known := source.recalled():
        yield known
        return
    if cause := ocr.obstacle(source.reading.columns):
        raise InputError(f"it is an image, and {cause}.")
    if not _IMAGE.match(data := source.read()):
        raise InputError("it is not a PNG, JPEG, TIFF, WebP, BMP or GIF image. Save it again as PNG.")
    texts = ocr.recognise(data, source.reading.columns)
    if not any(texts):
        raise Blank("OCR found no text in it.")
    text, pages = paged(texts, scanned=range(len(texts)))
    yield source.document(text, {"ocr": ocr.engine()}, pages=pages)
