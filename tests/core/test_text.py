import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale.core.language import detect_language
from verbale.core.text import Finder, fold

AWKWARD = ["İ", "ß", "ﬁ", "e\u0301", "👩‍👩‍👧", "👍🏽", "\r\n", "\u00a0", "北", "a", "B", "’", " ", "."]


def quotes(text, string):
    return [text[start:end] for start, end in Finder(text).find(string)]


@pytest.mark.parametrize(
    ("text", "string", "found"),
    [
        ("Carpi, poi CARPI, mai Carpineti", "carpi", ["Carpi", "CARPI"]),
        ("İİ Straße 5", "STRASSE 5", ["Straße 5"]),
        ("a Forli\u0300 ieri", "Forlì", ["Forli\u0300"]),
        ("a Forli\u0300 ieri", "Forli", []),
        ("via\r\n  Sant’Agata", "via Sant'Agata", ["via\r\n  Sant’Agata"]),
        ("他在北京市工作", "北京", ["北京"]),
        ("❤️Anna👩‍👩‍👧", "Anna", ["Anna"]),
        ("👩‍👩‍👧", "👩", []),
        ("13500 euro", "500 euro", []),
        ("ha 2 5 anni", "25 anni", []),
        ("la mano", "lama no", []),
        ("R. M., 25 anni", "R.M.", ["R. M."]),
        ("qualcosa", " ", []),
    ],
)
def test_strings_are_found_as_whole_words_in_any_spelling(text, string, found):
    assert quotes(text, string) == found


@settings(derandomize=True, max_examples=300)
@given(*[st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join)] * 2)
def test_a_planted_string_is_found_where_it_was_planted(before, after):
    text = f"{before} Größe {after}"
    found = Finder(text).find("GRÖSSE")
    assert found == [(len(before) + 1, len(before) + 6)]
    assert fold(text[slice(*found[0])]) == fold("größe")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("I ladri sono entrati dalla finestra e hanno preso la cassa.", "it"),
        ("The thieves came in through the window and took the till.", "en"),
        ("Die Diebe kamen durch das Fenster und nahmen die Kasse mit.", None),
        ("Carpi", None),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language
