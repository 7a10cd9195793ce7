"""A name taken apart into the words that count."""

import re
from functools import lru_cache
from typing import NamedTuple

from verbale.core.words import WORD, plain

_LEGAL_FORMS = frozenset("spa srl srls snc sas scarl scpa onlus inc ltd llc plc gmbh corp".split())  # noqa: SIM905
_MINOR = frozenset(
    "il lo la le gli l the of and et di del della dell dello dei degli delle de du des da von van per for "  # noqa: SIM905
    "sig sigra ra ssa signor signore signora signorina dott dottssa dottor dottore dottoressa avv avvocato prof "
    "professor professore ing geom rag arch on onorevole sen mons don mr mrs ms miss dr sir".split()
)
_MINOR_INSIDE = frozenset("edi")  # lower-case and before another word; "vitamin E" keeps its letter
PARTICLES = frozenset("di del della dell dello dei degli delle de da".split())  # noqa: SIM905
_TOKEN = re.compile(rf"({WORD.pattern})(\.?)")
_DOTTED_FORM = re.compile(r"(?i)(?<=\w\w),? s\. ?(p\. ?a|r\. ?l(\. ?s)?|n\. ?c|a\. ?s)\.?$")
_QUALIFIED = re.compile(r"(.+) \(([^()]+)\)")
_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = {roman: str(n) for n in range(2, 40) if len(roman := "X" * (n // 10) + _UNITS[n % 10]) > 1}
_LONGEST = 300


class Name(NamedTuple):
    """`minor` has the articles, prepositions, titles and legal forms; `cut` has the other `words` that end in a full
    stop. `key` is equal for spellings that differ only in letter case, accents, spaces and punctuation."""

    text: str
    key: str
    words: tuple[str, ...]
    cut: tuple[str, ...]
    minor: tuple[str, ...]

    @property
    def legal_form(self) -> str | None:
        return next((word for word in self.minor if word in _LEGAL_FORMS), None)

    @property
    def initials(self) -> str:
        return "".join([word[0] for word in self.words])

    @property
    def is_initials(self) -> bool:
        return all(len(word) == 1 for word in self.words) or (len(self.key) == 2 and self.text.isupper())

    @property
    def is_acronym(self) -> bool:
        """Such as `ONU`, `D.C.`, `CsA` or `5-FU`."""
        capitals = sum(map(str.isupper, self.text))
        return 0 < len(self.key) <= 6 and " " not in self.text and capitals * 2 > sum(map(str.isalpha, self.text))


def parse(text: str) -> Name:
    tidy = text[:_LONGEST]
    if "." in tidy:
        tidy = _DOTTED_FORM.sub(lambda form: " " + "".join(filter(str.isalpha, form[0])), tidy)
    tokens = _TOKEN.findall(tidy)
    every, words, cut, minor = [], [], [], []
    for at, (token, stop) in enumerate(tokens, 1):
        word = (_ROMAN.get(token) if at > 1 else None) or plain(token)
        every.append(word)
        if (word in _LEGAL_FORMS and at > 1) or (at < len(tokens) and _is_minor(word, token, stop)):
            minor.append(word)
        else:
            words.append(word)
            if stop:
                cut.append(word)
    return Name(text, "".join(every), tuple(words or every), tuple(cut), tuple(minor))


name_of = lru_cache(maxsize=2**16)(parse)


def _is_minor(word: str, token: str, stop: str) -> bool:
    if len(word) == 1:
        return not stop and (word == "l" or (token in _MINOR_INSIDE))
    return word in _MINOR and not (word in PARTICLES and token[0].isupper())  # "De Luca" is not "Luca"


def unqualified(name: str) -> tuple[str, str]:
    """`Teatro Verdi (Firenze)` as the name proper and what tells it from its namesakes."""
    match = _QUALIFIED.fullmatch(name) if name.endswith(")") else None
    return (match[1], match[2]) if match else (name, "")
