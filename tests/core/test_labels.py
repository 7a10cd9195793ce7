import pytest

from verbale import Document, Event, InputError, Mention, Span, load_schema
from verbale.core.labels import infer_schema, labels_of, missing_strings

TEXT = "Rubate una bici e una moto a Carpi, in via Roma: fermato R.M., 25 anni."


def typed(**annotation):
    return Document("a", TEXT, annotation=annotation)


def shapes(schema):
    return {heading: (label.event, label.fillers, label.spans) for heading, label in schema.labels().items()}


def test_a_flat_list_is_one_filler_only_in_a_one_filler_role():
    labels = labels_of(typed(loc=["Carpi", "via Roma"], OBJ=["bici", "moto"]), load_schema("theft"))
    assert (labels["LOC"], labels["OBJ"], labels["AUT"]) == ([["Carpi", "via Roma"]], [["bici"], ["moto"]], [])


def test_an_unknown_label_is_an_error_that_lists_the_known_ones():
    with pytest.raises(InputError, match=r"`PLACE`.*AUT, AUTG"):
        labels_of(typed(PLACE=["Carpi"]), load_schema("theft"))


def test_strings_that_are_not_in_the_text_are_reported():
    rejects = missing_strings(typed(AUT=[["r.m.", "26 anni"]], LOC=["Carp"]))
    assert [(reject.label, reject.text) for reject in rejects] == [("AUT", "26 anni"), ("LOC", "Carp")]


def test_a_schema_is_inferred_from_strings():
    schema = infer_schema([typed(who=[["R.M.", "25 anni"]], where=["Carpi", "via Roma"], what=[["bici"], ["moto"]])])
    assert schema.language == "it"
    assert {heading: shape[1:] for heading, shape in shapes(schema).items()} == {
        "who": ("one", "many"),
        "where": ("one", "many"),
        "what": ("many", "one"),
    }


def test_a_schema_is_inferred_from_offsets():
    bike, moped = Span("bici", 11, 15), Span("moto", 22, 26)
    document = Document(
        "a",
        TEXT,
        mentions=[Mention("Carpi", 29, 34, type="LOC")],
        events=[Event("theft", roles={"OBJ": [[bike], [moped]]})],
    )
    assert shapes(infer_schema([document])) == {"LOC": (None, "many", "one"), "OBJ": ("theft", "many", "one")}
