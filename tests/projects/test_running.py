import shutil
import signal
import subprocess
import sys
import time

import pytest

import verbale
from verbale import Create, Delete, Document, Review, sample
from verbale.extraction.rules import Rules
from verbale.store import tables


def test_a_run_does_only_what_is_new_or_changed(case):
    assert case.run(OBJ="bici, moto").done == 2
    assert case.roles("a") == {"OBJ": ["bici"]}
    last = case.last_change()
    case.run(OBJ="bici, moto")
    assert case.last_change() == last
    verbale.add(case.project, Document("c", "Una moto."))
    assert verbale.status(case.project).pending == 1
    verbale.run(case.project)
    grouping, extraction = (
        case.project.history.touched(each.id).items for each in case.project.history.list().items[:2]
    )
    assert extraction == [case.project.annotations.get("c").uri]
    assert grouping == [each.uri for each in case.project.incidents.list(document="c").items]
    case.run(OBJ="casco")
    assert (case.roles("a"), case.roles("c")) == ({"OBJ": ["casco"]}, {})


def test_a_correction_outlives_any_number_of_models(case):
    case.run(OBJ="bici", LOC="Novi", PER="Mario, Carpi")
    mentions = {mention.text: mention.id for mention in case.project.annotations.get("a").mentions}
    case.fill("a", "OBJ", "casco")
    case.edit("a", Delete(mentions["Carpi"]), Create(case.mention("a", "25 anni", "AGE")))
    case.edit("b", Delete(case.project.annotations.get("b").events[0].id))
    case.run(OBJ="nulla", LOC="nulla", PER="nulla")
    case.run(OBJ="bici, moto", LOC="Carpi, Novi", PER="Carpi, Rossi, anni")
    assert case.roles("a") == {"OBJ": ["casco"], "LOC": ["Carpi"]}
    assert case.mentions("a") == [("Rossi", "PER", None), ("25 anni", "AGE", None)]
    assert (case.roles("b"), case.mentions("b")) == ({}, [("Rossi", "PER", None)])


def test_merges_and_reviews_outlive_a_model(case):
    case.run(OBJ="bici, moto", PER="Rossi")
    case.project.entities.create("Rossi", id="r")
    case.edit("a", verbale.Relink(case.project.annotations.get("a").mentions[0].id, "r"))
    case.edit("b", Review())
    case.run(OBJ="casco", PER="Mario Rossi, Novi")
    assert (case.roles("a"), case.mentions("a")) == ({"OBJ": ["casco"]}, [("Rossi", "PER", "r")])
    assert (case.roles("b"), case.mentions("b")) == ({"OBJ": ["moto"]}, [("Rossi", "PER", None)])


def test_a_role_added_after_review_is_filled_but_not_learned_from(case):
    case.run(OBJ="bici")
    case.edit("a", Review())
    verbale.schema(case.project, case.schema("OBJ", "LOC", "AUT"))
    assert verbale.status(case.project).pending == 2
    case.run(OBJ="casco", AUT="Rossi")
    assert case.roles("a") == {"OBJ": ["bici"], "AUT": ["Rossi"]}
    assert case.project.documents.get("a").document.unchecked == ["AUT"]


def test_a_renamed_role_keeps_its_corrections_and_its_history(case):
    case.run(OBJ="bici, moto")
    case.fill("a", "OBJ", "casco")
    verbale.schema(
        case.project, case.schema("STOLEN", "LOC", event="furto"), rename={"obj": "STOLEN", "theft": "furto"}
    )
    assert case.sql("SELECT document, stolen FROM furto ORDER BY 1") == [["a", "casco"], ["b", "moto"]]
    case.run(STOLEN="Novi, Carpi")
    assert (case.roles("a"), case.roles("b")) == ({"STOLEN": ["casco"]}, {"STOLEN": ["Novi"]})
    case.project.annotations.rollback("a", 1, version=case.project.annotations.get("a").version)
    assert case.roles("a") == {"STOLEN": ["bici"]}


def test_a_dropped_role_keeps_only_what_people_gave_it_and_can_be_undone(case):
    case.run(OBJ="bici, moto", LOC="Carpi, Novi")
    case.fill("a", "OBJ", "casco")
    verbale.schema(case.project, case.schema("LOC"))
    assert (case.roles("a"), case.roles("b")) == ({"OBJ": ["casco"], "LOC": ["Carpi"]}, {"LOC": ["Novi"]})
    assert "obj" not in verbale.sql(case.project, "SELECT * FROM theft").columns
    verbale.undo(case.project, case.last_change().id)
    assert case.sql("SELECT obj FROM theft ORDER BY document") == [["casco"], ["moto"]]


def test_a_wrong_rename_changes_nothing(case):
    with pytest.raises(verbale.InputError, match="'OGG' is none of"):
        verbale.schema(case.project, case.schema("STOLEN"), rename={"OGG": "STOLEN"})
    assert list(verbale.schema(case.project).events["theft"].roles) == ["OBJ", "LOC"]


def test_a_failure_is_listed_and_retried(case, monkeypatch):
    annotate = Rules._annotate
    monkeypatch.setattr(
        Rules, "_annotate", lambda self, d: Document.failure("a", "Down.") if d.id == "a" else annotate(self, d)
    )
    status = case.run(OBJ="bici")
    assert (status.done, status.failed, status.pending) == (1, 1, 0)
    assert [(each.id, each.stage, each.cause) for each in case.project.status.failures().items] == [
        ("a", "extract", "Down.")
    ]
    monkeypatch.undo()
    assert (verbale.run(case.project).done, case.roles("a")) == (2, {"OBJ": ["bici"]})


def test_the_project_keeps_a_trained_model_and_translates_its_labels(project, event_model, tmp_path):
    verbale.add(project, sample.ARTICLES)
    verbale.run(project, model=shutil.copytree(event_model.folder, tmp_path / "model"), embedder="none")
    expected = {
        each.id: each.events[0].roles["place"] for each in verbale.extract(sample.ARTICLES, event_model) if each.events
    }
    shutil.rmtree(tmp_path / "model")
    (tmp_path / "schema.yaml").write_text(
        sample.SCHEMA.read_text(encoding="utf-8").replace("place:", "spot:").replace("role: place", "role: spot"),
        encoding="utf-8",
    )
    verbale.schema(project, tmp_path / "schema.yaml", rename={"place": "spot"})
    assert verbale.run(project).done == 17
    assert {each.id: each.events[0].roles["spot"] for each in project.documents.stream() if each.events} == expected
    assert any(expected.values())
    assert next(project.documents.stream()).made_by == ["model"]


@pytest.mark.slow
def test_training_learns_from_the_reviewed_documents_and_erasing_names_the_model(
    tmp_path, mention_examples, small_encoder
):
    with verbale.Project(tmp_path / "project", create=True) as project:
        verbale.add(project, [*mention_examples[:60], Document("new", "Police in Leeds questioned Ada Quill.")])
        model = verbale.train(project, encoder=small_encoder, layers=2, epochs=15)
        assert model.manifest.training.examples == len({example.text for example in mention_examples[:60]})
        verbale.run(project, embedder="none")
        assert [mention.text for mention in project.annotations.get("new").mentions] == ["Leeds", "Ada Quill"]
        assert verbale.erase(project, documents=["new"]).models == []
        [named] = verbale.erase(project, documents=["m0"]).models
        verbale.erase(project, model=named.id)
        assert (tmp_path / "project/project.sqlite").stat().st_size < 2_000_000
        assert verbale.run(project).extractor is None


def test_a_killed_run_resumes(location, tmp_path, case):
    verbale.add(case.project, (Document(f"n{n}", f"Rubata la bici numero {n}.") for n in range(3_000)))
    (tmp_path / "rules.yaml").write_text("OBJ: {words: [bici]}")
    command = [
        sys.executable,
        "-m",
        "verbale",
        "-q",
        "run",
        str(location),
        "--rules",
        tmp_path / "rules.yaml",
        "--embedder",
        "none",
    ]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not case.project.database.count(tables.sets):
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    assert verbale.status(case.project).pending > 0
    assert verbale.run(case.project).done == 3_002
    assert case.sql("SELECT count(*), count(DISTINCT document) FROM theft WHERE obj = 'bici'") == [[3_001, 3_001]]
