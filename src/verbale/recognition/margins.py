"""What is on a page but no part of the text: stamps, and headers and footers that repeat."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from verbale.core.records import Document
from verbale.core.text import Range

_STAMP = re.compile(
    r"Firmato Da:\s(?s:.{1,200}?)Serial#:\s*\w+"
    r"|(?:Documento )?(?:firmato|sottoscritto) digitalmente da:?(?-i:(?: {1,2}[A-ZÀ-Ý][\w'’.]*){1,5})"
    r"(?=[ \t\r]*(?:$|Data|[-,] ?Data))"
    r"|^[ \t]*(?:Firmato Da:|Digitally signed by|Firmato digitalmente da|Emesso Da:).*"
    r"|(?:Sentenza|Ordinanza|Decreto) n\. ?\d+/\d+ pubbl\. il [\d/]+"
    r"|^[ \t]*(?:RG n\. ?\d+/\d+|Repert\. n\. ?\d+/\d+ del [\d/]+|Registrato il:? [\d/]+.{0,40})[ \t\r]*$"
    r"|Corte di Cassazione - copia non ufficiale|^[ \t]*(?:È |E' )?Copia conforme all.originale.{0,80}$"
    r"|Documento reso disponibile da AIFA il [\d/]+",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERING = r"(?:pag(?:ina|e|\.)?|p\.) ?\d{1,4}(?: ?(?:di|of|/) ?\d{1,4})?"
_PAGE_NUMBER = re.compile(rf"(?i)\b{_NUMBERING}|^[- ]*\d{{1,3}}\b(?![./,]\d)|(?<![\d./,])\d{{1,3}}[- ]*$")
_PAGE_END = re.compile(rf"(?im)\f|^[ \t-]*{_NUMBERING}[ \t\r-]*$")
_LINE = re.compile(r"\S(?:[^\n\f]*\S)?")
_EDGE_LINES, _LONGEST_LINE = 5, 200
_SHARE = 0.4  # of the pages: odd and even ones may differ


def margins(document: Document) -> list[Range]:
    """In order. A text with no `pages` is parted at form feeds, and at lines such as "Pagina 2 di 9"."""
    stamps = [match.span() for match in _STAMP.finditer(document.text)]
    return sorted({*stamps, *_repeated(document)})


def _repeated(document: Document) -> Iterator[Range]:
    text = document.text
    ends = [0, *(match.end() for match in _PAGE_END.finditer(text)), len(text)]
    pages = [(page.start, page.end) for page in document.pages] or list(pairwise(ends))
    if len(pages) < 2:
        return
    lines = [own for start, end in pages if len(own := list(_LINE.finditer(text, start, end))) > 1]
    for edges in (
        [own[: min(_EDGE_LINES, len(own) - 1)] for own in lines],
        [own[:0:-1][:_EDGE_LINES] for own in lines],
    ):
        counts = Counter(form for edge in edges for form in set(map(_form, edge)))
        common = {form for form, count in counts.items() if form is not None and count >= max(2, _SHARE * len(lines))}
        for edge in edges:
            yield from (line.span() for line in takewhile(lambda line: _form(line) in common, edge))  # noqa: B023


def _form(line: re.Match[str]) -> str | None:
    return _PAGE_NUMBER.sub("", " ".join(line[0].split())) if len(line[0]) <= _LONGEST_LINE else None
