"""When a message was sent, in any locale's layout. Neither the order of day and month nor the zone is guessed."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from verbale.readers.dates import readings
from verbale.readers.source import Columns, DateOrder

_PARTS_OF_DAY = {  # the hour at which each begins, to its names
    0: "a.m., vorm., vormittags, morgens, f.m., dop., in the morning, da manhã, da madrugada, de la mañana, "
    "de la madrugada, π.μ., öö, sa, ص, ق.ظ., 上午, 早上, 清晨, 凌晨, 午前, 오전",
    11: "mittags, noon, meio-dia, del mediodía, 中午",
    12: "p.m., nachm., nachmittags, abends, e.m., odp., in the afternoon, in the evening, da tarde, da noite, "
    "de la tarde, de la noche, μ.μ., ös, ch, م, ب.ظ., 下午, 傍晚, 晚上, 午後, 오후",
    18: "nachts, at night, midnight, meia-noite, 半夜",
}
_BEGINS = {re.sub(r"[.\s]", "", name): hour for hour, names in _PARTS_OF_DAY.items() for name in names.split(",")}
_PART = "(?i:{})".format(
    "|".join(
        name.strip().replace(" ", r"\s").replace(".", r"\.?\s?").removesuffix(r"\s?")
        for name in sorted(",".join(_PARTS_OF_DAY.values()).split(","), key=len, reverse=True)
    )
)
DAY = r"\d{1,4}[./\-年]\s?\d{1,2}[./\-月]\s?\d{1,4}(?:[.日]|\s?[гр]\.)?"
AT = r"[,،]?\s(?:(?:à|às|um|klo|kl\.?|at|ore|alle|a\slas)\s)?"
CLOCK = rf"(?:{_PART}\s?)?\d{{1,2}}(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?(?:\s?{_PART})?"

_CLOCK = re.compile(rf"(?:({_PART})\s?)?(\d{{1,2}})(?:[:.]|\sh\s)(\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?(?:\s?({_PART}))?")
_ZONE = re.compile(r"(?:UTC|GMT|Z|(?=[+-]))\s?(?:([+-])(\d\d?)(?::?(\d\d))?)?\)?$")
_STAMP = re.compile(rf"(?:({DAY}|.{{6,30}}?[^\W\d]\W+\d{{4}}|\w+\W+\d\d?\W+\d{{4}})(?:T|\s-\s|\s*{AT}))(.+)")
_YEARS = range(1970, 2060)  # any other is of another calendar


class Moment(NamedTuple):
    """`day` is as written, since its order is settled later. `zone` is the one that the file states."""

    day: str
    clock: time | None
    zone: timezone | None = None

    @classmethod
    def of(cls, instant: datetime) -> "Moment":
        offset = instant.utcoffset()
        return cls(instant.date().isoformat(), instant.time(), None if offset is None else timezone(offset))


@lru_cache(maxsize=2**17)
def clock_of(written: str) -> tuple[time | None, timezone | None]:
    if not (found := _CLOCK.match(written)):
        return None, None
    before, hour, minute, second, after = found.groups()
    hours = int(hour)
    if (part := before or after) and hours <= 12:
        begins = _BEGINS[re.sub(r"[.\s]", "", part.lower())]
        hours = (begins + (hours - begins) % 12) % 24
    with suppress(ValueError):
        return time(hours, int(minute), int(second or 0)), zone_in(written[found.end() :])
    return None, None


def zone_in(written: str) -> timezone | None:
    """The offset at the end of `21:35(UTC+1)`, `21:35+01:00` or a heading such as `Time (UTC)`."""
    if not (found := _ZONE.search(written.strip())):
        return None
    offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return timezone(-offset if found[1] == "-" else offset)


def moment_of(written: str, zone: timezone | None = None) -> Moment | None:
    """From a table's cell: a date with or without a time, Unix time, or Excel's count of days."""
    if not (written := written.strip()):
        return None
    if found := _STAMP.fullmatch(written):
        clock, stated = clock_of(found[2])
        if clock:
            return Moment(found[1], clock, stated or zone)
    elif re.fullmatch(r"\d{10}(\d{3}|\.\d+)?", written):
        return Moment.of(datetime.fromtimestamp(int(written[:10]), UTC))
    elif re.fullmatch(r"\d{5}[.,]\d+", written):
        seconds = round(float(written.replace(",", ".")) * 86_400)
        return Moment.of(datetime(1899, 12, 30, tzinfo=zone) + timedelta(seconds=seconds))
    return Moment(written, None)


@lru_cache(maxsize=2**15)
def days_of(written: str) -> dict[DateOrder, date]:
    days = {order: date.fromisoformat(iso) for order, iso in readings(written).items() if len(iso) == 10}
    return {order: day for order, day in days.items() if day.year in _YEARS}


def is_ambiguous(day: str) -> bool:
    return len(set(days_of(day).values())) > 1


def order_of(days: Iterable[str]) -> DateOrder | None:
    """The order that some of the dates prove, as 15/03/2024 does."""
    proven = {order for day in set(days) if len(found := days_of(day)) == 1 for order in found}
    return proven.pop() if len(proven) == 1 else None


def order_in_time(days: Sequence[str]) -> DateOrder | None:
    """The one order under which the dates never go back."""
    known = [found for day in days if len(found := days_of(day)) == 2]
    orders: tuple[DateOrder, ...] = ("dmy", "mdy")
    possible = [order for order in orders if all(one[order] <= later[order] for one, later in pairwise(known))]
    return possible[0] if len(possible) == 1 else None


def minute_of(moment: Moment | None) -> str:
    """The same in every export of a message, whatever options it is read with and whether or not the order is known."""
    day = next(iter(days_of(moment.day).values()), None) if moment else None
    if not (moment and day and moment.clock):
        return f"{moment.day} {moment.clock}" if moment else ""
    instant = datetime.combine(day, moment.clock)
    return (instant - moment.zone.utcoffset(None) if moment.zone else instant).isoformat(timespec="minutes")


class Calendar:
    """Dates a chat's messages, which come in turn. While the `order` is unknown it dates none, lest some jump ahead."""

    def __init__(self, order: DateOrder | None, columns: Columns) -> None:
        self._order, self._zone = order, ZoneInfo(columns.time_zone) if columns.time_zone else None
        self._last = self._repeated = datetime.min

    def day(self, moment: Moment) -> date | None:
        days = days_of(moment.day)
        return self._order and (days.get(self._order) or next(iter(days.values()), None))

    def meta(self, moment: Moment | None) -> dict[str, str]:
        if not moment or not (day := self.day(moment)):
            return {"time_text": f"{moment.day} {moment.clock or ''}".strip()} if moment else {}
        if moment.clock is None:
            return {"date": day.isoformat()}
        instant = datetime.combine(day, moment.clock, moment.zone)
        if self._zone and moment.zone:
            instant = instant.astimezone(self._zone)
        elif self._zone:  # the hour that comes twice in autumn shows as a step back in time
            if timedelta(minutes=5) < self._last - instant < timedelta(hours=1):
                self._repeated = instant
            self._last = instant
            instant = instant.replace(tzinfo=self._zone, fold=instant - self._repeated < timedelta(hours=1))
        written = instant.isoformat(timespec="seconds")
        return {"date": written[:10], "time": written}

    def zone(self, moments: Iterable[Moment]) -> str:
        stated = {moment.zone for moment in moments}
        return str(self._zone or ", ".join(sorted(str(zone or "unknown") for zone in stated)) or "unknown")
