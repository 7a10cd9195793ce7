import json

import pytest
from msgspec.structs import replace

import verbale
from verbale import Document, Event, InputError, Span

TEXT = "Ada Quill sold a canoe in York. Later, in Bath, Ada Quill stole 2,500 pounds from the club in Bath."
ROLES = {"Thief": "Who takes the goods.", "Goods": "What is taken.", "Place": "Where it happens."}
SOURCE = "Police say that Ms Quill, 41, took the club's money on Monday."
REPORT = Document(
    "r", TEXT, {"frame": "Theft", "role_definitions": ROLES, "trigger": "stole"}, source=Document("s", SOURCE)
)


def strings(document):
    return {role: [span.text for (span,) in fillers] for role, fillers in document.events[0].roles.items() if fillers}


@pytest.fixture
def replayed(tmp_path):
    def run(answer, report=REPORT, context="report", **options):
        (tmp_path / "r.jsonl").write_text(json.dumps({"id": "r", "context": context, "raw": answer}))
        return next(verbale.fill_roles(report, replies=tmp_path / "r.jsonl", **options))

    return run


def test_a_repeated_string_is_placed_by_the_trigger(replayed):
    ((thief,),) = replayed({"Thief": "ada quill (a clerk)", "Goods": "N/A (not stated)"}).events[0].roles["Thief"]
    assert (thief.text, thief.start, thief.ambiguous) == ("Ada Quill", TEXT.rindex("Ada"), True)


def test_a_changed_number_or_name_is_rejected_even_with_a_model(replayed, role_model):
    for model in (None, role_model):
        filled = replayed({"Thief": "Ada Smith", "Goods": "3,500 pounds", "Place": "None"}, model=model)
        assert not strings(filled) and [reject.text for reject in filled.rejects] == ["Ada Smith", "3,500 pounds"]


def test_a_reply_about_the_source_fills_only_the_source(replayed):
    filled = replayed({"Thief": "Ms Quill", "Place": "Bath"}, context="source")
    assert strings(filled.source) == {"Thief": ["Ms Quill"]} and filled.events is None
    assert filled.source.rejects[0].text == "Bath"


def test_examples_say_whether_a_filler_takes_its_preposition(replayed, invented):
    assert strings(replayed({"Place": "Bath"})) == {"Place": ["Bath"]}
    assert strings(replayed({"Place": "Bath"}, examples=map(invented, range(5)))) == {"Place": ["in Bath"]}


@pytest.mark.parametrize(
    ("offered", "kept"),
    [
        ("Ada Quill took money.", True),
        ("Ada Quill took 900 pounds.", False),
        ("Ada robbed Tesco.", False),
        ("Hm.", False),
    ],
)
def test_a_summary_must_use_the_fillers_and_invent_nothing(replayed, offered, kept):
    summary = replayed({"Thief": "Ada Quill", "Summary": offered}).events[0].summary
    assert summary == (offered if kept else "Theft (stole). Thief: Ada Quill.")


def test_a_schema_defines_roles_and_limits_them(replayed, tmp_path):
    roles = "{Thief: {exclude: [the club]}, Place: {fillers: one}}"
    (tmp_path / "s.yaml").write_text(f"events:\n  Theft:\n    roles: {roles}")
    filled = replayed({"Thief": "the club", "Place": ["Bath", "York"]}, Document("r", TEXT), schema=tmp_path / "s.yaml")
    assert strings(filled) == {"Place": ["Bath"]} and [reject.text for reject in filled.rejects] == ["the club", "York"]


@pytest.mark.parametrize(
    ("report", "context", "cause"),
    [
        (Document("r", TEXT), "report", "names no event type"),
        (Document("r", TEXT, events=[Event("Fire")]), "report", "nothing defines the roles of `Fire`"),
        (replace(REPORT, meta=REPORT.meta | {"trigger": "burnt"}), "report", "'burnt' is not in the report"),
        (replace(REPORT, meta=REPORT.meta | {"trigger": {"text": "stole", "start": 0, "end": 5}}), "report", "stand"),
        (replace(REPORT, source=None, meta=REPORT.meta | {"source": "The Times"}), "source", "has no source"),
        (replace(REPORT, id="other"), "report", "no reply with the id other"),
    ],
)
def test_a_report_that_cannot_be_filled_fails_with_its_cause(replayed, report, context, cause):
    filled = replayed({"Thief": "Ada Quill"}, report, context)
    assert filled.failed and cause in filled.error and filled.text == TEXT


def test_each_event_of_a_report_is_asked_about(scripted_llm):
    server = scripted_llm(lambda body: json.dumps({"Place": ["York" if "[[sold]]" in str(body) else "Bath"]}))
    events = [
        Event("Theft", trigger=Span(word, TEXT.index(word), TEXT.index(word) + len(word))) for word in ("sold", "stole")
    ]
    (filled,) = verbale.fill_roles(replace(REPORT, events=events), llm=server.llm, side="report")
    assert [event.roles["Place"][0][0].text for event in filled.events] == ["York", "Bath"]


def test_examples_of_the_type_are_shown_but_never_the_report_itself(scripted_llm, invented):
    server, examples = scripted_llm(lambda body: "{}"), list(map(invented, range(12)))
    list(verbale.fill_roles(examples[0], llm=server.llm, examples=examples, shots=3, side="source"))
    system, *shown, asked = (message["content"] for message in server.requests[0]["messages"])
    assert len(shown) == 6 and examples[0].source.text in asked and examples[0].source.text not in "".join(shown)
    assert all(definition in system for definition in examples[0].meta["role_definitions"].values())
    assert all(list(json.loads(answer))[:3] == list(examples[0].events[0].roles) for answer in shown[1::2])


def test_a_source_too_long_for_the_model_is_read_to_its_end(scripted_llm):
    def answer(body):
        prompt = body["messages"][-1]["content"]
        if len(prompt) > 3000:
            return 400, {"error": {"message": "maximum context length exceeded", "code": "context_length_exceeded"}}
        if "same_event" in body["messages"][0]["content"]:
            return json.dumps({"same_event": "Ms Quill" in prompt, "confidence": "high"})
        return json.dumps({"Thief": ["Ms Quill"] if "Ms Quill" in prompt else []})

    llm, noise = scripted_llm(answer).llm, "The council met again to talk about the roads. " * 300
    long, other = (replace(REPORT, source=Document("s", text)) for text in (noise + SOURCE, noise))
    assert strings(next(verbale.fill_roles(long, llm=llm, side="source")).source) == {"Thief": ["Ms Quill"]}
    assert [pair.same_event_score for pair in verbale.same_event([long, other], llm=llm)] == [0.95, 0.05]


def test_a_real_server_judges(llama_server):
    (judged,) = verbale.same_event(REPORT, llm=llama_server)
    assert judged.status == "done" and judged.same_event == (judged.same_event_score > 0.5)


def test_flat_pairs_are_judged_and_scored_from_the_command_line(cli, tmp_path):
    rows = [f'{id},Theft,stole,"{TEXT}","{SOURCE}",{same}' for id, same in (("a", "yes"), ("b", "no"))]
    (tmp_path / "pairs.csv").write_text("\n".join(["id,frame,trigger,report,source,same_event", *rows]))
    replies = [json.dumps({"id": id, "completion": '{"same_event": true}'}) for id in "ab"]
    (tmp_path / "replies.jsonl").write_text("\n".join(replies))
    assert cli("same-event", "pairs.csv", "--replies", "replies.jsonl", "-o", "judged.xlsx").returncode == 0
    figures = json.loads(cli("score", "pairs.csv", "judged.xlsx", "--json").stdout)["same_event"]
    assert (figures["precision"], figures["recall"]) == (50, 100)


def test_something_must_do_the_work():
    with pytest.raises(InputError, match="--model"):
        verbale.fill_roles(REPORT)
