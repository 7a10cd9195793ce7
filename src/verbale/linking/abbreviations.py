"""Names that a text itself gives to one thing: `Banca Centrale Europea (BCE)`, `Mario Rossi, detto Tino`."""

import re

from verbale.core.records import Mention
from verbale.linking.kinds import Kind
from verbale.linking.names import Name, name_of

_OPENS = re.compile(r"(?i)\s*[(\[]\s*(?:(?:di seguito|d'ora in (?:poi|avanti)|hereinafter)[ ,:]+(?:anche )?)?[\"“«]?")
_CLOSES = re.compile(r"[\"”»]?\s*[)\],;]")
_ALIAS = re.compile(r"(?i)[ ,(]+(?:dett[oa]|alias|soprannominat[oa]|in arte|(?:also )?known as|a\.?k\.?a\.?) [\"“«']?")
_BEFORE_BRACKET = re.compile(r"([^.;:()\[\]\n]+?)\s*\($")
_LONGEST = 120


def abbreviates(short: Name, long: Name) -> bool:
    """Whether the letters of `short` occur in `long` in order, the first at the start of a word."""
    if not 0 < len(short.key) <= min(10, len(long.key) * 0.7):
        return False
    for at, word in enumerate(long.words):
        letters = iter("".join(long.words[at:]) if at else long.key if long.key[0] == word[0] else "".join(long.words))
        if word[0] == short.key[0] and all(letter in letters for letter in short.key):
            return True
    return False


def renames(text: str, first: Mention, second: Mention, kind: Kind) -> bool:
    """Whether a mention is given as another name of the one just before it."""
    if not 0 < second.start - first.end < 40:
        return False
    if _ALIAS.fullmatch(text, first.end, second.start):
        return True
    opening = _OPENS.fullmatch(text, first.end, second.start)
    if not (opening and _CLOSES.match(text, second.end)) or kind is Kind.CODE:
        return False
    short, long = sorted((name_of(first.text), name_of(second.text)), key=lambda name: len(name.key))
    if kind is Kind.THING or any(map(str.isalpha, opening[0])):
        return True
    return short.key == long.initials or (kind is Kind.ORGANISATION and abbreviates(short, long))  # not `Modena (MO)`


def spelt_out(text: str, mention: Mention) -> str | None:
    """The shortest run of words before a bracketed acronym that it abbreviates, as Schwartz and Hearst find it."""
    short = name_of(mention.text)
    if not (short.is_acronym and len(short.key) > 1 and _CLOSES.match(text, mention.end)):
        return None
    before = text[max(0, mention.start - _LONGEST) : mention.start]
    if not (before.endswith("(") and (clause := _BEFORE_BRACKET.search(before))):
        return None
    words = clause[1].split()
    runs = (" ".join(words[-size:]) for size in range(1, min(len(words), len(short.key) + 3) + 1))
    return next((run for run in runs if abbreviates(short, name_of(run))), None)
