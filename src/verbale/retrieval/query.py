"""The query language: words, "exact phrases", +required and -excluded. No query is a syntax error."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from verbale.core.errors import InputError
from verbale.core.words import is_stop_word, words_of

MAX_LENGTH, MAX_WORDS = 10_000, 300
_LIKE_WORDS, _LIKE_CHARACTERS = 20, 50_000
_PART = re.compile(r'(\+|-(?!\d))?(?:["“„«]([^"“”«»]*)["”“»]|(["“„«]?[^\s"“„«]+))')


class Clause(NamedTuple):
    """Words in a row. One word that is not `exact` stands for all that share its stem."""

    words: tuple[str, ...]
    exact: bool


@dataclass
class Query:
    """`terms` are scored, and `meaning` is the text whose meaning is looked for."""

    terms: list[str] = field(default_factory=list)
    required: list[Clause] = field(default_factory=list)
    excluded: list[Clause] = field(default_factory=list)
    meaning: str = ""

    @classmethod
    def parse(cls, text: str) -> "Query":
        if len(text) > MAX_LENGTH or len(words_of(text)) > MAX_WORDS:
            raise InputError(f"A query may have up to {MAX_WORDS} words and {MAX_LENGTH:,} characters.")
        query, wanted = cls(), []
        for sign, quoted, bare in _PART.findall(text.encode(errors="replace").decode()):
            words = words_of(quoted or bare)
            if sign and not quoted:  # +dell'auto means +auto
                words = list(dropwhile(is_stop_word, words)) if len(words) == 2 and len(words[1]) > 1 else words
            if words and (sign or quoted):
                clause = Clause(tuple(words), exact=bool(quoted) or len(words) > 1)
                (query.excluded if sign == "-" else query.required).append(clause)
            if sign != "-":
                query.terms += words
                wanted.append(quoted or bare)
        query.terms = list(dict.fromkeys([word for word in query.terms if not is_stop_word(word)] or query.terms))
        query.meaning = " ".join(wanted)
        return query

    @classmethod
    def like(cls, text: str) -> "Query":
        """The words that a text uses most, the longer first."""
        counts = Counter(word for word in words_of(text[:_LIKE_CHARACTERS]) if not is_stop_word(word))
        return cls(sorted(counts, key=lambda word: -counts[word] * min(len(word), 7))[:_LIKE_WORDS])
