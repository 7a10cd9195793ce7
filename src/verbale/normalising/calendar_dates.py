"""Dates that name a day, a month or a year: "1° dicembre 1999", "March 5", "03/04/2024", "nel 1998"."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

from verbale.normalising.periods import ENGLISH_MONTHS, ITALIAN_MONTHS, MONTHS, Period, period
from verbale.normalising.phrases import LAST, NEXT, WEEKDAY, Form, Phrase, Unsettled

# Months that are also other words need their capital. Short forms need a day, and a year or a capital.
_CAPITALS = {"march": "(?-i:M)arch", "may": "(?-i:M)ay", "august": "(?-i:A)ugust"}
_NAMES = "|".join(_CAPITALS.get(name, name) for name in (*ITALIAN_MONTHS, *ENGLISH_MONTHS))
_SHORT_MONTH = r"(?P<month>(?-i:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec))\.?"
_MONTH, _ANY_MONTH = f"(?P<month>{_NAMES})", rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\.?"
_NUMBER = r"(?:[0-2]?\d|3[01])(?:[°ºo]|st|nd|rd|th)?|primo"
_DAY, _YEAR = rf"(?P<day>{_NUMBER})", r"(?P<year>(?:1\d|20)\d\d)(?![.,]\d)"
_ON = rf"(?<![\d][.,/:])(?:(?:{WEEKDAY}),? )?"
_BEFORE, _AFTER = rf"(?:(?P<before>{LAST}|{NEXT}) )?", rf"(?: (?P<after>{LAST}|{NEXT}))?"
_NUMERIC = r"(?<![\d][./-])(?P<first>\d\d?)(?P<mark>[./-])(?P<second>\d\d?)(?P=mark)"
_NO_MORE = r"(?![./-]\d)"
_UNITS = r"euro|€|lire|dollar|metri|m\b|km|kg|mg|ml|%|persone|people|abitanti|anni|years|punti|per cento"
_OTHER_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b|stesso anno|quell.anno|(?:same|that) year|\bogni\b|\bevery\b", re.I)
_YEARS_AHEAD = 10  # how far past the document's date a year of two digits may lie


def _day(phrase: Phrase) -> Period:
    day = 1 if phrase["day"] == "primo" else int(re.sub(r"\D", "", phrase["day"]))
    return _in_its_year(phrase, MONTHS.get(phrase["month"]) or int(phrase["month"]), day)


def _days(phrase: Phrase) -> Period:
    last = _day(phrase)
    if (first := int(phrase["first"])) >= last.first.day:
        raise Unsettled
    return last._replace(first=last.first.replace(day=first))


def _month(phrase: Phrase) -> Period:
    return _in_its_year(phrase, MONTHS[phrase["month"]], None)


def _year(phrase: Phrase) -> Period:
    return period("year", date(int(phrase["year"]), 1, 1))


def _numeric(phrase: Phrase) -> Period:
    """Italian and full stops put the day first. Otherwise the order must show in this or in another date."""
    first, second = int(phrase["first"]), int(phrase["second"])
    if min(first, second) not in range(1, 13) or max(first, second) > 31:
        raise ValueError
    if max(first, second) > 12 or first == second:
        return _in_its_year(phrase, min(first, second), max(first, second))
    is_european = phrase.reading.language == "it" or phrase["mark"] == "."
    orders = {True} if is_european else _day_comes_first(phrase.reading.text)
    if len(orders) != 1:
        raise Unsettled
    return _in_its_year(phrase, second, first) if True in orders else _in_its_year(phrase, first, second)


@lru_cache(maxsize=1)
def _day_comes_first(text: str) -> set[bool]:
    pairs = ((int(match["first"]), int(match["second"])) for match in re.finditer(rf"\b{_NUMERIC}\d\d", text))
    return {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second) <= 31}


def _in_its_year(phrase: Phrase, month: int, day: int | None) -> Period:
    """With no year, the one nearest to the document's date, unless the sentence speaks of another."""

    def within(year: int) -> Period:
        return period("month" if day is None else "day", date(year, month, 1 if day is None else day))

    if len(phrase["year"]) == 4:
        return within(int(phrase["year"]))
    within(2000)  # raises for a day that no year has
    now, direction = phrase.now(), phrase.direction
    if phrase["year"]:
        latest = now.year + _YEARS_AHEAD
        return within(latest - (latest - int(phrase["year"])) % 100)
    if not direction and _OTHER_YEAR.search(phrase.sentence):
        raise Unsettled
    today, near = period("day", now).first, []
    for year in range(now.year - 1, now.year + 2):
        with suppress(ValueError):  # 29 February
            near.append(within(year))
    if not (near := [p for p in near if not direction or (p.last < today if direction < 0 else p.first > today)]):
        raise Unsettled
    return min(near, key=lambda p: min(abs(p.first - today), abs(p.last - today)))


FORMS: list[Form] = [
    (rf"{_ON}{_DAY}(?: of | |-){_ANY_MONTH}(?:,? (?:del )?|-){_YEAR}", _day),
    (rf"{_ON}{_ANY_MONTH} {_DAY},? {_YEAR}", _day),
    (rf"{_BEFORE}{_ON}{_DAY} (?:of )?{_MONTH}{_AFTER}", _day),
    (rf"{_ON}(?!{'|'.join(ITALIAN_MONTHS)}){_MONTH} {_DAY}(?![.,:]\d)", _day),
    (rf"{_ON}{_SHORT_MONTH} {_DAY}(?![.,:]\d)", _day),
    (rf"{_ON}{_DAY} (?P<month>march|august)", _day),
    (rf"(?<![\d][.,/:])(?P<first>\d\d?)(?: al | all'| e (?:il )?|[-–]| to ){_DAY} {_MONTH}(?: {_YEAR})?", _days),
    (r"(?<![\d][./-])(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d)[-/](?P<day>\d\d)(?:T[\d:]{5,8}Z?)?" + _NO_MORE, _day),
    (rf"{_NUMERIC}{_YEAR}{_NO_MORE}", _numeric),
    (rf"(?=\d\d?/|\d\d.\d\d){_NUMERIC}(?P<year>\d\d){_NO_MORE}", _numeric),
    (rf"(?:il|del|dal|al) (?P<date>(?P<first>\d\d?)/(?P<second>\d\d)){_NO_MORE}", _numeric),
    (rf"{_MONTH},? (?:del |of )?{_YEAR}", _month),
    (rf"(?P<before>{LAST}|{NEXT}) {_MONTH}", _month),
    (rf"{_MONTH} (?P<after>{LAST}|{NEXT})", _month),
    (rf"(?:ad?|in|di|da|fine|inizio|metà|entro|since|until|early|late) (?P<date>{_MONTH})(?! (?-i:[A-Z]))", _month),
    (rf"(?:nel|del|dal|al|il|anno|in|since|until|year) (?P<date>{_YEAR})(?![/-]\d| ?(?:{_UNITS}))", _year),
]
