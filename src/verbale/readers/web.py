"""The main text of a web page, without menus, footers or readers' comments."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from lxml import html

from verbale.core.records import Document
from verbale.readers.decoding import decode
from verbale.readers.source import Source

with warnings.catch_warnings():  # its downloader, which we never use, warns about proxy support
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

_BLOCKS = ("p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre")


def read(source: Source) -> Iterator[Document]:
    markup = decode(source.read())
    # An extensive search takes the year of a copyright footer for the date.
    page: Any = trafilatura.bare_extraction(
        markup, include_comments=False, with_metadata=True, date_extraction_params={"extensive_search": False}
    )
    if page and page.text:
        yield source.document(page.text, {"title": page.title, "date": page.date, "url": page.url})
    else:  # a fragment, or a page too short to have a main part
        yield source.document(whole_text(markup))


def whole_text(markup: str) -> str:
    """All the visible text, a line for each block."""
    root = html.document_fromstring(f"{markup}<p>".encode(), html.HTMLParser(encoding="utf-8"))
    for element in list(root.iter("head", "script", "style")):
        element.drop_tree()
    for element in root.iter(*_BLOCKS, "td", "th"):
        gap = "\u2029" if element.tag in _BLOCKS else " "
        element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    lines = (re.sub(r"\s+", " ", line).strip() for line in root.text_content().split("\u2029"))
    return "\n".join(filter(None, lines))
