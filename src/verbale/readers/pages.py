"""Pages as one text."""

from collections.abc import Container, Sequence

from verbale.core.records import Page

_PAGE_BREAK = "\n\n"


def paged(texts: Sequence[str], scanned: Container[int]) -> tuple[str, list[Page]]:
    """`scanned` has the places in `texts` of those that OCR read."""
    pages, start = [], 0
    for at, text in enumerate(texts):
        pages.append(Page(at + 1, start, start + len(text), ocr=at in scanned))
        start += len(text) + len(_PAGE_BREAK)
    return _PAGE_BREAK.join(texts), pages
