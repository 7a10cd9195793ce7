"""Numbers as people write them: "1.234,56", "20mila", "due milioni e mezzo", "twenty-five thousand"."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from text_to_num import text2num

DIGITS = r"\d{1,3}(?:[ \xa0\u202f'’]\d{3}(?!\d)){1,5}(?:[.,]\d{1,2}(?!\d))?|\d{1,18}(?:[.,]\d{1,9}){0,6}"
TOKEN = re.compile(rf"{DIGITS}|[^\W\d_]+")
SCALES = {
    word: 10**power
    for power, words in {
        3: "mila k thousand",
        6: "milione milioni mln mio m million millions",
        9: "miliardo miliardi mld bn billion billions",
        12: "trillion trillions",
    }.items()
    for word in words.split()
}
_JOINERS, _HALVES = ("e", "and"), ("mezzo", "mezza", "half")
_ONE = ("un", "uno", "una", "a", "an", "one")


def parse_number(text: str, language: str | None = None) -> Decimal | None:
    """None unless all of `text` is one number. `language` settles whether "1,500" has decimals."""
    tokens = TOKEN.findall(text.lower().replace("half a ", "half "))
    if not tokens or TOKEN.sub("", text).strip(" \t\r\n\xa0\u202f-") or tokens[-1] in _JOINERS:
        return None
    total, scale, pending = Decimal(0), None, None
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if token in _JOINERS:
            if previous not in (*SCALES, "hundred"):
                return None
        elif token in _HALVES and scale and pending is None:
            total += Decimal(scale) / 2
        elif token == "hundred" and pending:
            pending *= 100
        elif (factor := SCALES.get(token)) and scale and factor > scale and pending is None:  # "20mila miliardi"
            total, scale = total * factor, factor
        elif factor and pending and (not scale or factor < scale):
            total, scale, pending = total + pending * factor, factor, None
        elif (value := _simple(token, language)) is not None and _may_follow(pending, value, previous, token):
            pending = (pending or 0) + value
        else:
            return None
    return total + (pending or 0)


def _may_follow(pending: Decimal | None, value: Decimal, previous: str, token: str) -> bool:
    """Only English strings words together, as in "two hundred and twenty five"."""
    if pending is None:
        return True
    return token.isalpha() and (previous in ("hundred", "and") or (previous.endswith("ty") and value < 10))


@lru_cache(maxsize=2**14)
def _simple(token: str, language: str | None) -> Decimal | None:
    if token[0].isdigit():
        return _digits(re.sub(r"[^\d.,]", "", token), language)
    if token in (*_ONE, *_HALVES):
        return Decimal(1 if token in _ONE else "0.5")
    for spoken in ("it", "en") if token not in (*SCALES, "hundred", "o") else ():
        with suppress(ValueError):
            return Decimal(text2num(token, spoken))
    return None


def _digits(written: str, language: str | None) -> Decimal | None:
    marks, groups = re.findall("[.,]", written), re.split("[.,]", written)
    if len(marks) == 1 and len(groups[1]) == 3 and len(groups[0]) <= 3 and groups[0] != "0":
        has_decimals = marks[0] == {"it": ",", "en": "."}.get(language or "")
    else:
        has_decimals = bool(marks) and marks.count(marks[-1]) == 1
    whole = groups[:-1] if has_decimals else groups
    if any(len(group) != 3 for group in whole[1:]):
        return None
    return Decimal("".join(whole) + (f".{groups[-1]}" if has_decimals else ""))
