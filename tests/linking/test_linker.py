import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verbale
from verbale import Document, Entry, Event, Mention, Span
from verbale.core.entries import Lesson
from verbale.core.schema import EntityType, EventType, Role
from verbale.linking.weights import WEIGHTS, learn

KB = [
    Entry("un", "Organizzazione delle Nazioni Unite", ["Nazioni Unite"], type="ORG"),
    Entry("carpi", "Carpi", type="LOC"),
    Entry("club", "Carpi", type="ORG"),
    Entry("venice", "Venezia", ["Venez."], type="LOC"),
    Entry("alfa", "Alfa Trasporti S.r.l.", type="ORG"),
    Entry("rossi", "Mario Rossi", ["Rossi"], type="PER"),
    Entry("luca", "Anna De Luca", type="PER"),
    Entry("king", "Luigi XIV", type="PER"),
    Entry("drug", "carbamazepine", type="Drug"),
    Entry("other drug", "morphine", type="Drug"),
    Entry("class", "opioid", type="Drug"),
    Entry("vitamin", "vitamin D", type="Drug"),
]


@pytest.mark.parametrize(
    ("mention", "entity"),
    [
        ("NAZIONI UNITE|ORG", "un"),
        ("O.N.U.|ORG", "un"),
        ("Carpi|LOC", "carpi"),
        ("Carpi|ORG", "club"),
        ("Carpi|Town", "carpi"),
        ("Capri|LOC", 1),
        ("Venezuela|LOC", 1),
        ("Alfa Trasporti srl|ORG", "alfa"),
        ("Alfa Trasporti|ORG", "alfa"),
        ("Alfa Trasporti S.p.A.|ORG", 1),
        ("ROSSI Mario", "rossi"),
        ("avv. Mario Rossi", "rossi"),
        ("M. Rossi", "rossi"),
        ("Maria Rossi", 1),
        ("Luigi Rossi", 1),
        ("M.R.", 1),
        ("De Luca", "luca"),
        ("Luca Anna Bianchi", 1),
        ("Luigi 14", "king"),
        ("Luigi XV", 1),
        ("carbamazepina|Drug", "drug"),
        ("carbamazapine|Drug", "drug"),
        ("vitamin E|Drug", 1),
        ("morphine|PER", 1),
        ("ieri|DATE", None),
    ],
)
def test_one_mention(linked, mention, entity):
    assert linked(f"Ecco [{mention}] qui.", kb=KB) == [entity]


def test_a_short_name_joins_the_full_name_of_its_own_document(linked):
    assert linked("[Rossi] tace. [Luigi Rossi] parla, e [Luigi] ride; [L.R.] esce.", "[Rossi]", kb=KB) == [
        *[1] * 4,
        "rossi",
    ]


def test_fame_chooses_among_namesakes_but_yields_to_the_document(linked):
    kb = [
        Entry("obscure", "Ivo Rossi", ["Rossi"]),
        Entry("star", "Vasco Rossi", ["Rossi", "V. Rossi"], meta={"sitelinks": 60}),
    ]
    texts = "Canta [Rossi].", "[Luigi Rossi] firma; [Rossi] paga.", "[Vasco Rossi] e [Valerio Rossi]."
    assert linked(*texts, kb=kb) == ["star", 1, 1, "star", 2]


def test_a_name_that_fits_two_people_waits_and_breeds_no_entity(marked):
    [document] = verbale.link([marked("a", "[Ugo Neri] e [Ada Neri] sono soci. [Neri] ha firmato.")])
    ugo, ada, either = document.mentions
    assert either.entity is None
    assert either.meta["link"]["doubts"].keys() == {ugo.entity, ada.entity}


def test_discovered_entities_serve_later_documents(linked):
    assert linked("[Ugo Neri] a [Novi|LOC].", "[NERI UGO] e [Ada Neri] a [Novi|LOC].") == [1, 2, 1, 3, 2]


def test_a_surname_does_not_chain_two_people(linked):
    texts = "[Ugo Neri], detto [Nerone], e [Neri].", "[Ada Neri] e [Neri].", "[Nerone] torna."
    assert linked(*texts) == [1, 1, 1, 2, 2, 1]


def test_initials_never_cross_documents(linked):
    assert linked("Fermato [R.M.] ieri; [R. M.] nega.", "Fermato [R.M.] ieri.") == [1, 1, 2]


def test_namesakes_stay_apart_by_birth_age_and_tax_code(linked, marked):
    born = "[Ugo Neri], nato a Roma il 3 aprile 1960, contro [Ugo Neri], nato a Bari il 9.1.1985."
    aged = marked("aged", "[Ugo Neri], 39 anni, è tornato.", meta={"date": "2024-05-01"})
    assert linked(born, "[Ugo Neri], nato il 03/04/1960.", aged) == [1, 2, 1, 2]
    assert linked("[Ada Bo] (C.F. BOXDAA80A41H501X)", "[Ada Bo] (C.F. BOXDAA91B42F205Y)") == [1, 2]


def test_descriptions_tell_namesakes_apart(linked):
    kb = [Entry("a", "Ugo Neri", [], "calciatore, portiere"), Entry("b", "Ugo Neri", [], "senatore della Repubblica")]
    assert linked("Il senatore [Ugo Neri].", "Il portiere [Ugo Neri].", kb=kb) == ["b", "a"]
    assert linked("Ecco [Ugo Neri].", kb=kb) == [None]


def test_abbreviations_follow_their_own_document(linked):
    first = "[Carbamazepine|Drug] ([CZ|Drug]) helps. [CZ|Drug] is cheap."
    second = "[Clozapine|Drug] ([CZ|Drug]) helps too, and an [opioid|Drug] ([morphine|Drug])."
    assert linked(first, second, "Given carbamazepine ([CBZ|Drug]).", kb=KB) == [
        *["drug"] * 3,
        *[1, 1, "class", "other drug"],
        "drug",
    ]
    assert linked("A [Carpi|LOC] ([Modena|LOC]).", kb=KB) == ["carpi", 1]


def test_streets_belong_to_their_town(linked):
    texts = "In [via Carpi|LOC] a [Novi|LOC].", "A [Fano|LOC], in [via Carpi|LOC].", "A [Novi|LOC], [Via Carpi|LOC]."
    assert linked(*texts, kb=KB) == [1, 2, 3, 4, 2, 1]


def test_codes_match_exactly(linked):
    assert linked("[333 1234567|PHONE], [333-1234567|PHONE], [333 1234568|PHONE]") == [1, 1, 2]


def test_given_links_are_unseen_unless_they_are_peoples(linked):
    texts = "Ecco [Tino|PER|rossi].", "Torna [Tino]."
    assert linked(*texts, kb=KB) == [1, 1]
    assert linked(*texts, kb=KB, keep_links=True) == ["rossi", "rossi"]


def test_the_input_is_left_as_it_was(marked):
    document = marked("a", "[Tino|PER|x]")
    list(verbale.link([document]))
    assert document == marked("a", "[Tino|PER|x]")


def test_lessons_move_the_weights():
    weights = learn([Lesson([{"its surname": 1}], None)] * 20)
    assert weights["its surname"] < 0 < WEIGHTS["its surname"]
    assert weights["same name"] == WEIGHTS["same name"]


def test_participants_come_first_and_first_names_stay_in_their_chat(linked, marked):
    def chat(id, name, number, text):
        meta = {"participants": [name], "accounts": {name: number}}
        return Document(id, name, meta), marked(f"{id}/1", text, parent=id)

    first = chat("a", "Marco Rossi", "+391", "[Marco] e [Rossi] con [Gina]")
    second = chat("b", "Marco Bo", "+392", "[Marco] con [Gina]")
    third = chat("c", "Marco lavoro", "+391", "ciao [Marco]")
    later = marked("a/2", "[gina]", parent="a")
    assert linked(*first, *second, *third, later, "[Gina]", kb=KB) == [1, 1, 2, 3, 4, 1, 2, 5]


def test_names_in_roles_get_mentions():
    text = "Ladri a Carpi, in via Roma: fermato Mario Rossi, 25 anni, di Novi, con una Fiat Panda."

    def filler(*strings):
        return [[Span(each, text.index(each), text.index(each) + len(each)) for each in strings]]

    roles = {
        "AUT": filler("Ladri", "Mario Rossi", "25 anni", "Novi"),
        "LOC": filler("Carpi"),
        "OBJ": filler("Fiat Panda"),
    }
    document = Document("a", text, events=[Event("theft", roles=roles)])

    def found(**options):
        [linked] = verbale.link([document], KB, **options)
        return {(each.text, each.type, each.entity[:4]) for each in linked.mentions}

    assert found() == {("Mario Rossi", "PER", "ross"), ("Carpi", "LOC", "carp")}
    assert verbale.score([document], verbale.link([document])).micro.strict.precision == 100
    schema = verbale.Schema("s", events={"theft": EventType({"OBJ": Role(link="Car"), "LOC": Role(link="none")})})
    assert found(schema=schema) == {("Mario Rossi", "PER", "ross"), ("Fiat Panda", "Car", "new:")}


def test_a_schema_says_what_a_type_names(linked):
    schema = verbale.Schema("s", entities={"JUDGE": EntityType(link="PER"), "FEE": EntityType(link="none")})
    assert linked("[Rossi Mario|JUDGE], [tre euro|FEE]", kb=KB, schema=schema) == ["rossi", None]


def test_batches_with_saved_entities_equal_one_run(marked, tmp_path):
    rng = random.Random(0)
    names = ["Ugo Neri", "Neri", "Ada Neri", "U. Neri", "Ugo Neri], nato nel 1950 [Ada", "Ugo Neri], nato nel 1990 [Bo"]
    words = ["banca", "mutuo", "calcio", "partita", "porto"]
    documents = [marked(str(n), f"[{rng.choice(names)}] {' '.join(rng.sample(words, 2))}") for n in range(40)]
    first = list(verbale.link(documents[:20], save_new=tmp_path / "new.jsonl"))
    assert first + list(verbale.link(documents[20:], tmp_path / "new.jsonl")) == list(verbale.link(documents))


def test_a_rare_pair_of_common_words_is_found(linked):
    kb = [Entry(f"{a}-{b}", f"Nome{a} Via Cognome{b}", type="PER") for a in range(70) for b in range(70)]
    assert linked("[Cognome7 Via Nome3]", kb=kb) == ["3-7"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.text("aAB.( )'éß1😀\n", max_size=9), st.sampled_from(["PER", "ORG", "X"])), max_size=6))
def test_any_mentions_keep_their_spans(pieces):
    text, mentions = "-", []
    for piece, type in pieces:
        mentions.append(Mention(piece, len(text), len(text) + len(piece), type=type))
        text += piece + " "
    kb = [Entry(str(at), piece) for at, (piece, _) in enumerate(pieces[::2])]
    [document] = verbale.link([Document("a", text, mentions=mentions)], kb)
    assert [(m.text, m.start, m.type) for m in document.mentions] == [(m.text, m.start, m.type) for m in mentions]
