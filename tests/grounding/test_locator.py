import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale.api.embedding import load_embedder
from verbale.grounding import Locator
from verbale.grounding.meaning import by_meaning

TEXT = (
    "Rubati 2.500 euro, tre biciclette e centinaia di libri a Mario Rossi, 25 anni, residente in paese. "
    "Il furto è avvenuto nell’officina di via Verdi, e la libertà del ladro è durata poco."
)


def quoted(string, text=TEXT, language="it", rank=None):
    found = Locator(text, language, rank).locate(string)
    return [(text[start:end], found.match) for start, end in found.places]


@pytest.mark.parametrize(
    ("string", "span", "match"),
    [
        ("Mario Rossi", "Mario Rossi", "exact"),
        ("MARIO  ROSSI", "Mario Rossi", "normalised"),
        ("nell'officina", "nell’officina", "normalised"),
        ("liberta", "libertà", "aligned"),
        ("2500 euro", "2.500 euro", "aligned"),
        ("3 bicicletta", "tre biciclette", "aligned"),
        ("Rossi Mario", "Mario Rossi", "aligned"),
        ("residente nel paese", "residente in paese", "aligned"),
    ],
)
def test_the_span_has_the_texts_own_wording(string, span, match):
    assert quoted(string) == [(span, match)]


@pytest.mark.parametrize(
    "string",
    [
        "3.500 euro",
        "500 euro",
        "2,5 euro",
        "due biciclette",
        "migliaia di libri",
        "26 anni",
        "Maria Rossi",
        "maria rossi",
        "Mario Rosso",
        "Mario Bianchi",
        "officina di via Verde",
        "non residente in paese",
    ],
)
def test_no_number_name_or_negation_is_changed_even_by_a_reckless_ranker(string):
    for wanted in ("2.500 euro", "tre biciclette", "centinaia di libri", "25 anni", "Mario Rossi", "via Verdi"):
        at = TEXT.index(wanted)
        assert quoted(string, rank=lambda *_, at=at, wanted=wanted: (at, at + len(wanted))) == []
    assert quoted(string) == []


def test_a_long_sentence_is_not_pinned_on_the_few_words_that_match():
    assert quoted("il furto fu scoperto soltanto la mattina seguente dal custode dello stabile") == []


def test_text_without_spaces():
    text = "昨天张伟在北京市朝阳区丢了一辆自行车。"
    assert quoted("北京市", text, None) == [("北京市", "exact")]
    assert quoted("一辆的自行车", text, None) == [("一辆自行车", "aligned")]


def test_meaning_finds_a_translation_and_leaves_an_invention():
    rank = by_meaning(load_embedder)
    assert quoted("three bicycles", language=None, rank=rank) == [("tre biciclette", "meaning")]
    assert quoted("libretto degli assegni", rank=rank) == []


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["👩‍👩‍👧", "e\u0301", "\r\n", "ß", "İ", "ﬁne", "北", "12", "bici", "\u00ad", "«"])),
    st.data(),
)
def test_offsets_survive_any_characters_before_them(pieces, data):
    text = f"{' '.join(pieces)} Città Alta {' '.join(pieces)}"
    string = data.draw(st.sampled_from(["Città Alta", "CITTÀ ALTA", "Citta Alta", "Citta\u0300 Alta"]))
    assert [span for span, _ in quoted(string, text)] == ["Città Alta"]
