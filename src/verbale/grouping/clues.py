"""What a bare text says of when, where and who. These are clues for comparing, found quickly; they are never values."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from verbale.core.words import words_of
from verbale.normalising.periods import ENGLISH_MONTHS, ITALIAN_MONTHS, MONTHS, WEEKDAYS

Clue = tuple[str, str]
"""A field of a profile, and a term in it."""

_WEEKDAYS = {name + "i" * name.endswith("d"): number for name, number in WEEKDAYS.items()}
_DAYS_AGO = {"ieri": 1, "yesterday": 1} | dict.fromkeys(("oggi", "stamattina", "stamane", "today", "tonight"), 0)
_BEFORE_PLACE = frozenset("in at near outside a ad presso via viale piazza corso strada largo vicolo".split())  # noqa: SIM905
_AFTER_PLACE = frozenset("street st avenue ave road rd drive lane boulevard blvd county park".split())  # noqa: SIM905
_AFTER_AGE = frozenset(("year", "years", "anni"))
_AGE = re.compile(r"(\d\d?)enn[ei]")
_NUMERIC_DATE = re.compile(r"\b(\d{4}-)?(\d\d?)(?(1)-|[/.])(\d\d?)(?(1)\b|[/.]\d\d)")
_DATELINE = re.compile(r"^(?:[A-Z]{3,} ?){1,3}(?=[.,(]| ?[-–—]| ?[A-Z][a-z])", re.MULTILINE)
_CUES = {*_WEEKDAYS, *_DAYS_AGO, *MONTHS, *_BEFORE_PLACE, *_AFTER_PLACE, *_AFTER_AGE}
_MONTH_NAMES = {*ITALIAN_MONTHS, *ENGLISH_MONTHS}
CALENDAR = frozenset((*_WEEKDAYS, *_MONTH_NAMES))


def is_cue(word: str) -> bool:
    return word in _CUES or word[:1].isdigit()


def clues_at(at: int, words: Sequence[str], written: Sequence[str], published: date | None) -> Iterator[Clue]:
    """Around the cue `words[at]`. `written` has the same words in their own letter case."""
    word, before, after = words[at], words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    if word in _WEEKDAYS:
        yield "weekdays", str(_WEEKDAYS[word])
        if published and not after.isdecimal():
            yield _day(published - timedelta((published.weekday() - _WEEKDAYS[word]) % 7))
    elif word in _DAYS_AGO and published:
        yield _day(published - timedelta(_DAYS_AGO[word]))
    elif word in MONTHS and (word in ITALIAN_MONTHS or written[at][0].isupper()):
        if days := [day for each in (before, after) if (day := each.rstrip("stndrho")).isdecimal() and len(day) < 3]:
            yield "days", f"{MONTHS[word]}-{int(days[0 if word in ITALIAN_MONTHS else -1])}"
    elif word in _BEFORE_PLACE and after not in CALENDAR:
        yield from _capitalised(words[at + 1 : at + 4], written[at + 1 : at + 4])
    elif word in _AFTER_PLACE and at and written[at][0].isupper():
        yield from _capitalised([before], [written[at - 1]])
    elif word in _AFTER_AGE and before.isdecimal():
        yield "ages", before
    elif age := _AGE.fullmatch(word):
        yield "ages", age[1]
    elif len(word) == 4 and word.isdecimal() and word[:2] in ("19", "20"):
        yield "years", word


def clues_in(lead: str) -> Iterator[Clue]:
    """The town of a dateline, and dates in numbers: in both orders, unless the year comes first."""
    for dateline in _DATELINE.findall(lead)[:1]:
        yield from (("places", word) for word in words_of(dateline))
    for year, first, second in _NUMERIC_DATE.findall(lead):
        for month, day in [(first, second)] if year else [(first, second), (second, first)]:
            with suppress(ValueError):
                yield _day(date(2000, int(month), int(day)))


def _day(day: date) -> Clue:
    return "days", f"{day.month}-{day.day}"


def _capitalised(words: Sequence[str], written: Sequence[str]) -> Iterator[Clue]:
    for word, as_written in zip(words, written, strict=True):
        if not as_written[0].isupper():
            return
        if word not in _AFTER_PLACE and word not in CALENDAR:
            yield "places", word
