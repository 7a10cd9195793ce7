"""Dates in Italian and English, each as a period with its precision."""

import re
from collections.abc import Iterator

from verbale.core.text import Range
from verbale.normalising import calendar_dates, relative_dates
from verbale.normalising.periods import Period
from verbale.normalising.phrases import PART_OF_DAY, Phrase, Unsettled, part_of_day
from verbale.normalising.reading import Found, Reading, pattern

_FORMS = [
    (pattern(rf"(?<!\w)(?:{source})(?!\w)"), read) for source, read in calendar_dates.FORMS + relative_dates.FORMS
]
_PART = pattern(rf" (?:(?:di|in|nel) )?({PART_OF_DAY})\b")
_CLOCK = pattern(
    r",? (?P<time>(?:alle(?: ore)?|ore|verso le|intorno alle|at) (?P<hour>[01]?\d|2[0-3])(?:[:.,](?P<minute>[0-5]\d))?"
    r"(?: ?(?P<half>[ap])\.?m\b)?)(?![\w%]|[.,:]\d| e (?:mezz|un quarto|\d)| meno\b)"
)


def find_dates(reading: Reading) -> Iterator[Found]:
    for form, read in _FORMS:
        for match in form.finditer(reading.text):
            start, end = match.span("date" if "date" in form.groupindex else 0)
            phrase = Phrase(reading, match)
            part = _PART.match(reading.text, end) if read in relative_dates.DAYS else None
            end = part.end() if part else end
            try:
                found = read(phrase)
                if part and found.precision == "day":
                    found = part_of_day(found, part[1])
                found, evidence = _at_its_time(found, _CLOCK.match(reading.text, end))
            except Unsettled:
                yield Found(start, end, None)
            except (ValueError, OverflowError):  # no such day
                continue
            else:
                first, last = found.bounds
                parts = {"start": first, "end": last, "precision": found.precision}
                yield Found(start, end, reading.value(str(found), evidence, phrase.used_reference, **parts))


def _at_its_time(day: Period, clock: re.Match[str] | None) -> tuple[Period, list[Range]]:
    """A time that may be morning or evening is left out, unless the part of the day settles it."""
    if not clock or day.precision not in ("day", "part of day"):
        return day, []
    hour, minutes = int(clock["hour"]), int(clock["minute"] or 0) / 60
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    is_plain = clock["half"] or hour > 12 or clock["hour"].startswith("0") or "ore" in clock["time"].lower()
    midnight = day._replace(first=day.first.replace(hour=0))
    length, precision = (1 / 60, "minute") if clock["minute"] else (1, "hour")
    starts = [hour, hour + 24] if is_plain else [hour, hour + 12, hour + 24]
    times = [midnight.hours(start + minutes, start + minutes + length, precision) for start in starts]  # type: ignore[arg-type]
    fitting = [
        t for t in times if day.first <= t.first <= (day.last if day.precision != "day" else day.hours(0, 24).last)
    ]
    return (fitting[0], [clock.span("time")]) if len(fitting) == 1 else (day, [])
