"""Sums of money: a currency, with a number before or after it."""

import re
from collections.abc import Iterator
from decimal import Decimal

from verbale.normalising.numbers import DIGITS, SCALES, TOKEN, parse_number
from verbale.normalising.reading import Found, Reading, pattern

_CURRENCIES = {
    "EUR": r"€|euros?|eur",
    "CAD": r"dollari canadesi|canadian dollars?|ca?\$|cad",
    "AUD": r"dollari australiani|australian dollars?|au?\$|aud",
    "USD": r"(?:us ?)?\$|dollar[oi](?: (?:usa|statunitensi|americani))?|(?:us )?dollars?|usd",
    "GBP": r"£|sterlin[ae]|pounds?(?: sterling)?(?!s? of\b)|gbp",
    "CHF": r"franchi svizzeri|swiss francs?|chf",
    "ITL": r"(?:vecchie )?lire(?! turche)|lit\.",
    "JPY": r"yen|jpy",
    "CNY": r"yuan|cny",
    "RUB": r"rubli|ro?ubles",
    "BTC": r"bitcoins?|btc",
}
_LETTER = r"[^\W\d_]"
_CURRENCY = pattern(
    rf"(?:(?<!{_LETTER})|(?=[€$£]))(?:{'|'.join(f'(?P<{code}>{names})' for code, names in _CURRENCIES.items())})"
    rf"(?:(?!{_LETTER})|(?<=[€$£]))"
)
_AFTER = re.compile(rf"\.?\s{{0,3}}((?:{DIGITS})(?:\s?(?:{'|'.join(SCALES)})\b)?)(?![\d/%]|[.,:]\d)", re.IGNORECASE)
_CENTS = pattern(r" (?:e|and) (\w{1,20}) (?:centesimi|cents?|pence)\b")
_OF = pattern(r"(?: di| d')?\s{0,4}$")
_VAGUE = pattern(
    r"\b(?:(?:decine|centinaia) di )?(?:una \w{2,9}ina|decine|centinai[oa]|migliai[oa]|milioni|miliardi) di $"
)
_SCALED = pattern(rf"(?:{'|'.join(SCALES)}|hundred|mezzo)\b")
_NO_SUM = pattern(r"euro ?(?:[0-7]|(?:19|20)\d\d)")  # an emission class, or a championship
_LONGEST = 120  # characters of a number in words


def find_money(reading: Reading) -> Iterator[Found]:
    text, reached = reading.text, 0
    for currency in _CURRENCY.finditer(text):
        (start, end), code = currency.span(), currency.lastgroup
        before, after = _number_before(reading, start, reached), _AFTER.match(text, end)
        if after and _NO_SUM.fullmatch(text, start, after.end()):
            after = None
        # In "nel 2020 € 500" and "rata 3 euro 150,00" the sum follows; in "50 euro 3 volte" it does not.
        if after and (not before or _leads(text, currency, after)):
            amount, end = parse_number(after[1], reading.language), after.end()
        elif before:
            start, amount = before
            if (cents := _CENTS.match(text, end)) and (hundredths := parse_number(cents[1])):
                amount, end = amount + hundredths / 100, cents.end()
        elif vague := _VAGUE.search(text, max(start - 40, reached), start):
            start, amount = vague.start(), None
        else:
            continue
        reached = end
        plain = None if amount is None else _plain(amount)
        yield Found(start, end, reading.value(f"{plain} {code}", amount=plain, currency=code) if plain else None)


def _leads(text: str, currency: re.Match[str], after: re.Match[str]) -> bool:
    gap = text[currency.end() : after.start(1)]
    is_apart = text[currency.start() - 1].isspace() and "\n" not in gap
    is_closed = gap.startswith(".") and currency[0] != "€"
    if not is_apart or is_closed or _CURRENCY.match(text[after.end() : after.end() + 12].lstrip()):
        return False
    has_cents = bool(re.search(r"[.,]\d\d$", after[1]))
    follows_year = bool(re.search(r"\b(?:19|20)\d\d\s$", text[max(currency.start() - 6, 0) : currency.start()]))
    return not gap or has_cents or (follows_year and len(currency[0]) == 1)


def _number_before(reading: Reading, at: int, reached: int) -> tuple[int, Decimal] | None:
    """The longest run of words that ends at the currency and is a number."""
    text, origin = reading.text, max(at - _LONGEST, reached)
    of = _OF.search(text, max(at - 12, origin), at)
    end = of.start() if of else at
    for token in list(TOKEN.finditer(text, origin, end))[-12:]:
        words = text[token.start() : end]
        is_part = re.search(r"(?:\w|\d[/:.,])$", reading.before(token.start(), 2))
        needs_scale = text[end:at].strip() or token[0].lower() in ("a", "an")  # "milioni di euro", "a million"
        if is_part or (needs_scale and not _SCALED.search(words)):
            continue
        if (amount := parse_number(words, reading.language)) is not None:
            return token.start(), amount
    return None


def _plain(amount: Decimal) -> str:
    """With no exponent, and with no decimals or at least two."""
    whole, _, decimals = f"{amount.normalize():f}".partition(".")
    return f"{whole}.{decimals:0<2}" if decimals else whole
