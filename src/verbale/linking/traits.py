"""What tells namesakes apart: the birth, age and tax code that follow a person's name, and the town of a street."""

import re
from typing import Any

from verbale.core.entries import Entry

Traits = dict[str, Any]

REACH = 160  # characters after a name
_MONTHS = "gen|jan feb mar apr mag|may giu|jun lug|jul ago|aug set|sep ott|oct nov dic|dec".split()  # noqa: SIM905
_BORN = re.compile(
    r"(?i)\W{1,4}(?:[^\W\d]+\W+){0,3}?(?:nat[oa]|born|classe|cl\.|n\.)\D{1,50}?"
    r"(?:(?P<day>\d\d?)(?:[./-](?P<month>\d\d?)[./-]|\S{0,2} (?P<named>[a-z]{3})[a-z]*,? )|\d\d?, )?"
    r"(?P<year>1[89]\d\d|20\d\d)\b"
)
_AGE = re.compile(
    r"(?i)[ ,(]{1,3}(?:(?:di |un |una |aged |age )?(\d\d?) ?(?:anni|enne|years?|-year)|(?:aged? )?([1-9]\d)[,)](?!\d))"
)
_TAX_CODE = re.compile(r"\b[A-Z]{6}[\dL-V]{2}[A-EHLMPRST][\dL-V]{2}[A-Z][\dL-V]{3}[A-Z]\b")
_STREET = re.compile(r"(?i)^(via|viale|vicolo|piazza|piazzale|corso|largo|strada) | (street|road|avenue|square|lane)$")
_TOLERANCES = {"year": 2, "age": 10}  # an age with no date may have been given years ago


def traits_after(text: str, date: object) -> Traits:
    """`text` follows the name, up to the next person's. `date` is the document's."""
    traits: Traits = {}
    if born := _BORN.match(text):
        traits["year"] = int(born["year"])
        named = (born["named"] or "?").lower()
        if month := born["month"] or next((n for n, names in enumerate(_MONTHS, 1) if named in names), None):
            traits["born"] = f"{born['year']}-{int(month):02}-{int(born['day']):02}"
    elif age := _AGE.match(text):
        years, today = int(age[1] or age[2]), re.match(r"[0-9]{4}", str(date))
        traits = {"year": int(today[0]) - years} if today else {"age": years}
    if code := _TAX_CODE.search(text):
        traits["tax code"] = code[0]
    return traits


def is_street(name: str) -> bool:
    return bool(_STREET.search(name))


def traits_in(entry: Entry) -> Traits:
    """A knowledge base gives them in `meta.born`, or in the description."""
    if born := re.fullmatch(r"([0-9]{4})(-[0-9]{2}-[0-9]{2})?", str(entry.meta.get("born"))):
        return {"year": int(born[1])} | ({"born": born[0]} if born[2] else {})
    return traits_after(f", {entry.description[:REACH]}", None)


def agreement(one: Traits, other: Traits) -> bool | None:
    """Whether two descriptions fit one person; None where they have no trait in common."""
    common = one.keys() & other.keys()
    if "tax code" in common:
        common = {"tax code"}
    return all(_fits(name, one[name], other[name]) for name in common) if common else None


def _fits(name: str, one: Any, other: Any) -> bool:
    if name in _TOLERANCES and isinstance(one, int) and isinstance(other, int):
        return abs(one - other) <= _TOLERANCES[name]
    return bool(one == other)
