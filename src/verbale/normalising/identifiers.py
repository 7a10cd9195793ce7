"""Phones, e-mail addresses, IBANs, tax codes and number plates. One whose check digits are wrong has no value."""

import re
from collections.abc import Iterator

import phonenumbers
from stdnum import iban
from stdnum.it import codicefiscale, iva

from verbale.core.language import stop_words
from verbale.normalising.reading import Found, Reading, pattern

_EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%-]{0,63}@(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}(?![\w@])")
_IBAN = re.compile(r"(?<!\w)[A-Z]{2}[ \xa0]?\d\d(?:[ \xa0\n-]?[A-Z\d]){11,30}(?!\w)", re.IGNORECASE | re.ASCII)
_ITALIAN_IBAN = re.compile(r"IT\W?\d\d\W?[A-Z](?:\W?\d){10}(?:\W?[A-Z\d]){12}(?!\w)", re.IGNORECASE)
_CODED = "[0-9LMNP-V]"  # letters replace digits where two people would share a code
_PERSONAL = pattern(rf"\b[A-Z]{{3}} ?[A-Z]{{3}} ?{_CODED}{{2}} ?[A-EHLMPRST] ?\d{_CODED} ?[A-Z]{_CODED}{{3}} ?[A-Z]\b")
_VAT = pattern(r"\b(?:IT ?)?\d{11}\b")
_TAX_CUE = pattern(r"\b(?:p\.? ?i(?:va)?|iva|c\.? ?f|(?:cod\w*\.? ?)fisc\w*|vat(?: \w+)?)\W{0,4}(?:n\W{1,3}|è |is )?$")
_PHONE = re.compile(r"(?<![\w+])(?<!\d[.,/-])(?:\(?\+ ?)?\(?\d(?:\)?[ \xa0./\u2011-]?\(?\d){6,24}(?!\w|[,:]\d)")
_PHONE_CUE = pattern(r"\b(?:tel|cell|fax|phone|mobile|call|chiam|numero|number|utenza|contatt|whatsapp|recapit)\D*$")
_PHONE_LABEL = pattern(r"\b(?:tel|cell|fax|phone)\w*\W{0,3}$")
_OTHER_CUE = pattern(
    r"(?:\b(?:n|nr|prot|cod|codice|ordine|fattura|pratica|conto|euro|lire|order|invoice|isbn)|€)\W{0,3}$"
)
_NO_PHONE = re.compile(r"\d\d?([./-])\d\d?\1\d{2,4}\b|\d{1,3}(?:\.\d{3})+$|\d+/(?:19|20)\d\d$|(?:19|20)\d\d-")
_SERIES = "[A-HJ-NPR-TV-Z]{2}"
_PLATE = pattern(rf"(?<![\w-])(?P<first>{_SERIES})[-\s]?\d{{3}}[-\s]?(?P<last>{_SERIES})(?![\w-])")
_PLATE_CUE = r"\b(?:targa|targat[oaie]|tg|plate|registration)\b\W{0,3}(?:(?:n|number|è|is|was)\W{1,3})?"
_CUED_PLATE = pattern(
    rf"{_PLATE_CUE}(?P<plate>(?-i:(?=[A-Z\s-]{{0,5}}\d)[A-Z\d]{{1,8}}(?:[-\s][A-Z\d]{{2,6}}){{0,2}}))\b"
)
_UNITS = ("kg", "km", "mg", "ml", "cm", "mm", "gr", "cv", "cc", "kw", "gb", "mb", "hp", "hz")


def phone_number(text: str, region: str | None = "IT") -> str | None:
    """The E.164 form of a valid number. `region` is the country of one that has no prefix."""
    try:
        number = phonenumbers.parse(text, region)
    except phonenumbers.NumberParseException:
        return None
    return (
        f"+{number.country_code}{phonenumbers.national_significant_number(number)}"
        if phonenumbers.is_valid_number(number)
        else None
    )


def find_emails(reading: Reading) -> Iterator[Found]:
    return (Found(*match.span(), reading.value(match[0].lower())) for match in _EMAIL.finditer(reading.text))


def find_ibans(reading: Reading) -> Iterator[Found]:
    """A match may run on into the next words, so each of its prefixes is tried."""
    at = 0
    while match := _IBAN.search(reading.text, at):
        start, written = match.start(), match[0]
        prefixes = (written[: word.end()] for word in re.finditer(r"\w+", written))
        valid = next((p for p in prefixes if len(p) >= 15 and iban.is_valid(_compact(p), check_country=False)), None)
        if valid:
            yield Found(start, start + len(valid), reading.value(_compact(valid)))
        elif mistyped := _ITALIAN_IBAN.match(written):
            yield Found(start, start + mistyped.end(), None)
        at = start + len(valid or "IT00")


def find_tax_codes(reading: Reading) -> Iterator[Found]:
    for match in _PERSONAL.finditer(reading.text):
        code = _compact(match[0])
        yield Found(*match.span(), reading.value(code, kind="person") if codicefiscale.is_valid(code) else None)
    for match in _VAT.finditer(reading.text):
        code = match[0][-11:]
        if match[0].startswith("IT") or _TAX_CUE.search(reading.before(match.start())):
            yield Found(*match.span(), reading.value(code, kind="organisation") if iva.is_valid(code) else None)


def find_phones(reading: Reading) -> Iterator[Found]:
    at = 0
    while match := _PHONE.search(reading.text, at):
        found = _phone(reading, match)
        at = found.end if found else match.end()
        if found:
            yield found


def _phone(reading: Reading, match: re.Match[str]) -> Found | None:
    """A number with no prefix is Italian, except in English text, where its country is not known."""
    start, digits, before = match.start(), match[0], reading.before(match.start())
    has_cue, is_international = _PHONE_CUE.search(before), digits.lstrip("(").startswith(("+", "00"))
    if _NO_PHONE.match(digits) or _TAX_CUE.search(before) or (not has_cue and _OTHER_CUE.search(before)):
        return None
    is_foreign = reading.language == "en" and not is_international
    # A match may run on into the next number, so each of its prefixes is tried.
    for written in reversed([digits[: group.end()] for group in re.finditer(r"\d+", digits)]):
        numbers = (phone_number(written, region) for region in (("US", "GB") if is_foreign else ("IT",)))
        if len(_compact(written)) >= 7 and (number := next(filter(None, numbers), None)):
            is_grouped = written == digits and not written.isdigit() and len(_compact(written)) >= 9
            if is_international or has_cue or is_grouped or number.startswith("+393"):
                return Found(start, start + len(written), None if is_foreign else reading.value(number))
    is_announced = "+" in digits or _PHONE_LABEL.search(before)
    return Found(start, match.end(), None) if is_announced and 8 <= len(_compact(digits)) <= 15 else None


def find_plates(reading: Reading) -> Iterator[Found]:
    """Italian ones by their form, though not "da 100 kg"; any other after a word such as "targa"."""
    for match in _PLATE.finditer(reading.text):
        is_prose = match["first"].lower() in stop_words("it") | stop_words("en") or match["last"].lower() in _UNITS
        is_cued = pattern(f"{_PLATE_CUE}$").search(reading.before(match.start()))
        if is_cued or match[0].isalnum() or (match[0].isupper() and not is_prose):
            yield Found(*match.span(), reading.value(_compact(match[0])))
    for match in _CUED_PLATE.finditer(reading.text):
        if 5 <= len(plate := _compact(match["plate"])) <= 8 and not plate.isdigit():
            yield Found(*match.span("plate"), reading.value(plate))


def _compact(written: str) -> str:
    return re.sub(r"\W", "", written).upper()
