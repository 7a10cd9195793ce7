import json

import pytest
from msgspec.structs import replace

import verbale
from verbale import Document, InputError, ModelError, Schema
from verbale.core.schema import EventType, Role

SCHEMA = Schema("visit", "en", events={"visit": EventType({"who": Role(), "town": Role(fillers="one")})})
TEXT = "Ada Quill, 25, a baker, went from Bath to York with Ivo, 25, a nurse."


@pytest.fixture
def vote(tmp_path):
    def run(*answers, **options):
        paths = [tmp_path / f"m{number}.jsonl" for number in range(len(answers))]
        for path, answer in zip(paths, answers, strict=True):
            path.write_text(json.dumps({"id": "d", "completion": answer}))
        [document] = verbale.extract(Document("d", TEXT), schema=SCHEMA, replies=paths, **options)
        return document

    return run


def role(document, name):
    return [[span.text for span in filler] for event in document.events for filler in event.roles[name]]


def test_the_majority_wins_and_disagreement_is_marked(vote):
    document = vote({"town": ["Bath", "York"]}, {"town": ["bath", "York"]}, {"town": ["Bath"], "who": ["Ivo"]})
    bath, york = document.events[0].roles["town"][0]
    assert (bath.score, bath.disputed, york.score, york.disputed, york.votes) == (1, False, 0.667, True, ["m0", "m1"])
    [ivo] = document.rejects
    assert (ivo.reason, ivo.span.start, ivo.span.votes) == ("outvoted, with 1 of 3 votes", TEXT.index("Ivo"), ["m2"])
    assert role(vote({"town": ["Bath", "York"]}, {"town": ["Bath"]}, votes=2), "town") == [["Bath"]]


def test_fillers_stay_whole_and_apart(vote):
    document = vote(
        {"who": [["Ada Quill", "25", "baker"], ["Ivo", "25", "nurse"]]},
        {"who": [["Ada Quill", "25"], ["Ivo", "25", "nurse"]]},
        {"who": [["Ada Quill", "baker", "Ivo"]]},
    )
    assert role(document, "who") == [["Ada Quill", "25", "baker"], ["Ivo", "25", "nurse"]]


def test_only_one_of_two_rival_wordings_is_kept(vote):
    assert len(role(vote({"who": ["Ada Quill"]}, {"who": ["Ada"]}), "who")) == 1


def test_roles_that_share_values_in_the_examples_second_each_other(vote):
    answers = {"town": ["Bath"], "who": ["Bath", "Ivo"]}, {"town": ["Bath"]}, {"town": []}
    examples = [Document(town, f"{town} won.", annotation={"town": [town], "who": [town]}) for town in ("Hull", "Ely")]
    assert (role(vote(*answers), "who"), role(vote(*answers, examples=examples), "who")) == ([], [["Bath"]])


def test_a_member_that_fails_abstains_on_the_record(vote):
    document = vote({"town": ["Bath"]}, '{"town": ["Yo', "I cannot help.")
    assert (document.status, role(document, "town"), document.made_by) == ("done", [["Bath"]], ["m0"])
    assert ["cut off" in document.abstained["m1"], "refusal" in document.abstained["m2"]] == [True, True]
    nobody = vote('{"town": ["Yo', "I cannot help.")
    assert (nobody.status, nobody.events, list(nobody.abstained)) == ("failed", None, ["m0", "m1"])


def test_a_server_that_cannot_be_used_abstains_unless_it_is_the_last(vote, scripted_llm):
    llm = scripted_llm(lambda body: (404, {})).llm
    document = vote({"town": ["Bath"]}, llm=llm)
    assert (role(document, "town"), "404" in document.abstained["scripted"]) == ([["Bath"]], True)
    with pytest.raises(ModelError, match="404"):
        vote(llm=[llm, replace(llm, model="other")])


def test_an_llm_confirms_what_only_one_member_found(vote, scripted_llm):
    server = scripted_llm(lambda body: json.dumps({"correct": '"York"' in body["messages"][0]["content"]}))
    answers = {"town": ["Bath", "York"]}, {"town": ["Bath", "baker"]}, {"town": ["Bath"]}
    document = vote(*answers, confirm=server.llm)
    assert (role(document, "town"), len(server.requests)) == ([["Bath", "York"]], 2)
    assert document.events[0].roles["town"][0][1].votes == ["m0", "confirmation"]
    server.answer = lambda body: (503, {})
    document = vote(*answers, confirm=server.llm)
    assert (role(document, "town"), list(document.abstained)) == ([["Bath"]], ["confirmation"])


def test_rules_vote_only_on_their_own_labels(vote, tmp_path):
    (tmp_path / "r.yaml").write_text("Town:\n  words: [BATH, no, New York]\n  patterns: ['to (?P<value>[A-Z]\\w+)']\n")
    alone = vote(rules=tmp_path / "r.yaml")
    assert (role(alone, "town"), alone.unchecked) == ([["Bath", "York"]], ["who"])
    document = vote({"who": ["Ivo"], "town": ["Bath"]}, rules=tmp_path / "r.yaml", votes=2)
    assert (role(document, "who"), role(document, "town"), document.unchecked) == ([["Ivo"]], [["Bath"]], [])


@pytest.mark.parametrize("rules", ["city: {words: [a]}", "town: {patterns: ['(']}", "town: {word: [a]}", "[", ""])
def test_mistakes_in_rules(vote, tmp_path, rules):
    (tmp_path / "r.yaml").write_text(rules)
    with pytest.raises(InputError, match=r"r\.yaml"):
        vote(rules=tmp_path / "r.yaml")


def test_a_trained_model_an_llm_and_rules_together(entity_model, scripted_llm, tmp_path):
    (tmp_path / "r.yaml").write_text("LOC: {words: [Bath, market]}")
    llm = scripted_llm(lambda body: '{"PER": ["Ada Quill"], "LOC": []}').llm
    documents = [Document(str(number), "Ada Quill was seen in Bath. The market stayed shut.") for number in range(3)]
    for document in verbale.extract(documents, entity_model, llm=llm, rules=tmp_path / "r.yaml"):
        assert [(m.text, m.type, len(m.votes), m.disputed) for m in document.mentions] == [
            ("Ada Quill", "PER", 2, False),
            ("Bath", "LOC", 2, True),
        ]
