"""Extraction through a server that answers as scripted."""

import json
import re

import pytest
from msgspec.structs import replace

import verbale
from verbale import Document, Schema, sample
from verbale.core.schema import EventType, Role

SCHEMA = Schema("visit", "en", events={"visit": EventType({"who": Role("A visitor."), "town": Role(spans="one")})})
FILLER = "It rained for most of the week, and the market stayed shut. "


def text_of(body):
    return body["messages"][-1]["content"].rpartition("Text:\n")[2]


def towns(body):
    return json.dumps({"who": [], "town": re.findall(r"Town\d+", text_of(body))})


def stopped(text, reason):
    return {"choices": [{"message": {"content": text}, "finish_reason": reason}]}


def extract(server, *texts, **options):
    documents = [Document(f"d{number}", text) for number, text in enumerate(texts)]
    return list(verbale.extract(documents, **{"schema": SCHEMA, "llm": server.llm} | options))


def role(document, name):
    return [[span.text for span in filler] for filler in document.events[0].roles[name]]


def test_the_prompt_is_in_the_schemas_language_with_the_document_last(scripted_llm):
    server = scripted_llm(lambda body: "{}")
    extract(server, "Un testo.", schema=sample.SCHEMA, examples=sample.EXAMPLES, shots=2)
    system, *turns = server.requests[0]["messages"]
    assert system["content"].startswith("Estrai")
    assert "Tralascia testimoni" in system["content"]
    assert [turn["role"] for turn in turns] == ["user", "assistant", "user", "assistant", "user"]
    assert all(json.loads(turns[1]["content"]).values())
    assert turns[-1]["content"] == "Testo:\nUn testo."
    shape = server.requests[0]["response_format"]["json_schema"]["schema"]
    assert shape["required"] == ["perpetrator", "victim", "place", "stolen"]


def test_an_examples_values_do_not_leak_and_no_text_is_its_own_example(scripted_llm):
    example = Document("e", "Ada came to Bath.", annotation={"who": ["Ada"], "town": ["Bath"]})
    server = scripted_llm(lambda body: '{"who": [["Ada"]], "town": ["York"]}')
    document, _ = extract(server, "Ivo came to York.", example.text, examples=example)
    assert (role(document, "who"), role(document, "town"), document.rejects[0].text) == ([], [["York"]], "Ada")
    assert [len(body["messages"]) for body in server.requests] == [4, 2]


def test_similar_examples_are_chosen_for_each_document_and_differ_from_each_other(scripted_llm):
    texts = ["A dog bit the postman.", "A dog bit a postman!", "The bank raised its interest rate.", "A puppy barked."]
    examples = [Document(text, text, annotation={}) for text in texts]
    server = scripted_llm(lambda body: "{}")
    extract(server, "Loans got dearer.", examples=examples, shots=1, similar=True)
    extract(server, "The puppy bit a neighbour.", examples=examples, shots=2, similar=True)
    money, dogs = ([turn["content"] for turn in body["messages"][1:-1:2]] for body in server.requests)
    assert money == [f"Text:\n{texts[2]}"]
    assert sorted("postman" in text for text in dogs) == [False, True]


def test_a_long_text_is_read_to_its_last_line_and_nothing_comes_twice(scripted_llm):
    text = "".join(f"{FILLER}They went to Town{number}. " for number in range(300))
    server = scripted_llm(towns)
    [document] = extract(server, text)
    assert role(document, "town") == [[f"Town{number}"] for number in range(300)]
    assert all(text[span.start : span.end] == span.text for span in document.spans())
    assert 1 < len(server.requests) < 7


def test_a_later_chunk_can_add_to_a_person_from_an_earlier_one(scripted_llm):
    def answer(body):
        knows_her = "Ada Quill" in body["messages"][-1]["content"]
        return json.dumps({"who": [["Ada Quill"] * knows_her + re.findall("a baker", text_of(body))], "town": []})

    [document] = extract(scripted_llm(answer), f"Ada Quill arrived. {FILLER * 20}She is a baker.", chunk_size=500)
    assert role(document, "who") == [["Ada Quill", "baker"]]


@pytest.mark.parametrize(
    "fault",
    [
        lambda body: stopped(towns(body)[:40], "length"),
        lambda body: stopped(towns(body)[:-2].rpartition(",")[0], "length"),
        lambda body: (400, {"error": {"code": "context_length_exceeded"}}),
        lambda body: towns(body)[:40],
    ],
    ids=["cut in a string", "cut after a value", "overflow", "cut with no word of it"],
)
def test_what_does_not_fit_is_asked_for_in_parts_and_only_once(scripted_llm, tmp_path, fault):
    server = scripted_llm(lambda body: fault(body) if len(text_of(body)) > 900 else towns(body))
    text = "".join(f"{FILLER}They went to Town{number}. " for number in range(30))
    [document] = extract(server, text, cache=tmp_path)
    assert len(role(document, "town")) == 30
    asked = len(server.requests)
    assert (extract(server, text, cache=tmp_path), len(server.requests)) == ([document], asked)


def test_a_model_that_rambles_is_given_up_on_early(scripted_llm):
    server = scripted_llm(lambda body: stopped('{"town": [' + '"1", ' * 2000, "length"))
    [document] = extract(server, FILLER * 50)
    assert ("runs on" in document.error, len(server.requests)) == (True, 2)


def test_examples_give_way_when_they_are_what_does_not_fit(scripted_llm):
    server = scripted_llm(lambda body: (413, {}) if len(body["messages"]) > 4 else towns(body))
    examples = [Document(str(number), FILLER * number, annotation={}) for number in (1, 2, 3)]
    [document] = extract(server, "To Town1.", examples=examples)
    assert (role(document, "town"), len(document.warnings)) == ([["Town1"]], 1)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (stopped('{"who": [], "town": ["Town2"', "length"), "cut off"),
        (stopped("<think>So the town", "length"), "cut off"),
        (stopped("", "content_filter"), "refused"),
        ({"choices": [{"message": {"content": None, "refusal": "No."}}]}, "refused"),
        (stopped("{}", "abort"), "stopped before the end"),
        ("They went somewhere nice.", "not JSON"),
        ((503, {"error": "busy"}), "503"),
        ({"hello": 1}, "not a chat reply"),
    ],
)
def test_one_failed_part_fails_its_document_and_no_other(scripted_llm, tmp_path, fault, cause):
    server = scripted_llm(lambda body: fault if "Town2" in text_of(body) else towns(body))
    texts = f"To Town1. {FILLER * 20}To Town2.", "To Town3."
    bad, good = extract(server, *texts, chunk_size=500, cache=tmp_path)
    assert (bad.status, bad.events, bad.text, good.status) == ("failed", None, texts[0], "done")
    assert cause in bad.error
    server.answer = towns
    assert role(extract(server, *texts, chunk_size=500, cache=tmp_path)[0], "town") == [["Town1"], ["Town2"]]


@pytest.mark.parametrize(
    "answer",
    [
        '<think>Perhaps {"who": [["Ada"]]}?</think>\n{"who": [], "town": ["Town1"]}',
        'Perhaps {"who": [["Ada"]]}?</think>{"who": [], "town": ["Town1"]}',
        stopped('{"who": [], "town": ["Town1"]\n\n\n', "length"),
        "- town: Town1",
    ],
)
def test_reasoning_a_last_brace_and_bullets_need_no_second_call(scripted_llm, answer):
    server = scripted_llm(lambda body: answer)
    [document] = extract(server, "Ada went to Town1.")
    assert (role(document, "who"), role(document, "town"), len(server.requests)) == ([], [["Town1"]], 1)


def test_a_server_that_ignores_the_schema_is_asked_once_more(scripted_llm):
    server = scripted_llm(lambda body: towns(body) if len(server.requests) > 1 else "They went somewhere nice.")
    assert role(extract(server, "To Town1.")[0], "town") == [["Town1"]]


def test_parallel_documents_keep_their_order_and_failed_or_blank_ones_cost_no_call(scripted_llm):
    server = scripted_llm(towns)
    documents = [Document.failure("x", "x: unreadable"), Document("blank", " ")]
    documents += [Document(str(number), f"To Town{number}.") for number in range(30)]
    unread, blank, *found = verbale.extract(documents, schema=SCHEMA, llm=replace(server.llm, concurrency=4))
    assert (unread.error, blank.status, blank.events, len(server.requests)) == ("x: unreadable", "done", [], 30)
    assert [role(document, "town") for document in found] == [[[f"Town{number}"]] for number in range(30)]


def test_runs_see_other_examples_and_vote(scripted_llm):
    examples = [Document(name, f"{name} came.", annotation={"who": [name]}) for name in ("Ada", "Ivo", "Zoe")]
    server = scripted_llm(lambda body: '{"town": ["York"]}' if "Zoe" in str(body) else '{"town": ["Bath"]}')
    [document] = extract(server, "Bath or York.", examples=examples, shots=1, runs=3)
    assert (role(document, "town"), len(document.made_by)) == ([["Bath"]], 3)
    extract(server, "Bath or York.", runs=2)
    assert [(body["seed"], body["temperature"]) for body in server.requests[3:]] == [(0, 0), (1, 0.7)]
