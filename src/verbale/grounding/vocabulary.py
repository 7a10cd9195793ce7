"""The closed word classes of Italian and English that span conventions speak of. Words have no accents here."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ENDINGS = ("l", "ll", "llo", "lla", "i", "gli", "lle")
_JOINED = {"de": "di", "a": "a", "da": "da", "ne": "in", "su": "su"}

PREPOSITION_OF = {stem + ending: plain for stem, plain in _JOINED.items() for ending in _ENDINGS} | {"d": "di"}
"""The plain preposition in each Italian one that is joined to an article."""

OPENERS = {
    "it": _words("il lo la l i gli le un uno una di a ad da in su con per presso") | PREPOSITION_OF.keys(),
    "en": _words("the a an in at on of to from by with"),
}
"""Articles and the plainest prepositions."""

CONJUNCTIONS = _words("e ed o and or")

VAGUE = _words("""
    alcuni alcune qualche vari varie diversi diverse numerosi numerose molti molte parecchi parecchie altri altre circa
    quasi oltre almeno some several various many numerous other about approximately nearly""")

ROUND_NUMBERS = _words("""
    paio paia decina decine dozzina dozzine ventina trentina quarantina cinquantina centinaio centinaia migliaio
    migliaia pair pairs dozen dozens hundreds thousands""")

MEASURES = _words("""
    g grammi etti kg chilo chili chilogrammi quintale quintali tonnellata tonnellate ml litro litri cm m metro metri km
    chilometri grams kilos kilograms tons tonnes ounces litres liters gallons metres meters feet""")
"""What an amount of something else is given in."""

UNITS = _words("""
    euro eur lire dollaro dollari sterline franchi centesimi euros dollar dollars pound pounds cents anno anni mese mesi
    settimane giorno giorni ora ore minuti year years month months weeks day days hour hours minutes""")
"""What makes a number a value of its own: a sum, an age or a time."""
