"""Dates that count from when the text was written: "ieri sera", "lunedì scorso", "two weeks ago"."""

import re
from datetime import timedelta

from verbale.normalising.numbers import parse_number
from verbale.normalising.periods import WEEKDAYS, Period, Precision, period
from verbale.normalising.phrases import LAST, NEXT, PART_OF_DAY, WEEKDAY, Form, Phrase, Unsettled, part_of_day
from verbale.normalising.reading import pattern

_DAYS = {
    "l'altro ?ieri|altro ?ieri|ieri l'altro|avantieri|day before yesterday": -2,
    "dopo ?domani|day after tomorrow": 2,
    "ieri|yesterday": -1,
    "oggi|today": 0,
    "domani|tomorrow": 1,
}
_UNITS: dict[str, Precision] = {
    "minut[oi]|minutes?": "minute",
    "or[ae]|hours?": "hour",
    "giorn[oi]|days?": "day",
    "fine settimana|week-?end": "weekend",
    "settiman[ae]|weeks?": "week",
    "mes[ei]|months?": "month",
    "ann[oi]|years?": "year",
}
_UNIT, _LONG_UNIT = (f"(?P<unit>{'|'.join(list(_UNITS)[skipped:])})" for skipped in (0, 3))
_COUNT = r"(?<![\d][.,])(?P<count>\d{1,3}|[^\W\d]{1,20}(?:-[^\W\d]{3,5})?)(?: |')"
_HABIT = pattern(r"\b(?:ogni|il|la|di|every|each) $")
_SMALL_HOURS = 5


def _named_day(phrase: Phrase) -> Period:
    shift = next(shift for names, shift in _DAYS.items() if pattern(names).fullmatch(phrase["name"]))
    return period("day", phrase.now(), shift)


def _weekday(phrase: Phrase) -> Period:
    """ "Last" and "next" mean the nearest such day other than today. With neither, the sentence's tense decides."""
    now, weekday = phrase.now(), next(number for name, number in WEEKDAYS.items() if phrase["name"].startswith(name))
    behind, ahead = (now.weekday() - weekday) % 7, (weekday - now.weekday()) % 7
    if phrase.direction:
        return period("day", now, -(behind or 7) if phrase.direction < 0 else ahead or 7)
    if not phrase.tense or _HABIT.search(phrase.reading.before(phrase.match.start(), 10)):
        raise Unsettled
    return period("day", now, -behind if phrase.tense < 0 else ahead)


def _this_part(phrase: Phrase) -> Period:
    return part_of_day(period("day", phrase.now(), int(phrase["name"] == "domattina")), phrase["name"])


def _night(phrase: Phrase) -> Period:
    """ "Stanotte" is the night before or the night after."""
    now = phrase.now()
    direction = phrase.direction or phrase.tense or (phrase["name"] == "tonight")
    is_under_way = not phrase.direction and now.hour < _SMALL_HOURS and ":" in (phrase.used_reference or "")
    if not (direction or is_under_way):
        raise Unsettled
    return part_of_day(period("day", now, -1 if direction < 0 or is_under_way else 0), phrase["name"])


def _unit(phrase: Phrase) -> Precision:
    return next(unit for names, unit in _UNITS.items() if pattern(names).fullmatch(phrase["unit"]))


def _neighbour(phrase: Phrase) -> Period:
    return period(_unit(phrase), phrase.now(), phrase.direction)


def _counted(phrase: Phrase) -> Period:
    if (count := parse_number(phrase["count"])) is None or count % 1:
        if re.fullmatch("qualche|alcun[ie]|poch[ie]|divers[ie]|molt[ie]|mezz[oa]?|few|several|some", phrase["count"]):
            raise Unsettled
        raise ValueError
    unit, shift = _unit(phrase), int(count) * (-1 if phrase["ago"] else 1)
    if unit not in ("minute", "hour"):
        return period(unit, phrase.now(), shift)
    moment = phrase.now(with_time=True) + timedelta(**{f"{unit}s": shift})
    slack = timedelta(minutes=30 if unit == "hour" else 0)
    return Period(moment - slack, moment + slack, unit)


FORMS: list[Form] = [
    (rf"(?<!giorno\sd.)(?P<name>{'|'.join(_DAYS)})", _named_day),
    (rf"(?:(?P<before>{LAST}|{NEXT}) )?(?P<name>{WEEKDAY})(?: (?P<after>{LAST}|{NEXT}))?", _weekday),
    (rf"(?P<name>stamattina|stamane|stamani|stasera|domattina|(?:quest[ao]|this) (?!n)(?:{PART_OF_DAY}))", _this_part),
    (r"(?P<name>stanotte|questa notte|tonight)", _night),
    (rf"(?P<before>{LAST}) (?P<name>notte|night)", _night),
    (rf"(?P<name>notte) (?P<after>{LAST})", _night),
    (
        rf"(?<!the\s)(?P<before>{LAST}|{NEXT}|quest[oa]?|this)(?: |')(?!anni|mesi|settimane|\w+s\b){_LONG_UNIT}",
        _neighbour,
    ),
    (rf"(?!anni|mesi|settimane){_LONG_UNIT} (?P<after>scors[oa]|prossim[oa]|passat[oa]|ventur[oa])", _neighbour),
    (rf"{_COUNT}{_UNIT} (?P<ago>fa|ago|or sono)", _counted),
    (rf"[tf]ra {_COUNT}{_UNIT}(?! e\b)", _counted),
    (rf"(?:in )?{_COUNT}{_UNIT}(?: from now|'? time)", _counted),
]
DAYS = (_named_day, _weekday)
"""What a part of the day may follow."""
