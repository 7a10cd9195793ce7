"""Stretches of the calendar, and the names of months and days."""

from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

Precision = Literal["minute", "hour", "part of day", "day", "weekend", "week", "month", "year"]

ITALIAN_MONTHS = "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre".split()  # noqa: SIM905
ENGLISH_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
MONTHS = {
    name[:length]: number
    for names in (ITALIAN_MONTHS, ENGLISH_MONTHS)
    for number, name in enumerate(names, 1)
    for length in (3, 4, None)
}
"""By name, and by its first three or four letters."""

WEEKDAYS = {
    name: number % 7
    for number, name in enumerate(
        ("luned", "marted", "mercoled", "gioved", "venerd", "sabato", "domenica",
         "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
    )
}  # fmt: skip
_MINUTE = timedelta(minutes=1)


class Period(NamedTuple):
    """From `first` to `last`, both included. Their times count only where `precision` is finer than a day."""

    first: datetime
    last: datetime
    precision: Precision

    @property
    def bounds(self) -> tuple[str, str]:
        length = 16 if self.precision in ("minute", "hour", "part of day") else 10
        return self.first.isoformat()[:length], self.last.isoformat()[:length]

    def __str__(self) -> str:
        """ISO 8601: a year, a month, a day, a minute or an interval."""
        first, last = (bound[: {"year": 4, "month": 7}.get(self.precision)] for bound in self.bounds)
        return first if first == last else f"{first}/{last}"

    def hours(self, start: float, end: float, precision: Precision = "part of day") -> "Period":
        """Counted from the midnight that begins this day."""
        return Period(self.first + timedelta(hours=start), self.first + timedelta(hours=end) - _MINUTE, precision)


def period(unit: Precision, within: date, shift: int = 0) -> Period:
    """The day, weekend, week, month or year that lies `shift` of them from the one `within` which a day falls."""
    day = datetime.combine(within, time())
    if unit in ("month", "year"):
        length = 12 if unit == "year" else 1
        first = day.year * 12 + (day.month - 1) // length * length + shift * length
        start, after = (datetime(months // 12, months % 12 + 1, 1) for months in (first, first + length))
        return Period(start, after - timedelta(1), unit)
    if unit in ("week", "weekend"):
        monday = day + timedelta(7 * shift - day.weekday())
        return Period(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6), unit)
    return Period(day + timedelta(shift), day + timedelta(shift), unit)


def to_the_day(written: str) -> str:
    """A period as `Period` writes it, without its times. A night belongs to the day on which it begins."""
    return written[:10] if "T" in written else written
