import re

from verbale import Document, Schema
from verbale.core.schema import EntityType, EventType, Role
from verbale.extraction.scanner import Candidate
from verbale.extraction.values import Decider
from verbale.models.manifest import Decisions

ROLES = {"who": Role(exclude=["ladro"]), "where": Role(fillers="one"), "when": Role(fillers="one", spans="one")}
SCHEMA = Schema("test", entities={"PER": EntityType(), "ORG": EntityType()}, events={"theft": EventType(ROLES)})
NEIGHBOURS_JOIN = {"bias": -1.0, "gap=,": 5.0}


def decide(text, *found, flat=True, first=None):
    """`found` are (label, string, odds of each occurrence in turn)."""
    candidates = [
        Candidate(odds, list(SCHEMA.labels()).index(label), *match.span())
        for label, string, *each in found
        for match, odds in zip(re.finditer(string, text), each, strict=True)
    ]
    decider = Decider(SCHEMA, Decisions(1.0, 0.0, 0.5, first or {}, NEIGHBOURS_JOIN, flat))
    return decider.annotate(Document("a", text, annotation={"who": ["old"]}), candidates)


def strings(document, role):
    return [[span.text for span in filler] for filler in document.events[0].roles[role]]


def test_a_repeated_value_is_given_once_at_its_likeliest_occurrence():
    [[span]] = decide("Carpi. Furto a Carpi.", ("where", "Carpi", 1, 3)).events[0].roles["where"]
    assert (span.start, span.score) == (15, 0.987)  # 1 - (1 - sigmoid(1)) * (1 - sigmoid(3))


def test_two_fillers_may_share_a_string():
    text = "Ugo, 25 anni e Leo, 25 anni. Poi Ugo è fuggito."
    document = decide(text, ("who", "Ugo", 4, 2), ("who", "Leo", 4), ("who", "25 anni", 4, 3))
    assert strings(document, "who") == [["Ugo", "25 anni"], ["Leo", "25 anni"]]


def test_roles_may_overlap_each_other_but_not_themselves():
    document = decide("al bar Roma", ("where", "bar Roma", 3), ("where", "Roma", 2), ("who", "bar Roma", 1))
    assert strings(document, "where") == strings(document, "who") == [["bar Roma"]]


def test_entities_are_flat_unless_the_examples_nest_them():
    found = ("ORG", "Banca Rossi", 3), ("PER", "Rossi", 2)
    assert [mention.type for mention in decide("Banca Rossi", *found).mentions] == ["ORG"]
    assert [mention.type for mention in decide("Banca Rossi", *found, flat=False).mentions] == ["ORG", "PER"]


def test_a_role_of_one_span_takes_the_best():
    assert strings(decide("ieri o oggi", ("when", "ieri", 1), ("when", "oggi", 2)), "when") == [["oggi"]]


def test_the_first_value_has_a_threshold_of_its_own():
    found = ("where", "Carpi", -1), ("where", "Novi", -1.2), ("who", "Ugo", 1)
    document = decide("Ugo a Carpi o Novi", *found, first={"where": 0.1, "who": 0.9})
    assert (strings(document, "where"), strings(document, "who")) == ([["Carpi"]], [])


def test_excluded_words_and_earlier_labels_never_come_out():
    document = decide("Un Ladro", ("who", "Ladro", 9))
    assert (document.status, document.events, document.mentions, document.annotation) == ("done", [], [], None)


def test_a_student_closes_the_quotes_that_its_teachers_would():
    decider = Decider(SCHEMA, Decisions(1.0, 0.0, 0.5, {}, {}, True), tidy_edges=True)
    found = [Candidate(3.0, list(SCHEMA.labels()).index("where"), 3, 12)]
    assert strings(decider.annotate(Document("a", "Al bar «Roma», ieri."), found), "where") == [["bar «Roma»"]]
