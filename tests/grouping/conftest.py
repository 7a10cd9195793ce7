"""Invented news: three happenings, told more than once."""

import pytest

from verbale import Document, Event
from verbale.core.schema import EventType, Role, Schema, Variable

NEWS = {
    "fire-1": (
        "2024-03-04",
        "A blaze set on Sunday night gutted the Harlow bakery in Kettlewick, and two people were hurt. The owner, "
        "Ines Marrable, 54, saw a man pour petrol through the letter box of the bakery in Tanner Street.",
    ),
    "theft-1": (
        "2024-03-05",
        "CARPI. Lunedì sera i ladri hanno svaligiato la gioielleria Bellodi di via Fassi. Il titolare, Ugo Bellodi, 61 "
        "anni, ha trovato la cassaforte tagliata: mancano quaranta orologi antichi.",
    ),
    "fire-2": (
        "2024-03-05",
        "Police in Kettlewick are hunting the man who poured petrol into the Harlow bakery on Sunday. Three people "
        "were hurt in the blaze in Tanner Street, among them the owner, Ines Marrable, 54, and a lodger, Quentin Oddy.",
    ),
    "crash-1": (
        "2024-03-06",
        "A stolen lorry rammed the gates of Fenby prison on Tuesday. The driver, Alf Rudge, 30, was held by warders.",
    ),
    "theft-2": (
        "2024-03-06",
        "Colpo alla gioielleria Bellodi di Carpi: lunedì i ladri hanno tagliato la cassaforte del negozio di via Fassi "
        "e rubato quaranta orologi antichi. «Sono rovinato», dice Ugo Bellodi, 61 anni.",
    ),
    "fire-3": (
        "2024-03-08",
        "Ines Marrable says that the Harlow bakery in Kettlewick will reopen. Three people were hurt when a man set a "
        "blaze with petrol at her Tanner Street bakery on Sunday night.",
    ),
}
FACTS = {
    "fire-1": ("two", 2, "Ines Marrable"),
    "fire-2": ("Three", 3, "Quentin Oddy"),
    "fire-3": ("Three", 3, "Ines Marrable"),
}


@pytest.fixture
def news():
    return [Document(id, text, {"date": date}) for id, (date, text) in NEWS.items()]


@pytest.fixture
def schema():
    values = {"hurt": Variable("integer", pick="latest"), "witness": Variable()}
    return Schema("news", events={"crime": EventType({"where": Role()}, per_document="many", values=values)})


@pytest.fixture
def extracted(news):
    """Each has one event, and those of the fire have values."""

    def event(document):
        if document.id not in FACTS:
            return Event("crime", "e")
        words, hurt, witness = FACTS[document.id]
        spans = [
            document.span(at := document.text.index(each), at + len(each)) for each in (words, witness, "Kettlewick")
        ]
        values, evidence = {"hurt": hurt, "witness": witness}, {"hurt": spans[:1], "witness": spans[1:2]}
        return Event("crime", "e", {"where": [spans[2:]]}, values, evidence)

    return [Document(each.id, each.text, each.meta, events=[event(each)], made_by=["test"]) for each in news]


@pytest.fixture
def sets():
    """The ids of the documents of each incident."""

    def of(documents):
        found = {}
        for document in documents:
            for incident in document.incidents:
                found.setdefault(incident, []).append(document.id)
        return sorted(map(sorted, found.values()))

    return of
