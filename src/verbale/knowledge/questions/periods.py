"""The stretch of time that a question names: a year, a month or a day, what lies before or after, or a range."""

import re
from typing import NamedTuple

from verbale.knowledge.questions.wording import Wording

_MONTHS = {
    name: number % 12 + 1
    for number, name in enumerate(
        """january february march april may june july august september october november december gennaio febbraio marzo
        aprile maggio giugno luglio agosto settembre ottobre novembre dicembre""".split()  # noqa: SIM905
    )
}
_YEAR, _MONTH, _DAY = r"(?:1\d|20)\d\d", f"(?:{'|'.join(_MONTHS)})", r"\d\d?(?:st|nd|rd|th)?"
_DATE = rf"(?:the |il |l )?(?:year |anno )?({_YEAR}(?: \d\d){{0,2}}|(?:(?:{_DAY} )?{_MONTH} |{_MONTH} {_DAY} )(?:of |del )?{_YEAR})"  # noqa: E501
_RANGE = re.compile(rf"\b(?:between|from|tra|fra|dal?|dall) {_DATE} (?:and|to|until|ed?|al?|ad|all) {_DATE}\b")
_SIDES = "(before|prima d\\w+)|(after|dopo)|(since|from|dal?|dall)|(until|up to|by|fino al?|entro)"
_ONE = re.compile(rf"\b(?:(?:{_SIDES}) )?{_DATE}\b")


class Period(NamedTuple):
    """ISO dates from `low`, and before `high`. Either may be open."""

    low: str | None
    high: str | None

    def has(self, date: str) -> bool:
        return (self.low or "") <= date and (self.high is None or date < self.high)

    def __str__(self) -> str:
        return " and ".join([*([f">= {self.low}"] if self.low else []), *([f"< {self.high}"] if self.high else [])])


def find_period(wording: Wording) -> tuple[Period, int, int] | None:
    """The first period, and the places at which its words start and end."""
    text = " ".join(wording)
    if found := _RANGE.search(text):
        period = Period(_iso(found[1]), _iso(found[2], 1))
    elif found := _ONE.search(text):
        before, after, since, until, date = found.groups()
        low = None if before or until else _iso(date, bool(after))
        period = Period(low, None if after or since else _iso(date, not before))
    else:
        return None
    return period, len(text[: found.start()].split()), len(text[: found.end()].split())


def _iso(date: str, later: int = 0) -> str:
    """`later` adds to its last part. The result only bounds dates, so it need not be one."""
    words = date.split()
    numbers = sorted((int(found[0]) for word in words if (found := re.match(r"\d+", word))), key=lambda n: n < 1000)
    numbers[1:1] = [_MONTHS[word] for word in words if word in _MONTHS]
    numbers[-1] += later
    return "-".join(f"{number:02}" for number in numbers)
