"""Answers from a real model in this process and from servers, and what counts as support for one."""

import json

import pytest
from click.testing import CliRunner

import verbale
from verbale import Fact
from verbale.cli import main
from verbale.knowledge.prefixes.candidates import answer_from_candidates
from verbale.knowledge.prefixes.prompt import claims_in, facts_in
from verbale.knowledge.prefixes.support import checked
from verbale.models.llm import Client, NoAnswer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FACTS = [
    Fact("Low Tide (novel)", "author", "Ada Quill"),
    Fact("Ada Quill", "place of birth", "Bath (town)"),
    Fact("Ivo Lamb", "place of birth", "Hull"),
]
QUESTION = "Where was the author of Low Tide born?"


@pytest.mark.parametrize(
    ("claims", "facts", "answers"),
    [
        (["bath."], FACTS, ["Bath (town)"]),
        (["Bath (town)", "York"], [fact.inverted() for fact in FACTS], ["Bath (town)"]),
        (["Hull"], FACTS, []),  # a true fact, about somebody else
        (["Bath"], FACTS[1:], []),  # a link is missing
        (["Low Tide"], FACTS, []),  # the question's own subject
        (["Bat"], FACTS, []),
        ([], FACTS, []),
    ],
)
def test_an_answer_needs_a_chain_from_the_question(claims, facts, answers):
    answer = checked(QUESTION, claims, facts, "")
    assert answer.answers == answers
    assert answer.evidence == (FACTS[:2] if answers else [])
    assert bool(answer.reason) != bool(answers)
    assert len(answer.unsupported) == len(claims) - len(answers)


@pytest.mark.parametrize(
    ("reply", "claims"),
    [
        ("Fact: <Answer: no> <a> <b> .\nAnswer: <Bath, Somerset>, <a\\>b>\nAnswer: <c>", ["Bath, Somerset", "a>b"]),
        ("**Answer:** Bath; Hull", ["Bath", "Hull"]),
        ("Answer: I don’t know.", []),
        ("It was Bath.", []),
    ],
)
def test_claims_are_read_from_the_answer_line(reply, claims):
    assert claims_in(reply) == claims


@pytest.mark.slow
def test_a_real_model_quotes_only_facts_that_exist(tmp_path):
    triples, index = tmp_path / "facts.csv", str(tmp_path / "facts.index")
    triples.write_text("".join(";".join(fact) + "\n" for fact in FACTS))
    run, model = CliRunner().invoke, ["--llm-model", MODEL]
    assert run(main, ["index-facts", str(triples), "-o", index, *model]).exit_code == 0
    shown = run(main, ["generate", index, "Where was Ivo Lamb born?", *model])
    assert shown.stdout == f"Hull\n  {FACTS[2].text}\n", shown.stderr
    assert FACTS[2] in facts_in(shown.stderr)

    (free,) = verbale.generate("Where was Ivo Lamb born?", index, MODEL, constrained=False, max_tokens=32)
    assert free.facts and free.facts[0].stated() not in FACTS
    (cut,) = verbale.generate("Where was Ivo Lamb born?", index, MODEL, beams=2, max_tokens=32)
    assert cut.facts == facts_in(cut.text) == FACTS[2:]
    assert not cut.answers and "limit of tokens" in cut.reason


def test_a_servers_choice_of_facts_is_verified(scripted_llm):
    def ask(facts, answers):
        server = scripted_llm(lambda _: json.dumps({"facts": facts, "answers": answers}))
        return answer_from_candidates(Client(server.llm), QUESTION, FACTS)

    assert ask(["2", "1", "2"], ["<Bath>"]).evidence == FACTS[:2]
    assert ask(["3"], ["Bath"]).unsupported == ["Bath"]
    with pytest.raises(NoAnswer, match="an item of facts is not"):
        ask(["4"], ["Bath"])


def test_fewer_candidates_are_offered_until_they_fit(scripted_llm):
    def answer(body):
        if "3. " in body["messages"][-1]["content"]:
            return 400, {"error": {"type": "exceed_context_size_error"}}
        return json.dumps({"facts": ["1"], "answers": ["Ada Quill"]})

    assert answer_from_candidates(Client(scripted_llm(answer).llm), QUESTION, FACTS).answers == ["Ada Quill"]


def test_a_real_server_picks_facts_by_number(llama_server):
    answer = answer_from_candidates(Client(llama_server), "Where was Ivo Lamb born?", FACTS)
    assert answer.facts and set(answer.facts) <= set(FACTS)
