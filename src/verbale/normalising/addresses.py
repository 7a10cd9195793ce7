"""Postal addresses: a street with a house number, and the postcode and town where they follow."""

import re
from collections.abc import Iterator

from verbale.normalising.periods import ITALIAN_MONTHS
from verbale.normalising.reading import Found, Reading, pattern

_KINDS = {"v.": "via", "v.le": "viale", "p.za": "piazza", "p.zza": "piazza", "p.le": "piazzale", "c.so": "corso"}
_KIND = "|".join(map(re.escape, _KINDS)) + (
    "|via|viale|vicolo|piazza|piazzale|piazzetta|corso|largo|strada|contrada|lungomare|lungotevere|borgo|località|calle"
)
_MONTH = "|".join(ITALIAN_MONTHS)
_WORD = r"(?-i:[A-ZÀ-Ý])(?:[^\W\d]{0,2}\.|[^\W\d]{1,25}(?:'[^\W\d]{0,20})?|'[^\W\d]{1,20})"
_LINK = r"(?:(?:d[aei]|de[il]|dell[aeo]|degli|al|sul|in|nell) |d'|dell'|nell')"
_NAME = rf"{_LINK}?{_WORD}(?:(?:[^\S\n]|-|(?<=\.)){_LINK}?{_WORD}){{0,4}}"
_NUMBER = (
    rf"(?P<number>\d{{1,4}}(?:/\w{{1,3}}|[a-z]| bis)?|snc)\b(?![.,:/]\d| (?:{_MONTH}|anni|euro|persone|km|metri)\b)"
)
_TOWN = rf"(?:[,\s–-]{{1,4}}(?P<postcode>\d{{5}})[,\s–-]{{1,3}}(?P<town>{_NAME})(?: \((?P<province>[A-Z]{{2}})\))?)?"
_ITALIAN = pattern(
    rf"(?<![\w.])(?P<kind>{_KIND})\s{{1,3}}(?P<street>(?:\d\d?|[IVX]{{1,5}}) (?:{_MONTH})|{_NAME})"
    rf",? (?:(?:al )?(?:n[.°r]{{0,2}}|numero|civico) ?)?{_NUMBER}{_TOWN}"
)
_TYPED_IN_HASTE = pattern(
    rf"\b(?:in|di) (?P<kind>via|viale|piazza|vicolo) (?P<street>[^\W\d]{{3,20}}(?: [^\W\d]{{4,20}})?) {_NUMBER}"
)
_NO_STREET = pattern(r"d[aei]|\w+(?:ale|ica|iva|ria|osa|ata|nte)\b|all|per\b|con\b")  # "in via principale 500"
_ENGLISH = re.compile(
    r"(?<![\w.,])(?P<number>\d{1,5}[A-Za-z]?),? "
    r"(?P<street>(?:(?:[A-Z][a-z]{1,20}|[NSEW]\.?|\d{1,3}(?:st|nd|rd|th)) ){1,3}"
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Blvd|Square|Place|Way|Terrace|Close|Gardens|Parkway)\b"
    r"(?: [NS][EW]\b)?)"
    r"(?:\.?,\s(?P<town>[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}),? (?:(?P<province>[A-Z]{2}) )?"
    r"(?P<postcode>\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b)?"
)


def find_addresses(reading: Reading) -> Iterator[Found]:
    text = reading.text
    hasty = (match for match in _TYPED_IN_HASTE.finditer(text) if not _NO_STREET.match(match["street"]))
    for match in (*_ITALIAN.finditer(text), *hasty, *_ENGLISH.finditer(text)):
        parts = {name: " ".join(part.split()) for name, part in match.groupdict().items() if part}
        if kind := parts.pop("kind", "").lower():
            name = (
                parts["street"].title() if parts["street"].isupper() or parts["street"].islower() else parts["street"]
            )
            parts["street"] = f"{_KINDS.get(kind, kind)} {name}"
        first = "{street} {number}" if kind else "{number} {street}"
        town = " ".join(
            filter(None, map(parts.get, ("postcode", "town") if kind else ("town", "province", "postcode")))
        )
        value = reading.value(", ".join(filter(None, [first.format_map(parts), town])), **parts)
        yield Found(match.start("kind" if kind else 0), match.end(), value)
