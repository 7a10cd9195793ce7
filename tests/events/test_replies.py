"""Several events from language models, from committees, and through a project's reruns."""

import json
from contextlib import suppress

import pytest
from msgspec.structs import replace

import verbale
from verbale import Delete, Document, Fill
from verbale.models.llm import TooLong
from verbale.prompting.events import EventsReader

BANK = {"type": "bombing", "who": ["Red Hand"], "target": ["bank"], "town": ["Leeds"]}
DEPOT = BANK | {"target": ["depot"]}
ADA = {"type": "kidnapping", "target": ["Ada Quill"], "town": ["York"]}
ALL = [BANK, DEPOT, ADA]


def roles(event):
    return {name: value for name, value in event.items() if name != "type"}


@pytest.fixture
def files(tmp_path):
    def write(*completions):
        paths = [tmp_path / f"m{number}.jsonl" for number in range(len(completions))]
        for path, completion in zip(paths, completions, strict=True):
            path.write_text(json.dumps({"id": "d", "completion": completion}))
        return paths

    return write


@pytest.fixture
def ground(files, digest, schema):
    def run(*completions, **options):
        [found] = verbale.extract([Document("d", digest.text)], schema=schema, replies=files(*completions), **options)
        return found

    return run


@pytest.mark.parametrize(
    "reply",
    [
        {"events": ALL},
        [ADA, DEPOT, BANK, BANK],
        {"events": [{"event_type": event["type"].title(), "roles": roles(event)} for event in ALL]},
        {"bombing": [roles(BANK), roles(DEPOT)], "kidnapping": roles(ADA)},
        "Here they are:\n" + "\n".join(map(json.dumps, ALL)) + "\nThat is all.",
        json.dumps({"events": ALL})[:-1].replace('"', "'"),
    ],
)
def test_each_value_stands_where_its_own_event_is_told_of(ground, digest, outline, reply):
    found = ground(reply)
    assert (outline(found), found.rejects) == (outline(digest), [])
    paragraphs = digest.text.split("\n\n")
    assert [[span.text for span in event.passages] for event in found.events] == [[paragraphs[at]] for at in (0, 1, 3)]
    assert [event.id for event in found.events] == ["d/0", "d/1", "d/2"]


@pytest.mark.parametrize("reply", ['{"events": []}', '{"events": []', "[]", "No events are mentioned."])
def test_a_text_may_have_no_event(ground, reply):
    found = ground(reply)
    assert (found.status, found.events) == ("done", [])


def test_an_event_needs_something_in_the_text_and_a_known_type(ground):
    found = ground(
        [
            {"type": "kidnapping", "quote": "Nobody has claimed it."},
            {"type": "bombing", "target": ["bridge"]},
            {"type": "arson", "target": ["bank"]},
        ]
    )
    assert [(event.type, event.passages[0].text[:9]) for event in found.events] == [("kidnapping", "Ada Quill")]
    assert {reject.text for reject in found.rejects} == {"bridge", "bank", ""}


def test_no_part_of_a_list_of_events_passes_for_the_whole(schema):
    whole, read = json.dumps({"events": ALL}), EventsReader(schema)
    for size in range(1, len(whole) - 1):
        with suppress(ValueError, TooLong):
            pytest.fail(f"{whole[:size]} was read as {read(whole[:size])}")


def test_a_prompt_shows_its_examples_event_by_event(scripted_llm, schema, digest, outline):
    server = scripted_llm(lambda body: body["messages"][2]["content"])
    copy = Document("c", digest.text.replace("rained", "snowed"))
    [found] = verbale.extract([copy], schema=schema, llm=server.llm, examples=digest)
    assert outline(found) == outline(digest)
    shape = server.requests[0]["response_format"]["json_schema"]["schema"]["properties"]["events"]["items"]
    assert shape["properties"]["event_type"]["enum"] == ["bombing", "kidnapping"]


def test_an_event_on_the_border_of_two_parts_is_one_event(scripted_llm, schema):
    text = " ".join(f"Bank{number} was bombed." for number in range(100))

    def answer(body):
        words = body["messages"][-1]["content"].split()
        return json.dumps([{"type": "bombing", "target": [word]} for word in words if word.startswith("Bank")])

    server = scripted_llm(answer)
    [found] = verbale.extract([Document("d", text)], schema=schema, llm=server.llm, chunk_size=800)
    assert (len(found.events), len(server.requests) > 2) == (100, True)


def test_a_committee_votes_on_each_event_by_itself(ground, digest, outline):
    stray = {"type": "bombing", "target": ["week"]}
    found = ground([BANK, DEPOT, ADA | {"type": "bombing"}], [ADA, DEPOT, stray], [BANK | {"town": ["York"]}, ADA])
    expected = outline(digest)
    expected[0][1].remove(("town", "Leeds", 30))
    assert outline(found) == expected
    assert {reject.text for reject in found.rejects} == {"week", "Leeds", "York"}


def test_rules_give_their_values_to_the_events_in_whose_passages_they_stand(ground, tmp_path):
    (tmp_path / "r.yaml").write_text("bombing.target: {words: [bank, depot]}")
    found = ground([BANK | {"target": [], "quote": "Three people were hurt."}, DEPOT], rules=tmp_path / "r.yaml")
    assert [[filler[0].text for filler in event.roles["target"]] for event in found.events] == [["bank"], ["depot"]]


def test_corrections_stay_with_their_own_events_when_a_model_runs_again(tmp_path, scripted_llm, schema, digest):
    def run(*events):
        llm = replace(scripted_llm(lambda body: json.dumps(events)).llm, model=f"m{len(events)}")
        verbale.run(project, llm=llm, embedder="none", link=False)
        return project.annotations.get("d")

    def targets(found):
        return sorted([filler[0].text for filler in event.roles.get("target", [])] for event in found.events)

    with verbale.Project(tmp_path / "project", create=True) as project:
        verbale.add(project, [replace(digest, events=None)], schema=schema)
        bank, depot = (first := run(BANK, DEPOT)).events
        people = digest.span(at := digest.text.index("people"), at + 6)
        project.annotations.edit("d", [Fill(bank.id, "target", [[people]]), Delete(depot.id)], version=first.version)
        other = {"type": "bombing", "target": ["Ada Quill"]}
        assert targets(run(other)) == [["Ada Quill"], ["people"]]
        assert targets(last := run(other, DEPOT, BANK)) == [["Ada Quill"], ["people"]]
        assert next(event for event in last.events if event.id == bank.id).roles["town"][0][0].start == 30
