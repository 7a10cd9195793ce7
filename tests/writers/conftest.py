import pytest

from verbale.core.records import Document, Event, Page
from verbale.core.schema_file import load_schema


@pytest.fixture
def theft():
    return load_schema("theft")


@pytest.fixture
def article():
    """Its spans come after a compound emoji, CRLF and a combining accent; two are equal and two cross."""
    text = "👨‍👩‍👧 Cafe\u0301 İ\r\nRubata una bici\r\nrossa al bar Perù di Carpi: fermati R.M., 25 anni, e <b>Ugo</b>."
    meta = {"title": "Furto in città", "date": "2024-03-02", "source": "a.pdf"}
    document = Document("a1", text, meta, "done", pages=[Page(1, 0, len(text))])

    def span(string):
        return document.span(text.index(string), text.index(string) + len(string), 0.9)

    roles = {
        "AUT": [[span("R.M."), span("25 anni")], [span("<b>Ugo</b>")]],
        "PAR": [[span("bar Perù")]],
        "LOC": [[span("bar Perù"), span("Perù di Carpi")]],
        "OBJ": [[span("bici\r\nrossa")]],
    }
    document.events = [Event("theft", "a1/0", roles)]
    return document
