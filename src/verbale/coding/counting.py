"""Which number a keyword counts: "killing at least eight", "tre persone sono rimaste ferite", "no one was hurt"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from verbale.coding.keywords import is_negated
from verbale.core.text import Range
from verbale.normalising.quantities import Quantity, find_quantities
from verbale.normalising.reading import pattern

_KIN = (
    "son|daughter|child|baby|wife|husband|mother|father|brother|sister|(?:girl|boy)?friend|partner|driver|(?:body)?guard"
    "|figli[oa]|moglie|marito|madre|padre|fratello|sorella|compagn[oa]|amic[oa]|autista"
)
_MEASURED = pattern(
    r"[-\s]?(?:(?:years?|yrs?|months?|weeks?|days?|hours?|minutes?|seconds?|times|miles?|feet|yards?|blocks?|percent"
    r"|o'clock|st|nd|rd|th|yo|mm|km|kg|calib\w+|dollars?|euros?|ann[oi]|enn[ei]|mes[ei]|settiman[ae]|giorn[oi]|or[ae]"
    r"|minuti|volt[ae]|(?:chilo)?metri|per cento)\b|[ap]\.?m\b|%)"
)
_LABELLED = pattern(
    r"(?:[$€£#.]|\w-|\b(?:aged?|ages|turned|call(?:ed|ing)?|highway|route|interstate|alle|ore|civico|numero"
    r"|(?-i:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\w*\.?|(?-i:March|April|May|June|July)) )$"
)
_AGE = pattern(r"(?:,|\() ?$"), pattern(r" ?[,.)]")
_ASIDE = pattern(
    r"(?:[,(–—-]\s{0,2})?\b(?:including|among them|(?:[tf]ra|di) cui|[tf]ra (?:i|le) quali|compres[oaie])\b"
    r"[^.;()–—]{0,100}?(?:[,)–—]|(?=\s(?:were|was|have|died|sono|and (?:wound|injur|kill)))|(?=[.;]|$))"
)
_OBLIQUE = pattern(r"\b(?:in|on|at|by|with|near|su|con|nei|nelle|da) (?:the )?$")
_CLAUSE = pattern(r"[,;:]|\b(?:and|but|when|while|after|before|as|that|which|e|ed|ma|che|mentre|quando|dopo)\b")
_SAME_CLAUSE = pattern(
    r"\bwho\b|,[^,]{0,60},(?= (?:were|was|have|has|had|are|is|sono|è|hanno|ha)\b| $)|\b(?:shot|\w+ed) and\b"
)
_AND = pattern(r"(?: [\w'-]+){1,4}(?:,? (?:and|ed?)|,) ")
_OBJECT = pattern(  # unless it is a time
    r" (?:(?:the|his|her|their|him\w*|them\w*|people|il|lo|la|i|gli|le|su[oa])\b|l['’])"
    r"(?! ?(?:\d\d? \w+[eo]\b|(?:notte|sera|mattina|giorno|scors[oa]|altr[oa] (?:ieri|sera|notte)|night|day)\b))"
)
_UP_TO = pattern(
    r"(?:[\s:]+(?:rose|risen|rises|climbed|climbs|reached|reaches|stands|stood|has|had|have|is|was|now|to|at|of|another"
    r"|his|her|their|all|from \w+|sono|è|salit[oaie]|sale|a|ad|di|altr[ie]|stat[ie]|in tutto)(?=\s)){0,5}[\s:]+"
)
_TOLL = pattern("toll|deaths|bilancio|morti|feriti|vittime")
_RISEN = pattern(
    r"[^.;]{0,100}?\b(?:rose|risen|rises|climb\w+|reach\w+|stands|stood|jumped|salit[oaie]|sale)"
    r"(?: (?:from|da) \w+)?(?: (?:to|at|ad?))? "
)
_UNSURE = pattern(r"\b(?:else|other|altr[oaie]|serious\w*|grav\w+|word|details?|information|immediate\w*|if|whether)\b")
_UNREAL = pattern(r"\b(?:(?:could|would|might) have|potut[oa]|if|se) (?:[\w']+ ){0,2}$")
_OR = pattern(r",? (?:or|nor|o|né|ne') (?:\w+ )?")
_SINGULAR = pattern(r"\b(?:was|is|has|he|she|him|himself|herself|è|ha)\b(?: [\w']+){0,3} $")
_PLURAL = pattern(r"\b(?:were|are|sono)\b(?: [\w']+){0,3} $")
_SOMEONE = pattern(r"\b(?:his|her|their|(?:il |la )?(?:su[oa]|loro))(?= (?:[\w-]+ ){0,2}?(?:" + _KIN + r")\b)")
_KILLING = pattern(r"kill|murder|fatal|ucci[sd]")
_ONESELF = pattern(
    r"\b(?:and|then|before|e|poi|prima di) (?:\w+ ){0,5}?(?P<self>h(?:im|er)self|own life|suicid\w+|tolt[oa] la vita)\b"
)
_REACH, _NEAR = 8, 2  # words from a number to its keyword, and from a bare "no"
_LONGEST = 2_000  # characters of a sentence that are read at once


class Tally(NamedTuple):
    """What a keyword counts: one quantity, several that add up, or none where it only shows that there were some."""

    keyword: Range
    quantities: list[Quantity]
    is_plural: bool = False


@lru_cache(maxsize=512)
def countable(sentence: str) -> list[Quantity]:
    """The quantities that are no age, time, measure or label."""
    return [
        found
        for found in find_quantities(sentence)
        if not _MEASURED.match(sentence, found.end)
        and not _LABELLED.search(sentence, max(found.start - 12, 0), found.start)
        and not (sentence[found.start].isdigit() and _is_age_or_year(sentence, found))
    ]


def tallies(sentence: str, keywords: Sequence[Range]) -> Iterator[Tally]:
    """`keywords` are those of all the counts, in order, since a number belongs to only one of them."""
    for start in range(0, len(sentence), _LONGEST):
        if own := [(a - start, b - start) for a, b in keywords if start <= a < start + _LONGEST]:
            for keyword, quantities, is_plural in _tallies(sentence[start : start + _LONGEST + 100], own):
                moved = [q._replace(start=q.start + start, end=q.end + start) for q in quantities]
                yield Tally((keyword[0] + start, keyword[1] + start), moved, is_plural)


def _tallies(sentence: str, keywords: Sequence[Range]) -> Iterator[Tally]:
    text = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), sentence)  # "eight, including two children, died"
    keywords = [at for at in keywords if text[at[0]] != "\0"]
    quantities, previous = countable(text), None
    starts = {quantity.start for quantity in quantities}
    kin = (
        Quantity(*match.span(), 1, article=True) for match in _SOMEONE.finditer(text) if match.end() + 1 not in starts
    )
    quantities = sorted([*quantities, *kin])
    for number, at in enumerate(keywords):
        if _UNREAL.search(text, max(at[0] - 40, 0), at[0]):
            continue
        since = keywords[number - 1][1] if number else 0
        following = keywords[number + 1][0] if number + 1 < len(keywords) else None
        free = [q for q in quantities if since <= q.start and q.end <= at[0]]
        free = [q for q in free if not (previous and q in previous.quantities)]
        found = _after(text, [q for q in quantities if q.start >= at[1]], at, following) or _before(text, free, at)
        if previous and [q.value for q in previous.quantities] == [0] and _OR.fullmatch(text, since, at[0]):
            found = previous.quantities  # "no one was killed or injured"
        if found and _KILLING.match(text, at[0]) and (own := _ONESELF.search(text, found[-1].end, found[-1].end + 120)):
            found = [*found, Quantity(*own.span("self"), 1, article=True)]  # "killed two and then himself"
        if found and found[0].value == 0 and _UNSURE.search(text, found[0].end, at[1] + 8):
            continue
        if found or not is_negated(text, at[0]):
            previous = Tally(at, found, bool(_PLURAL.search(text, max(at[0] - 40, 0), at[0])))
            yield previous


def _after(text: str, quantities: list[Quantity], at: Range, following: int | None) -> list[Quantity]:
    """ "Killed two men and a woman", "the toll rose to 12"; but in "3 dead 5 hurt", 5 goes with the next keyword."""
    links = [_UP_TO, _RISEN] if _TOLL.search(text, *at) else [_UP_TO]
    linked = [n for n, q in enumerate(quantities[:4]) if any(link.fullmatch(text, at[1], q.start) for link in links)]
    start = max(linked, default=None)
    found: list[Quantity] = []
    for quantity in [] if start is None else quantities[start:]:
        is_next = following is not None and quantity.end <= following and _joins(text, quantity, following)
        if is_next or (found and not _AND.fullmatch(text, found[-1].end, quantity.start)):
            break
        found.append(quantity)
    while len(found) > 1 and text[found[-2].end : found[-1].start].rstrip().endswith(","):  # a list ends with "and"
        found.pop()
    return [] if found and found[0].article and text[at[1] : found[0].start].strip() == "at" else found


def _before(text: str, quantities: list[Quantity], at: Range) -> list[Quantity]:
    """ "Two men and a woman were killed"; but not "two gunmen killed the guard"."""
    subjects = [q for q in quantities if not _OBLIQUE.search(text, max(q.start - 12, 0), q.start)]
    if not subjects or _OBJECT.match(text, at[1]) or not _joins(text, subjects[-1], at[0]):
        return []
    found = subjects[-1:]
    for quantity in reversed(subjects[:-1]):
        link = _AND.fullmatch(text, quantity.end, found[0].start)
        if not link or not quantity.value or (len(found) == 1 and link[0].rstrip().endswith(",")):
            break
        found.insert(0, quantity)
    is_singular = _SINGULAR.search(text, found[-1].end, at[0])
    return found[-1:] if is_singular and found[-1].value <= 1 else [] if is_singular and len(found) > 1 else found


def _joins(text: str, quantity: Quantity, keyword: int) -> bool:
    gap = _SAME_CLAUSE.sub(" ", text[quantity.end : keyword].replace("\0", ""))
    is_bare = text[quantity.start : quantity.end].lower() in ("no", "without", "senza")
    return not _CLAUSE.search(gap) and len(gap.split()) <= (_NEAR if is_bare else _REACH)


def _is_age_or_year(sentence: str, found: Quantity) -> bool:
    opening, closing = _AGE
    is_set_off = opening.search(sentence, max(found.start - 3, 0), found.start) and closing.match(sentence, found.end)
    return bool(is_set_off or re.fullmatch(r"(?:19|20)\d\d", sentence[found.start : found.end]))
