"""A phrase that may be a date, with what its surroundings say about it."""

import re
from collections.abc import Callable
from datetime import datetime

from verbale.normalising.periods import WEEKDAYS, Period
from verbale.normalising.reading import Reading, pattern

WEEKDAY = r"(?:lune|marte|mercole|giove|vener)d(?:i\u0300|i'|[iìí])|" + "|".join(n for n in WEEKDAYS if n[-1] != "d")
LAST, NEXT = r"scors[oa]|passat[oa]|ultimo scorso|u\.s\.?|last", r"prossim[oa]|ventur[oa]|p\.v\.?|next"
_HOURS = {"matt|mane|morning": (6, 12), "pomeriggio|afternoon": (12, 18), "sera|evening": (18, 24), "nott": (22, 30)}
_HOURS["night"] = 18, 30
PART_OF_DAY = "mattin(?:ata|a|o)|pomeriggio|sera(?:ta)?|notte|morning|afternoon|evening|night"

_DUE = pattern(r"\b(?:a|per|entro|until|till|by|for) $")
_FUTURE = pattern(
    r"\b(?:\w+(?:[aei]r|[drv]r)(?:à|ò|anno|emo)|vediamo|sentiamo|veng[oa]|vieni|andiamo|vado|arrivo|torno"
    r"|will|\w+'ll|see you)\b"
)
_PAST = pattern(
    r"\b(?:(?:è|sono|siamo|sei|ho|hai|ha|abbiamo|hanno|era|erano|aveva|avevano) "
    r"(?:\w+ )?\w+(?:[aiut]t|[ers]s|[lnrs]t)[oaie]"
    r"|\w{2,}[aei]va(?:no)?|was|were|had|did|said|went|came|took|saw|met|(?-i:[a-z]{3,}ed))\b"
)


class Unsettled(Exception):
    """The phrase is a date, but the document does not say which."""


class Phrase:
    def __init__(self, reading: Reading, match: re.Match[str]) -> None:
        self.reading, self.match = reading, match
        self.used_reference: str | None = None

    def __getitem__(self, group: str) -> str:
        """In lower case, and empty if the form lacks it."""
        return (self.match.groupdict().get(group) or "").lower()

    def now(self, with_time: bool = False) -> datetime:
        reference = self.reading.reference(self.match.start())
        if reference is None or (with_time and not reference.has_time):
            raise Unsettled
        self.used_reference = reference.written
        return reference.moment

    @property
    def sentence(self) -> str:
        return self.reading.sentence(*self.match.span())

    @property
    def direction(self) -> int:
        """-1 for "last", 1 for "next" and 0 for neither."""
        word = self["before"] or self["after"]
        return 0 if not word else -1 if re.fullmatch(LAST, " ".join(word.split())) else 1 if re.match(NEXT, word) else 0

    @property
    def tense(self) -> int:
        """-1 if the sentence tells of the past, 1 of the future, and 0 if it does not show."""
        if _DUE.search(self.reading.before(self.match.start(), 12)):
            return 1
        return bool(_FUTURE.search(self.sentence)) - bool(_PAST.search(self.sentence)) or -self.reading.past


Form = tuple[str, Callable[[Phrase], Period]]
"""A pattern, and what reads its matches. A group named `date` marks the mention, where that is not the whole match."""


def part_of_day(day: Period, word: str) -> Period:
    return day.hours(*next(hours for stem, hours in _HOURS.items() if re.search(stem, word.lower())))
