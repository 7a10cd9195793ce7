"""Keywords and phrases, found whatever their case, accents or inflection. A final `*` stands for any ending."""

from collections.abc import Sequence
from functools import cache

from verbale.core.records import Document
from verbale.core.words import stems_of, words_of


class Keywords:
    def __init__(self, keywords: Sequence[str]) -> None:
        self._keywords = keywords

    def __bool__(self) -> bool:
        return bool(self._keywords)

    def first_in(self, document: Document) -> str | None:
        """Its title counts too."""
        if not self._keywords:
            return None
        words, language = words_of(f"{document.meta.get('title', '')}\n{document.text}"), str(document.meta.get("lang"))
        plain, stemmed = _line(words), list(map(_line, stems_of(words, language)))
        for keyword in self._keywords:
            beginning, stems = _forms(keyword, language)
            if beginning in plain if keyword.endswith("*") else any(map(str.__contains__, stemmed, stems)):
                return keyword
        return None


@cache
def _forms(keyword: str, language: str) -> tuple[str, list[str]]:
    words = words_of(keyword)
    return _line(words).rstrip(), list(map(_line, stems_of(words, language)))


def _line(words: Sequence[str]) -> str:
    return f" {' '.join(words)} "
