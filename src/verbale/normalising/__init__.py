"""Dates, sums, laws and identifiers: finding them in a text, and saying what they mean in a standard form."""

from bisect import bisect_right
from collections.abc import Callable, Iterator

from verbale.core.records import Document, Normalised, Span
from verbale.normalising.addresses import find_addresses
from verbale.normalising.dates import find_dates
from verbale.normalising.identifiers import find_emails, find_ibans, find_phones, find_plates, find_tax_codes
from verbale.normalising.laws import find_laws
from verbale.normalising.money import find_money
from verbale.normalising.reading import Found, Reading

FINDERS: dict[str, Callable[[Reading], Iterator[Found]]] = {
    "DATE": find_dates,
    "MONEY": find_money,
    "LAW": find_laws,
    "ADDRESS": find_addresses,
    "PHONE": find_phones,
    "EMAIL": find_emails,
    "IBAN": find_ibans,
    "TAX_CODE": find_tax_codes,
    "PLATE": find_plates,
}


class Values:
    """The values in one document. Each kind, a key of `FINDERS`, is looked for once."""

    def __init__(self, document: Document, past: bool = False) -> None:
        self._reading = Reading(document, past)
        self._found: dict[str, list[Found]] = {}

    def all(self, kind: str) -> list[Found]:
        """In order. Of those that overlap, the first, and of those that start together, the longest."""
        if kind not in self._found:
            kept = self._found[kind] = []
            for found in sorted(FINDERS[kind](self._reading), key=lambda found: (found.start, -found.end)):
                if not kept or kept[-1].end <= found.start:
                    kept.append(found)
        return self._found[kind]

    def at(self, kind: str, span: Span) -> Normalised | None:
        """The value of a span that something else marked, if it touches exactly one."""
        found = self.all(kind)
        first = bisect_right(found, span.start, key=lambda each: each.end)
        touched = [each for each in found[first : first + 2] if each.start < span.end]
        return touched[0].value if len(touched) == 1 else None
