"""Word documents, from their XML: python-docx leaves out tracked insertions, notes and text boxes."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from verbale.core.records import Document
from verbale.readers.limits import office_archive
from verbale.readers.source import Source

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, the second copy of a text box, and paragraph properties (whose tab stops are not tabs).
_NOT_TEXT = {"del", "moveFrom", "Fallback", "pPr"}


def read(source: Source) -> Iterator[Document]:
    with office_archive(source.read()) as archive:

        def parts(pattern: str) -> list[Element]:
            return [fromstring(archive.read(n)) for n in sorted(archive.namelist()) if re.fullmatch(pattern, n)]

        if not (body := parts(r"word/document\d*\.xml")):
            raise ValueError("it has no body")
        notes = parts(r"word/footnotes\.xml") + parts(r"word/endnotes\.xml")
        margins = parts(r"word/header\d*\.xml") + parts(r"word/footer\d*\.xml")
        titles = [core.findtext("{*}title") for core in parts(r"docProps/core\.xml")]
    sections = dict.fromkeys("\n".join(_lines(part)).strip() for part in body + notes + margins)
    yield source.document("\n\n".join(filter(None, sections)), {"title": next(iter(titles), None)})


def _children(element: Element) -> Iterator[tuple[str, Element]]:
    """Children by their local names, which Transitional and Strict documents share."""
    named = ((child.tag.rpartition("}")[2], child) for child in element)
    return ((name, child) for name, child in named if name not in _NOT_TEXT)


def _lines(element: Element) -> Iterator[str]:
    """A line for each paragraph and table row. A text box follows the paragraph that holds it."""
    for name, child in _children(element):
        if name == "p":
            boxes: list[Element] = []
            yield "".join(_runs(child, boxes))
            for box in boxes:
                yield from _lines(box)
        elif name == "tr":
            yield "\t".join(" ".join(_lines(cell)).strip() for kind, cell in _children(child) if kind in ("tc", "sdt"))
        else:
            yield from _lines(child)


def _runs(element: Element, boxes: list[Element]) -> Iterator[str]:
    for name, child in _children(element):
        if name == "t":
            yield child.text or ""
        elif name == "txbxContent":
            boxes.append(child)
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        else:
            yield from _runs(child, boxes)
