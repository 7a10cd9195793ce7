"""Several events in tables, reports and scores."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import verbale
from verbale import Document, Event
from verbale.core.labels import infer_schema
from verbale.core.passages import add_passages, passages_around


@pytest.fixture
def table(tmp_path):
    def write(*rows):
        with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / "t.csv"

    return write


@pytest.mark.parametrize("with_schema", [True, False])
def test_rows_of_one_text_are_its_events_wherever_they_stand(table, digest, schema, outline, with_schema):
    path = table(
        ["text", "type", "who", "target", "town", "coder"],
        [digest.text, "bombing", "Red Hand", "bank", "Leeds", "AB"],
        ["Nothing happened today.", "", "", "", "", "AB"],
        [digest.text, "kidnapping", "", "Ada Quill", "York", "CD"],
        [digest.text, "bombing", "Red Hand", "depot", "Leeds", "AB"],
    )
    quiet, found = verbale.read(path, schema=schema if with_schema else None)
    assert (quiet.events, outline(found)) == ([], outline(digest))
    assert [event.meta for event in found.events] == [{"coder": "AB"}, {"coder": "AB"}, {"coder": "CD"}]
    assert {event.per_document for event in infer_schema([found]).events.values()} == {"many"}


def test_a_row_of_an_unknown_type_fails_its_document(table, digest, schema):
    path = table(["text", "event", "target"], [digest.text, "bombing", "bank"], [digest.text, "arson", "depot"])
    [found] = verbale.read(path, schema=schema)
    assert "row 3: its event type is `arson`" in found.error


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("with_schema", [True, False])
def test_events_read_back_as_they_were_written(tmp_path, digest, schema, outline, suffix, with_schema):
    rain = digest.span(at := digest.text.index("It rained"), at + 19)
    digest.events.insert(2, Event("kidnapping", passages=[rain]))
    written, schema = add_passages(digest), schema if with_schema else None
    verbale.write([written, Document("q", "Nothing.", events=[])], tmp_path / f"out{suffix}", schema=schema)
    found, quiet = verbale.read(tmp_path / f"out{suffix}", schema=schema)
    assert (outline(found), quiet.events) == (outline(written), [])
    assert [event.passages for event in found.events] == [event.passages for event in written.events]


def test_the_report_has_a_table_for_each_event(tmp_path, digest, schema):
    digest.events[1].values = {"note": "<late>"}
    verbale.write([add_passages(digest)], tmp_path / "out.html", schema=schema)
    tables = (tmp_path / "out.html").read_text("utf-8").split("<caption>")[1:]
    assert ["&lt;late&gt;" in table for table in tables] == [False, True, False]
    assert [(table[:9], "bank</a>" in table, "Told in" in table) for table in tables] == [
        ("bombing 1", True, True),
        ("bombing 2", False, True),
        ("kidnappin", False, True),
    ]


def slots(gold, *events):
    return verbale.score([gold], [replace(gold, events=list(events))]).slots


def test_slot_f1_asks_for_each_value_in_its_own_event(digest):
    bank, depot, ada = digest.events
    assert slots(digest, ada, depot, bank)["micro"].f1 == 100
    merged = replace(bank, roles=bank.roles | {"target": bank.roles["target"] + depot.roles["target"]})
    micro = slots(digest, merged, replace(ada, type="bombing"))["micro"]
    assert (micro.precision, micro.recall) == pytest.approx((100 * 5 / 8, 100 * 5 / 11))


def test_slot_f1_takes_a_fillers_first_span_and_either_of_two_types(digest):
    bank, depot, _ = digest.events
    digest.events = [replace(bank, type="arson / bombing"), depot]
    wrong, right = digest.span(4, 7), digest.span(0, 12)
    assert slots(digest, Event("bombing", roles={"who": [[right, wrong]]}))["who"].precision == 100
    assert slots(digest, Event("bombing", roles={"who": [[wrong, right]]}))["who"].precision == 0
    assert slots(digest, bank, depot)["micro"].f1 == 100
    assert list(infer_schema([digest]).events) == ["arson", "bombing"]
    assert not slots(replace(digest, events=[bank]), bank)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["Ada", "è", "😀", ". ", "! ", " ", "\n", "\r\n\r\n", "R.M."]), max_size=30), st.data())
def test_passages_hold_their_places_and_never_overlap(pieces, data):
    text = "".join(pieces) + "End"
    visible = st.sampled_from([(at, at + 1) for at, char in enumerate(text) if not char.isspace()])
    events = data.draw(st.lists(st.lists(visible, max_size=3), max_size=3))
    for places, passages in zip(events, passages_around(text, events), strict=True):
        assert all(any(start <= at < end for start, end in passages) for at, _ in places)
        edges = [edge for passage in passages for edge in passage]
        assert edges == sorted(edges)
