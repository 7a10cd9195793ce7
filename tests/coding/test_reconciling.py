import csv
import random

import pytest
from click.testing import CliRunner

import verbale
from verbale.cli import main
from verbale.coding.reconciling import Overruling, Report, reconcile
from verbale.coding.typed import entered
from verbale.core.errors import InputError
from verbale.core.records import Detail, Document, Event
from verbale.core.schema import Category, EventType, Variable
from verbale.core.variables import as_cell


def report(id, value, day=1, copy_of=None, detail=None, modality=None):
    event = Event("attack", values={} if value is None else {"n": value}, modality=modality)
    event.details = {"n": detail} if detail else {}
    return Report(id, event, f"2024-03-0{day}", copy_of)


def picked(reports, pick="most_reported", type="integer", **overrulings):
    return reconcile(reports, EventType(values={"n": Variable(type, pick=pick)}), overrulings).get("n")


TOLLS = [report("a", 8, 1), report("b", 8, 2), report("c", 12, 3), report("d", 9, 4), report("e", None, 5)]


@pytest.mark.parametrize(("pick", "value"), [("most_reported", 8), ("latest", 9), ("highest", 12)])
def test_the_rule_picks_in_any_order_and_every_claim_is_kept(pick, value):
    for seed in range(5):
        coded = picked(random.Random(seed).sample(TOLLS, len(TOLLS)), pick)
        assert (coded.value, coded.rule, coded.conflict) == (value, pick, True)
        sources = {claim.value: [source.document for source in claim.sources] for claim in coded.claims}
        assert sources == {8: ["a", "b"], 12: ["c"], 9: ["d"]}


def test_copies_are_neither_more_reports_nor_later_ones():
    reports = [report("a", 8), report("b", 9, 2), report("c", 9, 2), *(report(id, 8, 5, "a") for id in "xyz")]
    assert picked(reports).value == picked(reports, "latest").value == 9


def test_the_most_specific_of_claims_that_agree_is_no_conflict():
    counts = picked([report("a", 7), report("b", 5, 2, detail=Detail("quoted", low=5))], "most_specific")
    days = picked([report("a", "2024-03-02"), report("b", "2024-03", 2)], "most_specific", "date")
    named = [report(name, name, detail=Detail("quoted", place=verbale.locate(name))) for name in ("Carpi", "Italy")]
    places = picked(named, "most_specific", "place")
    assert [(c.value, c.conflict) for c in (counts, days, places)] == [
        (7, False),
        ("2024-03-02", False),
        ("Carpi", False),
    ]


def test_a_place_is_one_claim_however_it_is_spelt_and_namesakes_are_two():
    def named(name, meant):
        return report(f"{name} {meant}", name, detail=Detail("quoted", place=verbale.locate(meant)))

    assert len(picked([named("Roma", "Roma"), named("Rome", "Roma"), named("Roma", "")], type="place").claims) == 1
    assert picked([named("Paris", "Paris"), named("Paris", "Paris, Texas")], type="place").conflict


def test_a_count_that_is_only_implied_yields_to_a_stated_one():
    implied = [report("b", 1, 2, detail=Detail("derived", low=1)), report("c", 0, 3, detail=Detail("derived"))]
    coded = picked([report("a", 12), *implied], "latest")
    assert (coded.value, coded.conflict) == (12, False)


def test_unknown_stays_unknown_and_a_person_overrules():
    assert picked([report("a", None)]) is None
    coded = picked(TOLLS, n=Overruling(10, "ada"))
    assert (coded.value, coded.rule, coded.detail.by, len(coded.claims)) == (10, "overruled", "ada", 3)
    assert picked(TOLLS, n=Overruling(None, "ada")).value is None


def test_modality_is_what_most_reports_say():
    denial = report("a", 1, modality="denied")
    assert reconcile([denial], None)["modality"].value == "denied"
    coded = reconcile([denial, report("b", 1), report("c", 1)], None)["modality"]
    assert (coded.value, coded.conflict) == (None, True)


@pytest.mark.parametrize("typed", ["at least 8", "at most 8", "5 to 7", "about 20", 0])
def test_a_typed_count_is_written_as_it_was_read(typed):
    assert as_cell(*entered(typed, Variable("integer"), "ada")) == typed


@pytest.mark.parametrize(
    ("typed", "variable"),
    [
        (-1, Variable("integer")),
        (1.5, Variable("integer")),
        ("8 or so cats", Variable("integer")),
        ("2024-02-30", Variable("date")),
        ("01/02/2024", Variable("date")),
        ("2500", Variable("money")),
        ({"a": 1}, Variable()),
        ("a; b", Variable("category", categories={"a": Category(), "b": Category()})),
    ],
)
def test_what_a_variable_cannot_hold_is_refused(typed, variable):
    with pytest.raises(InputError, match="is not"):
        entered(typed, variable, "ada")


def test_code_writes_a_row_for_each_incident(tmp_path):
    early = "A bomb killed at least eight people in Kabul on Monday."
    texts = {"a": early, "b": "The Kabul bombing killed 12 people.", "c": early, "d": "Gunmen attacked a bus in Kano."}
    documents = [
        Document(id, text, {"date": f"2024-03-0{day}"}, incidents=["bus" if id == "d" else "bomb"])
        for day, (id, text) in enumerate(texts.items(), 5)
    ]
    verbale.write([*documents, Document("e", "The Kabul bomb killed 10.", incidents=["bomb"])], tmp_path / "in.jsonl")
    arguments = ["code", str(tmp_path / "in.jsonl"), "-o", str(tmp_path / "out.csv")]
    assert "--schema or --model" in CliRunner().invoke(main, arguments).output
    assert CliRunner().invoke(main, [*arguments, "--schema", "incident"]).exit_code == 0
    bomb, bus = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (bomb["killed"], bomb["killed_quotes"], bomb["killed_sources"]) == ("12", "killed 12", "b")
    assert bomb["killed_conflict"] == "at least 8 (a, c); 10 (e)"
    assert (bomb["documents"], bomb["date"], bomb["location_country"]) == ("4", "2024-03-04", "AF")
    assert (bus["incident"], bus["killed"], bus["killed_low"]) == ("bus", "", "")
