"""Fitting a model's spans to the way in which a label is marked, as the schema says and the examples show."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from verbale.core.records import Document, Filler, Span
from verbale.core.schema import EntityType, Label, Role
from verbale.core.text import Range, fold, is_boundary
from verbale.grounding.edges import PAIRS, tidy
from verbale.grounding.habits import LIST, SPACE, TIGHT, Habits, Joint, content, is_opener, joint, kind
from verbale.grounding.vocabulary import CONJUNCTIONS, MEASURES, UNITS, VAGUE
from verbale.grounding.words import Word, words_of

_ENUMERATION = re.compile(rf"[,;:.(\n]|\b(?:{'|'.join(CONJUNCTIONS)})\b")
_ENOUGH_SPANS, _ENOUGH_SIGHTINGS = 10, 3  # before what the examples never do counts as a rule
_REACH = 40  # characters


class Convention:
    """One label's. Where the schema is silent and the examples are too few, only an opening article is trimmed."""

    def __init__(self, label: Label, details: EntityType, habits: Habits, language: str | None) -> None:
        self.label, self._habits, self._language = label, habits, language
        self.excluded = set(map(fold, [*details.exclude, *details.generic]))
        self._generic = {words[0].key for word in details.generic if len(words := words_of(word, language)) == 1}
        self._articles = details.articles == "keep" if details.articles else 5 * habits.articles > habits.spans
        stated, counted = details.quantity if isinstance(details, Role) else None, Joint("count", SPACE, "word")
        self._counted = label.spans == "many" and (stated == "apart" if stated else habits.between[counted] >= 2)

    def fit(self, document: Document, span: Span) -> list[Span]:
        """The span trimmed, and perhaps in several pieces; or nothing, if the schema excludes all of it."""
        text = document.text
        if fold(span.text) in self.excluded:
            return []
        words = words_of(text, self._language, span.start, span.end)
        whole = words[0].start if words else 0
        while not self._articles and is_opener(text, words, self._language):
            words = words[1:]
        if not (kept := [word for word in content(words) if not (self._counted and word.key in VAGUE)]):
            return [] if content(words) else [span]
        places = []
        for piece in filter(None, (self._specific(text, piece) for piece in self._pieces(text, kept))):
            opens, closes = piece[0] is content(words)[0], piece[-1] is content(words)[-1]
            first = words[0].start if opens else piece[0].start
            start = span.start if first == whole else first
            places.append(self._completed(text, piece, tidy(text, start, span.end if closes else piece[-1].end)))
        pieces = [replace(document.span(*at), match=span.match, ambiguous=span.ambiguous) for at in places]
        return [piece for piece in pieces if fold(piece.text) not in self.excluded]

    def separate(self, text: str, filler: Filler) -> list[Filler]:
        """Where things are counted, a list of them is several fillers, each with its own count."""
        if not (self._counted and self.label.grouped):
            return [filler]
        first, *others = sorted(filler, key=lambda span: span.start)
        fillers = [[first]]
        for span in others:
            last = fillers[-1][-1]
            if _ENUMERATION.search(text, last.end, span.start) and not self._is_quantity(last):
                fillers.append([])
            fillers[-1].append(span)
        if len(fillers) > 1 and len(filler) == 2 and self._is_quantity(fillers[1][0]):  # "bici, ben due"
            return [filler]
        return fillers

    def counts_several(self, span: Span) -> bool:
        """Whether it is a count, as "due" and "3 uomini" are. Bare digits may be an age."""
        words = [word for word in content(words_of(span.text, self._language)) if word.key not in VAGUE]
        size = self._quantity(words)
        is_spelt = size == len(words) and not any(map(str.isdigit, span.text))
        return (
            bool(size)
            and words[0].number != "1"
            and words[size - 1].key not in MEASURES
            and (size < len(words) or is_spelt)
        )

    def _is_quantity(self, span: Span) -> bool:
        words = content(words_of(span.text, self._language))
        return self._quantity(words) == len(words)

    def _quantity(self, words: list[Word]) -> int:
        """How many of the first words say how much there is of something. A sum or an age is no such thing."""
        size = next((at for at, word in enumerate(words) if kind(word) != "count"), len(words))
        following = words[size].key if 0 < size < len(words) else None
        if following in MEASURES:
            return size + 1
        return 0 if following in UNITS or following in self._habits.units else size

    def _pieces(self, text: str, words: list[Word]) -> Iterator[list[Word]]:
        """Cut after a quantity, and at joints that the examples have at a span's edge and never inside it."""
        size = self._quantity(words) if self._counted else 0
        if 0 < size < len(words) and joint(text, words[size - 1], words[size]).link != TIGHT:
            yield words[:size]
            words = words[size:]
        piece, wanted = words[:1], True
        for left, right in pairwise(words):
            between = joint(text, left, right)
            is_value = between.right != "word" or right.key in self._habits.firsts or between.link == SPACE
            # Only a counted thing sheds what follows: "loss of sensation" is not a "loss".
            if self._is_edge(between) and (is_value or self._counted):
                if wanted:
                    yield piece
                piece, wanted = [], is_value
            piece.append(right)
        if wanted:
            yield piece

    def _is_edge(self, between: Joint) -> bool:
        habits = self._habits
        if (
            self.label.spans == "one"
            or habits.inside[between]
            or between.link in (TIGHT, LIST)
            or between.left == "count"
        ):
            return False
        if between.link == SPACE or between.left != "word":
            return habits.between[between] >= (1 if "figure" in between else 2)
        edges = habits.between + habits.after
        alike = (seen for seen in edges if seen.link not in (SPACE, TIGHT, LIST) and seen[::2] == between[::2])
        return habits.spans >= _ENOUGH_SPANS and sum(edges[seen] for seen in alike) >= 2

    def _specific(self, text: str, words: list[Word]) -> list[Word]:
        """Without generic words at its edges. "titolare del bar" says no more about who it is than "titolare"."""

        def is_generic(word: Word) -> bool:
            return word.key in self._generic and not (word.capital and len(words) > 1 and word is not words[0])

        while words and is_generic(words[0]):
            between = joint(text, words[0], words[1]) if len(words) > 1 else None
            words = words[1:] if between and (between.link in (SPACE, LIST) or between.right == "count") else []
        while words and is_generic(words[-1]):
            words = words[:-1]
        return words

    def _completed(self, text: str, words: list[Word], at: Range) -> Range:
        """With the word before a name, as in "bar Roma", if the examples always take that in."""
        start, end = at
        described = Joint("word", SPACE, "name")
        is_usual = self._habits.inside[described] >= _ENOUGH_SIGHTINGS and not self._habits.before[described]
        if is_usual and kind(words[0]) == "name":
            for word in words_of(text, self._language, max(0, start - _REACH), start)[-1:]:
                gap = text[word.end : start]
                if kind(word) == "word" and not word.stop and gap[:1] == " " and is_boundary(text, word.start):
                    if gap == " ":
                        start = word.start
                    elif text[end : end + 1] == PAIRS.get(gap[1:]):
                        start, end = word.start, end + 1
        return start, end
