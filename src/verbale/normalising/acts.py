"""Codes and acts, each under one name however it is cited."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from verbale.normalising.periods import ITALIAN_MONTHS
from verbale.normalising.reading import pattern

# In an abbreviation, `~` stands for an optional full stop and space.
_CODES = {
    "disp. att. c.p.c.": "disp~att~(?:del )?(?:c~p~c|cod~proc~civ)",
    "disp. att. c.p.p.": "disp~att~(?:del )?(?:c~p~p|cod~proc~pen)",
    "disp. att. c.c.": "disp~att~(?:del )?(?:c~c|cod~civ)",
    "c.p.c.": "c~p~c|cod(?:ice)?~(?:di )?proc(?:edura)?~civ(?:ile)?",
    "c.p.p.": "c~p~p|cod(?:ice)?~(?:di )?proc(?:edura)?~pen(?:ale)?",
    "c.p.a.": "c~p~a|cod~proc~amm|codice del processo amministrativo",
    "c.c.": "c~c|cod(?:ice)?~civ(?:ile)?",
    "c.p.": "c~p|cod(?:ice)?~pen(?:ale)?",
    "c.d.s.": "c~d~s|cod(?:ice)?~(?:della )?strada",
    "cod. cons.": "cod(?:ice)?~(?:del )?cons(?:umo)?",
    "cod. nav.": "cod(?:ice)?~(?:della )?nav(?:igazione)?",
    "l. fall.": "l(?:egge)?~fall(?:imentare)?|l~f",
    "Cost.": "cost(?:ituzione)?",
    "l. 300/1970": "statuto dei lavoratori|st(?:at)?~lav",
    "TUB": "t~u~b|testo unico bancario",
    "TUF": "t~u~f",
    "TUIR": "t~u~i~r",
    "TUEL": "t~u~e~l",
    "TULPS": "t~u~l~p~s",
}
_TREATIES = {
    "ECHR": "cedu|echr|convenzione (?:europea (?:dei|sui)|(?:europea )?per la salvaguardia dei) diritti dell'uomo"
    "|european convention on human rights",
    "TFEU": "tfue|tfeu",
    "TEU": "tue|teu",
    "Regulation (EU) 2016/679": "gdpr|rgpd",
}
_KINDS = {
    "l. cost.": "l(?:egge)?~cost(?:ituzionale)?",
    "l.r.": "legge regionale|l~r(?:eg)?",
    "d.lgs.": "decreto legislativo|d~l~gs|d~l~vo|d~leg",
    "d.l.": "decreto[-\\s]{1,3}legge|d~l",
    "d.P.C.M.": "d~p~c~m|decreto del presidente del consiglio dei ministri",
    "d.P.R.": "d~p~r|decreto del presidente della repubblica",
    "d.m.": "decreto ministeriale|d~m",
    "r.d.": "regio decreto|r~d",
    "l.": "legge|l(?=\\.)",
}


def _either(table: dict[str, str]) -> str:
    return "|".join(f"(?P<n{index}>{source})" for index, source in enumerate(table.values())).replace("~", r"\.?\s?")


def _name(match: re.Match[str], table: dict[str, str]) -> str:
    return next(name for index, name in enumerate(table) if match[f"n{index}"])


_DATE = rf"(?:\d\d?[°º]? (?:{'|'.join(ITALIAN_MONTHS)}) |\d\d?[./-]\d\d?[./-])"
_N = r"(?:n(?:r|um|umero)?[.°º]{0,2} ?)"
_CODE = pattern(rf"(?<![\w.])(?:{_either(_CODES | _TREATIES)})(?!\w)")
_NUMBERED = pattern(
    rf"(?<![\w.])(?:{_either(_KINDS)})\.? ?(?:(?:del )?{_DATE}(?P<early>\d{{4}}),? {_N}(?P<late>\d{{1,4}})"
    rf"|{_N}?(?P<number>\d{{1,4}})(?: ?/ ?(?P<year>\d{{4}}|\d\d)|,? del(?: |l'){_DATE}?(?P<of>\d{{4}})))(?![\d/])"
)
_EUROPEAN = pattern(
    r"\b(?:(?P<regulation>regolamento|regulation|reg\.)|direttiva|directive|dir\.) "
    r"(?:\(?(?P<union>UE|EU|CEE?|EE?C)\)? )?"
    rf"(?:{_N}|no\.? )?(?P<number>\d{{1,4}}/\d{{1,4}})(?:/(?P<suffix>UE|EU|CEE?|EE?C))?\b"
)
_ENGLISH = re.compile(
    r"\b(?!(?:The|Under|In|See|By|This|That|An?)\s)"
    r"[A-Z][a-z]+(?:\s(?:(?:and|of|for)\s)?[A-Z][a-z]+){0,7}"
    r"\s(?:Act|Regulations),?\s(?:of\s)?(?:1[6-9]|20)\d\d\b"
    r"|\b\d\d?\s(?:U\.S\.C\.|C\.F\.R\.)\s?§{0,2}\s?\d+[a-z]?(?:\(\w\))*"
)
_UNIONS = {"UE": "EU", "CE": "EC", "CEE": "EEC"}
_OLDEST_SHORT_YEAR = 40  # "241/90" is of 1990, and "81/08" of 2008


class Act(NamedTuple):
    """One that `stands_alone` is a citation even with no article, which "c.c." is not."""

    start: int
    end: int
    parts: dict[str, str]
    stands_alone: bool = True
    is_italian: bool = False


def find_acts(text: str) -> Iterator[Act]:
    """Of those that start together, the last is the one meant."""
    for match in _CODE.finditer(text):
        name = _name(match, _CODES | _TREATIES)
        has_stop = "." in match[0] or match[0].lower() == "cost"
        end = match.end() + (has_stop and text.startswith(".", match.end()))
        is_named = match[0].lower().startswith(("codice ", "statuto")) or match[0] in ("Costituzione", "GDPR")
        yield Act(match.start(), end, {"act": name}, is_named, name in _CODES)
    for match in _NUMBERED.finditer(text):
        number, year = match["late"] or match["number"], match["early"] or match["year"] or match["of"]
        year = year if len(year) == 4 else f"{19 if int(year) >= _OLDEST_SHORT_YEAR else 20}{year}"
        parts = {"act": f"{_name(match, _KINDS)} {int(number)}/{year}", "number": str(int(number)), "year": year}
        yield Act(*match.span(), parts, is_italian=True)
    for match in _EUROPEAN.finditer(text):
        union = (match["union"] or match["suffix"] or "").upper()
        words = "Regulation" if match["regulation"] else "Directive", union and f"({_UNIONS.get(union, union)})"
        yield Act(*match.span(), {"act": " ".join(filter(None, [*words, match["number"]]))})
    for match in _ENGLISH.finditer(text):
        yield Act(*match.span(), {"act": " ".join(match[0].split())})
