"""Learning from invented examples that give values and no spans."""

import csv
import random
from datetime import date, timedelta

import pytest

import verbale
from verbale.core.errors import InputError
from verbale.core.records import Document, Event

TOWNS = ["Modena", "Bologna", "Parma", "Ferrara", "Rimini", "Ravenna", "Piacenza", "Cesena", "Imola", "Faenza"]
CAUSES = {"weather": "The road was icy.", "alcohol": "The driver had been drinking.", "fault": "The brakes gave out."}


def crash(number, rng):
    """The first town, day and number are never the ones wanted, and no keyword is known for `towed`."""
    home, town = rng.sample(TOWNS, 2)
    written, cause = date(2024, 1, 10) + timedelta(number), rng.choice(list(CAUSES))
    killed, injured, towed = rng.randint(2, 6), rng.choice([0, 0, 2, 3]), rng.randint(2, 9)
    text = (
        f"Officers met in {home} today to go over {rng.randint(10, 30)} files. Vans collided outside {town} yesterday. "
        f"{killed} people died{f' and {injured} were injured' if injured else ''}. {CAUSES[cause]} "
        f"Crews hauled away {towed} wrecks."
    )
    values = {"day": str(written - timedelta(1)), "town": town, "cause": cause, "towed": towed}
    values |= {"n_killed": killed, "n_injured": injured, "people": [{"age": 3}], "coin": rng.choice(["heads", "tails"])}
    return Document(f"d{number}", text, {"date": str(written)}, events=[Event("crash", values=values)])


@pytest.fixture(scope="module")
def examples():
    rng = random.Random(0)
    return [crash(number, rng) for number in range(80)]


@pytest.fixture(scope="module")
def model(examples, tmp_path_factory):
    weather = [Document(f"w{n}", f"Sunshine will warm the coast for {n} days.", events=[]) for n in range(10)]
    return verbale.train([*examples[:60], *weather], tmp_path_factory.mktemp("crashes"))


def test_values_are_learned_with_no_network(model, examples):
    types = {name: variable.type for name, variable in model.schema.events["crash"].values.items()}
    assert [types.get(name) for name in ("day", "town", "cause", "people")] == ["date", "place", "category", None]
    assert not (model.folder / "network.onnx").exists()
    found = list(verbale.extract(examples[60:], model))
    scores = verbale.score(examples[60:], found).values.events
    assert all(scores[name].right >= 90 for name in ("day", "town", "cause", "towed", "n_killed", "n_injured"))
    assert scores["coin"].unknown == 100 and scores["cause"].majority < 60
    for event in (document.events[0] for document in found):
        assert event.evidence["cause"][0].text == CAUSES[event.values["cause"]]


def test_a_learned_zero_needs_a_toll_that_leaves_it_out(model):
    texts = ["Vans collided outside Parma. 3 people died.", "Vans collided outside Parma yesterday. The road was icy."]
    toll, silence = (next(verbale.extract(Document("d", text), model)).events[0] for text in texts)
    assert (toll.values["n_injured"], toll.details["n_injured"].origin) == (0, "derived")
    assert toll.evidence["n_injured"][0].text == "3 people died"
    assert not {"n_killed", "n_injured"} & silence.values.keys()


def test_examples_with_no_event_teach_what_is_none(model):
    assert next(verbale.extract(Document("d", "Sunshine will warm the coast for 3 days."), model)).events == []


def test_a_project_runs_the_model_or_keywords(model, examples, tmp_path):
    verbale.add(tmp_path / "p", [Document("d", examples[70].text), Document("e", "A bomb killed two in Kabul.")])
    verbale.run(tmp_path / "p", model=model, embedder="none", link=False)
    with verbale.Project(tmp_path / "p") as project:
        assert next(project.documents.stream()).events[0].values["towed"] == examples[70].events[0].values["towed"]
    verbale.add(tmp_path / "q", Document("e", "A bomb killed at least two in Fintella."))
    verbale.schema(tmp_path / "q", "incident")
    (tmp_path / "places.csv").write_text("name,lat,lon\nFintella,44,10\n")
    verbale.run(tmp_path / "q", embedder="none", link=False, gazetteer=tmp_path / "places.csv")
    with verbale.Project(tmp_path / "q") as project:
        details = next(project.documents.stream()).events[0].details
    assert (details["killed"].low, details["location"].place.latitude) == (2, 44)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("schema", ["incident", None])
def test_values_come_back_from_an_exported_table(tmp_path, suffix, schema):
    text = "Rebels tried to bomb a bus in Kano on 3 March 2024, and shot dead at least two. No one was hurt."
    (found,) = verbale.extract(Document("d", text, {"date": "2024-03-06"}), schema="incident")
    verbale.write([found], tmp_path / f"t{suffix}", schema="incident")
    (back,) = verbale.read(tmp_path / f"t{suffix}", schema=schema)
    (event,), (original,) = back.events, found.events
    assert (back.meta["date"], event.modality, event.values["date"]) == ("2024-03-06", "attempted", "2024-03-03")
    assert event.evidence["killed"] == original.evidence["killed"]
    assert not schema or (event.values == original.values and event.details["killed"].low == 2)


def test_a_spreadsheet_names_its_columns_after_the_variables(tmp_path):
    rows = [["text", "killed", "attack_type"], ["Bomb.", "almeno 3", "Bombing"], ["Shots.", "lots", ""]]
    with (tmp_path / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    good, bad = verbale.read(tmp_path / "t.csv", schema="incident")
    assert good.events[0].values == {"killed": 3, "attack_type": ["bombing"]}
    assert "row 3: in `killed`, 'lots' is not a whole number" in bad.error


def test_a_value_that_the_schema_does_not_allow_is_named(tmp_path):
    documents = [Document(id, id, events=[Event("attack", values={"attack_type": "riot"})]) for id in "ab"]
    with pytest.raises(InputError, match="`attack_type` of document a: 'riot' is not any of"):
        verbale.train(documents, tmp_path / "m", schema="incident")
