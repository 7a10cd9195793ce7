"""The date of a row or record, as ISO 8601. The order of day and month is settled per file and never guessed."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from verbale.core.records import Document
from verbale.readers.source import DateOrder, OptionNeeded

_MONTH_NAMES = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "january february march april may june july august september october november december",
)
_MONTHS = {
    name[:length]: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_TIME = re.compile(r"\d{1,2}:\d\d.*|\b(?:ore|alle)\b.*")
_WEEKDAY = re.compile(r"^(?:(?:lun|mer|gio|ven|sab|dom|mon|tue|wed|thu|fri|sat|sun|marted)\w*|mar(?=\W+\d+\W+[a-z]))")
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)


class Dates:
    """Reads the dates of one file. `column` gives them all, and is called only if one of them is ambiguous."""

    def __init__(self, order: DateOrder | None, column: Callable[[], Iterable[Any]]) -> None:
        self._given = order
        self._column = column

    @cached_property
    def _order(self) -> DateOrder | None:
        if self._given:
            return self._given
        proven = {order for value in self._column() if len(found := readings(value)) == 1 for order in found}
        return proven.pop() if len(proven) == 1 else None

    def iso(self, value: Any) -> str | None:
        found = readings(value)
        if len(set(found.values())) < 2:
            return next(iter(found.values()), None)
        if self._order is None:
            raise OptionNeeded(
                f"the date `{value}` may be {found['dmy']} or {found['mdy']}, and the other dates do not settle "
                "it. Give --date-order dmy or --date-order mdy."
            )
        return found[self._order]

    def stamp(self, document: Document, value: Any) -> None:
        """Set `meta.date`. A value that says more than the day, or is no date, is kept in `meta.date_text`."""
        if value is None or not (written := str(value).strip()):
            return
        if iso := self.iso(value):
            document.meta["date"] = iso
        else:
            document.warnings.append(f"`{written}` was not understood as a date.")
        if not iso or _TIME.search(written):
            document.meta["date_text"] = written


def readings(value: Any) -> dict[DateOrder, str]:
    """What the value means under each order in which it is a date."""
    written = _WEEKDAY.sub("", _TIME.sub("", str(value).strip().lower()))
    orders: tuple[DateOrder, ...] = ("dmy", "mdy")
    found = {}
    for order in orders:
        try:
            found[order] = _parse(written, order)
        except (ValueError, OverflowError):
            continue
    return found


def _parse(written: str, order: DateOrder) -> str:
    if re.fullmatch(r"\d{5}([.,]\d+)?", written):  # Excel's count of days
        return str(_EXCEL_EPOCH + timedelta(days=int(written[:5])))
    if re.fullmatch(r"\d{10}(\d{3})?", written):  # Unix time, in seconds or milliseconds
        return str(_UNIX_EPOCH + timedelta(seconds=int(written[:10])))
    month = next((_MONTHS[word] for word in re.findall("[a-z]+", written) if word in _MONTHS), None)
    match re.findall(r"\d+", written):
        case [digits] if len(digits) == 8:
            return str(date.fromisoformat(digits))
        case [year] if len(year) == 4 and (month or year == written):
            return f"{year}-{month:02}" if month else str(year)
        case [first, second] if month:
            year, day = (first, second) if len(first) == 4 else (second, first)
            return str(date(_year(year), month, int(day)))
        case [first, second] if len(first) == 4 or len(second) == 4:
            year, number = (first, second) if len(first) == 4 else (second, first)
            return str(date(int(year), int(number), 1))[:7]
        case [year, number, day] if len(year) == 4:
            return str(date(int(year), int(number), int(day)))
        case [first, second, year] if not month:
            day, number = (first, second) if order == "dmy" else (second, first)
            return str(date(_year(year), int(number), int(day)))
    raise ValueError(written)


def _year(digits: str) -> int:
    """Two digits mean 1969 to 2068, as in POSIX."""
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    return int(digits) if len(digits) == 4 else int(digits) + (2000 if int(digits) < 69 else 1900)
