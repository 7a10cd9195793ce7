"""How many: "eight", "at least 8", "tra 5 e 7", "a dozen", "decine", "no one"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from verbale.normalising.numbers import SCALES, parse_number
from verbale.normalising.reading import pattern

_WORD = re.compile(r"\d{1,3}(?:[.,]\d{3})+(?!\d)|\d+(?:[.,:/]\d+)*|[^\W\d_]+")
_NONE = pattern(
    r"no[- ]one\b|no-one\b|nobody\b|none\b|no\b(?![.,])|without\b|nessun[oa]?\b|senza\b"
    r"|non (?:ci (?:sono|sarebbero)(?: stat[ie])?|si (?:sono )?registra\w+|si segnalano|risultano"
    r"|(?:ha|hanno) (?:provocato|causato|fatto))\b"
)
_EXACT = {"half a dozen": 6, "mezza dozzina": 6, "both|entramb[ie]|a pair|double|duplice": 2, "triple|triplice": 3}
_ROUGH = {"a (?:young |married |elderly )?couple|un paio": 2, "un centinaio": 100, "un migliaio": 1_000}
_ROUGH |= {
    f"una {stem}ina": 10 * tens
    for tens, stem in enumerate(["dec", "vent", "trent", "quarant", "cinquant", "sessant", "settant", "ottant"], 1)
} | {"una quindicina": 15}
_LEAST = {
    "several|multiple|numerous|many|divers[ie]|alcun[ie]|numeros[ie]|molt[ie]": 2,
    "decine": 20,
    "dozens|dozzine": 24,
    "scores": 40,
    "hundreds|centinaia": 200,
    "thousands|migliaia": 2_000,
}
_IDIOMS = [*_EXACT.items(), *_ROUGH.items(), *_LEAST.items()]
_IDIOM = pattern("(?:" + "|".join(f"({words})" for words, _ in _IDIOMS) + r")\b")
_DOZEN = pattern(r" dozzin[ae]\b| dozen\b")
_BEFORE = pattern(
    r"\b(?:(?P<least>at least|no (?:fewer|less) than|almeno|non meno di)"
    r"|(?P<most>up to|as many as|at most|no more than|fino a|al massimo|non più di)"
    r"|(?P<over>more than|(?<!\wed\s)over|oltre|più di)|(?P<under>(?:fewer|less) than|meno di)"
    r"|(?P<about>about|around|some|nearly|almost|roughly|approximately|an estimated|circa|quasi)"
    r"|(?P<between>between|[tf]ra(?: i| le)?)) $"
)
_UNTIL = pattern(r"[-–]| (?:to|or|o|(?P<and>and|e(?: i| le)?)) ")
_OR_MORE = pattern(r" (?:or more|o più)\b")
_RISE = pattern(r"\bfrom $")
_ARTICLES = ("a", "an", "un", "una", "uno")
_OPENERS = (*_ARTICLES, "non", "half", "mezza")  # of what takes several words
_LONGEST = 6  # words


class Quantity(NamedTuple):
    """`value` is the number that the words give, or the nearest that they allow. An `article` may not be a count."""

    start: int
    end: int
    value: int
    low: int | None = None
    high: int | None = None
    approximate: bool = False
    article: bool = False


def find_quantities(text: str) -> Iterator[Quantity]:
    """Whole numbers only, in order."""
    words, reached = list(_WORD.finditer(text)), 0
    starts = {word.start(): number for number, word in enumerate(words)}
    for number, word in enumerate(words):
        if word.start() < reached or not _may_begin(word[0].lower()) or not (found := _bare(text, words, number)):
            continue
        following = _bare(text, words, number + 1) if found.article and number + 1 < len(words) else None
        if following and not text.startswith("-", following.end):  # "fino a 10", unlike "a 45-year-old"
            continue
        before = _BEFORE.search(text, max(found.start - 20, reached), found.start)
        link = _UNTIL.match(text, found.end)
        other = _bare(text, words, starts[link.end()]) if link and link.end() in starts else None
        is_between = bool(before and before["between"])
        if link and other and found.value < other.value and not found.article and is_between >= bool(link["and"]):
            if _RISE.search(text, max(found.start - 6, 0), found.start):  # "rose from 5 to 7"
                continue
            start = before.start() if before and is_between else found.start
            found = Quantity(start, other.end, found.value, found.value, other.value)
        elif before and not is_between and not (found.article and word[0].lower() in ("a", "an")):
            found = _bounded(found._replace(start=before.start(), article=False), before.lastgroup)
        elif more := _OR_MORE.match(text, found.end):
            found = _bounded(found._replace(end=more.end()), "least")
        reached = found.end
        yield found


@lru_cache(maxsize=2**16)
def _may_begin(word: str) -> bool:
    return bool(word in _OPENERS or _NONE.match(word) or _IDIOM.match(word) or parse_number(word) is not None)


def _bounded(found: Quantity, bound: str | None) -> Quantity:
    if bound == "about":
        return found._replace(approximate=found.low is None)
    value = max(found.value + {"over": 1, "under": -1}.get(bound or "", 0), 0)
    low, high = (value, None) if bound in ("least", "over") else (None, value)
    return found._replace(value=value, low=low, high=high, approximate=False)


def _bare(text: str, words: list[re.Match[str]], number: int) -> Quantity | None:
    start, first = words[number].start(), words[number][0].lower()
    if (none := _NONE.match(text, start)) and not re.match(r"no \w+ than", text[start : start + 14].lower()):
        return Quantity(start, none.end(), 0)
    if idiom := _IDIOM.match(text, start):
        spellings, value = _IDIOMS[(idiom.lastindex or 1) - 1]
        return Quantity(start, idiom.end(), value, value if spellings in _LEAST else None, None, spellings in _ROUGH)
    if first == "half" or first.startswith("mezz") or parse_number(first) is None:
        return None
    run = words[number : number + _LONGEST]
    for last in reversed(run if first.isalpha() else run[:2]):
        spelt = text[start : last.end()]
        if last is not run[0] and (last[0].lower() in _ARTICLES or (len(last[0]) == 1 and last[0].lower() in SCALES)):
            continue
        if (amount := parse_number(spelt)) is not None and not amount % 1:
            if dozen := _DOZEN.match(text, last.end()):
                return Quantity(start, dozen.end(), int(amount) * 12)
            return Quantity(start, last.end(), int(amount), article=spelt.lower() in _ARTICLES)
    return None
