import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale import Document, Schema, load_schema
from verbale.core.labels import labels_of
from verbale.core.records import Page
from verbale.core.schema import EntityType, EventType, Role
from verbale.grounding import Grounder, ground_typed
from verbale.training.examples import place

THEFT = load_schema("theft")
PLAIN = Schema(
    "plain", "it", events={"e": EventType({"who": Role(), "what": Role(), "day": Role(fillers="one", spans="one")})}
)
NAMES = Schema("names", "en", entities={"PER": EntityType(), "DATE": EntityType()})


def values(text, strings, schema=THEFT, examples=()):
    found = labels_of(Grounder(schema, examples)(Document("d", text), strings), schema)
    return {
        heading: [[span.text for span in filler] for filler in found[heading]] for heading in found if found[heading]
    }


def test_a_repeated_string_goes_with_its_own_filler_whatever_the_order():
    text = "Fermato Ivo Neri, 25 anni, di Lodi. Più tardi è toccato a Ugo Bini, 25 anni."
    document = Grounder(THEFT)(Document("d", text), {"AUT": [["25 anni", "Ugo Bini"], ["25 anni", "Ivo Neri"]]})
    (ivo, his_age), (ugo, other_age) = document.events[0].roles["AUT"]
    assert (his_age.start, other_age.start) == (ivo.end + 2, ugo.end + 2)
    assert (his_age.ambiguous, ivo.ambiguous) == (True, False)


def test_a_string_is_not_taken_from_inside_a_longer_value():
    text = "Al bar Roma tutto bene, ma poi hanno svuotato un bar."
    document = Grounder(PLAIN)(Document("d", text), {"what": [["bar"], ["bar Roma"]]})
    assert [filler[0].start for filler in document.events[0].roles["what"]] == [3, text.rindex("bar")]


def test_every_mention_is_kept_and_one_with_two_types_is_ambiguous():
    text = "Ada met July in July. Ada left."
    mentions = Grounder(NAMES)(Document("d", text), {"PER": [["Ada"], ["July"]], "DATE": [["July"]]}).mentions
    assert [(m.start, m.ambiguous) for m in mentions if m.text == "Ada"] == [(0, False), (22, False)]
    assert [m.ambiguous for m in mentions if m.text == "July"] == [True] * 4


@pytest.mark.parametrize(
    ("role", "string", "expected"),
    [
        ("LOC", "a Lodi", {"LOC": [["Lodi"]]}),
        ("LOC", "La Spezia", {"LOC": [["La Spezia"]]}),
        ("LOC", "nell'officina", {"LOC": [["officina"]]}),
        ("LOC", "Lodi, La Spezia", {"LOC": [["Lodi", "La Spezia"]]}),
        ("PAR", "«Da Gino»", {"PAR": [["Da Gino"]]}),
        ("PAR", "bar Da Gino", {"PAR": [["bar «Da Gino»"]]}),
        ("OBJ", "due bici", {"OBJ": [["due", "bici"]]}),
        ("OBJ", "circa 30 litri di olio", {"OBJ": [["30 litri", "olio"]]}),
        ("OBJ", "600 euro", {"OBJ": [["600 euro"]]}),
        ("AUT", "R.M.", {"AUT": [["R.M."]]}),
        ("AUT", "tre ladri romani", {"AUTG": [["tre", "romani"]]}),
        ("AUT", "venti anni", {"AUT": [["venti anni"]]}),
        ("VIC", "la moglie Ada", {"VIC": [["Ada"]]}),
        ("VIC", "il titolare del bar", {}),
    ],
)
def test_the_schemas_conventions(role, string, expected):
    text = (
        "A quanto pare a Lodi e poi a La Spezia, nell'officina e al bar «Da Gino», tre ladri romani (tra cui R.M., di "
        "venti anni) hanno preso due bici, circa 30 litri di olio e 600 euro. "
        "Lo dicono il titolare del bar e la moglie Ada."
    )
    assert values(text, {role: [[string]]}) == expected


def test_things_in_a_list_are_separate_fillers_with_their_counts():
    strings = {"OBJ": [["due bici", "un casco", "tre pompe"]]}
    expected = [["due", "bici"], ["casco"], ["tre", "pompe"]]
    assert values("Spariti due bici, un casco e tre pompe.", strings) == {"OBJ": expected}


def test_examples_set_the_conventions_that_the_schema_leaves_open():
    text, strings = "Il nonno ha perso quattro chiavi.", {"who": [["Il nonno"]], "what": [["quattro chiavi"]]}
    examples = [
        Document("1", "La zia ha perso due anelli.", annotation={"who": ["La zia"], "what": [["due", "anelli"]]}),
        Document("2", "Un amico ha perso tre libri.", annotation={"who": ["Un amico"], "what": [["tre", "libri"]]}),
    ]
    assert values(text, strings, PLAIN) == {"who": [["nonno"]], "what": [["quattro chiavi"]]}
    assert values(text, strings, PLAIN, examples) == {"who": [["Il nonno"]], "what": [["quattro", "chiavi"]]}


def test_what_fails_is_a_reject_with_its_reason():
    strings = {"what": [["moto"], ["bici di Ivo Bini"]], "day": [["lunedì", "martedì"]]}
    document = Grounder(PLAIN)(Document("d", "La bici di Ivo Neri sparì tra lunedì e martedì."), strings)
    assert [(reject.text, reject.reason) for reject in document.rejects] == [
        ("moto", "not in the text"),
        ("bici di Ivo Bini", "not in the text with these numbers and names"),
        ("martedì", "one value too many for its role"),
    ]
    excluded = Grounder(THEFT)(Document("d", "I ladri sono fuggiti."), {"AUT": [["I ladri"]]})
    assert (excluded.events, excluded.rejects[0].reason) == ([], "excluded by the schema")


def test_typed_labels_are_taken_literally_and_a_guessed_place_stays_open_in_training():
    text = "I ladri a Lodi. Di Lodi è anche la bici."
    annotation = {"AUT": ["I ladri"], "LOC": ["Lodi"], "OBJ": ["bicicletta"]}
    document = ground_typed(Document("d", text, pages=[Page(3, 0, len(text))], annotation=annotation), THEFT)
    roles = document.events[0].roles
    assert (roles["AUT"][0][0].text, roles["AUT"][0][0].page, roles["OBJ"]) == ("I ladri", 3, [])
    assert [reject.text for reject in document.rejects] == ["bicicletta"]
    assert place(document, THEFT).fillers["LOC"][0][0].places == [(10, 14), (19, 23)]


PIECES = "il l' un di e due 3 2.500 litri euro circa ladri moglie Ada R.M. bici « » \" ( ) , . 😀 é \n"
WORDS = st.sampled_from(PIECES.split(" "))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(WORDS, min_size=1, max_size=12),
    st.lists(WORDS, max_size=4),
    st.sampled_from(list(THEFT.labels())),
    st.data(),
)
def test_any_string_ends_as_a_true_span_or_a_reject(words, others, role, data):
    text, start = " ".join(words), data.draw(st.integers(0, len(words)))
    document = Grounder(THEFT)(Document("d", text), {role: [[" ".join(words[start:]), " ".join(others)]]})
    spans = list(document.spans())
    assert spans or document.rejects
    assert all(span.text == text[span.start : span.end] == span.text.strip() != "" for span in spans)
