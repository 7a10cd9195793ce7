import json
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

import verbale
from verbale import Document, InputError, ModelError
from verbale.core.text import text_digest


def strings(document):
    return {role: [span.text for (span,) in fillers] for role, fillers in document.events[0].roles.items()}


def test_roles_are_learned_in_reports_and_sources(role_model, invented):
    gold = list(map(invented, range(100, 130)))
    questions = [replace(report, events=None, source=replace(report.source, events=None)) for report in gold]
    filled = list(verbale.fill_roles(questions, role_model))
    scores = verbale.score(gold, filled)
    assert scores.micro.phi3.f1 > 80 and scores.source.micro.phi3.f1 > 80
    assert filled == list(verbale.fill_roles(gold, role_model, threads=1))  # labels in the input change nothing
    for document in (text for report in filled for text in (report, report.source)):
        assert all(span.text == document.text[span.start : span.end] for span in document.spans())
        assert all(string in document.events[0].summary for own in strings(document).values() for string in own)


def test_an_event_at_the_end_of_a_long_source_is_found_and_judged(role_model, invented):
    report = invented(100)
    text = "The council met again to talk about the roads. " * 150 + report.source.text
    long = replace(report, source=Document("long", text))
    (filled,) = verbale.fill_roles(long, role_model, side="source")
    role, names = next(iter(strings(report.source).items()))
    assert strings(filled.source)[role] == names
    assert not filled.events[0].roles
    assert next(verbale.same_event(long, role_model)).same_event


def test_sources_of_other_events_are_told_apart(role_model, invented):
    reports = list(map(invented, range(100, 130)))
    pairs = [replace(report, same_event=True) for report in reports]
    pairs += [replace(r, id=f"x{r.id}", source=invented(n).source, same_event=False) for n, r in enumerate(reports)]
    judged = list(verbale.same_event(pairs, role_model))
    assert verbale.score(pairs, judged).same_event.f1 > 80
    assert all(pair.same_event == (pair.same_event_score > 0.5) for pair in judged)


def test_a_model_trims_an_answer_and_adds_none(role_model, invented, tmp_path):
    report = invented(100)
    (who, (name,)), (what, _), _ = strings(report).items()
    verb = report.meta["trigger"]
    (tmp_path / "r.jsonl").write_text(json.dumps({"id": report.id, "raw": {who: f"that {name} {verb}"}}))
    (filled,) = verbale.fill_roles(report, role_model, replies=tmp_path / "r.jsonl")
    assert strings(filled)[who] == [name] and not strings(filled)[what]


def test_a_table_and_a_folder_of_sources_need_no_pytorch(role_model, invented, tmp_path):
    report = invented(101)
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/a.txt").write_text(report.source.text, encoding="utf-8")
    row = f"{report.text};{report.meta['frame']};{report.meta['trigger']}"
    table = f"id;text;event_type;trigger;source_id\none;{row};a.txt\ntwo;{row};b.txt\n"
    (tmp_path / "reports.csv").write_text(table, encoding="utf-8-sig")
    program = "import sys; sys.modules['torch'] = None; from verbale.cli import main; main()"
    arguments = ["fill-roles", "reports.csv", "--sources", "sources", "--model", role_model.folder, "-o", "out.csv"]
    run = subprocess.run([sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1 and "its source b.txt is not among the --sources" in run.stderr
    written = {document.id: document for document in verbale.read(tmp_path / "out.csv")}
    role, names = next(iter(strings(report.source).items()))
    assert strings(written["one#source"])[role] == names and names[0] in written["one"].meta["summary"]


def test_the_folder_says_what_it_learned_from_and_is_checked(role_model, invented, tmp_path):
    assert text_digest(invented(0).source.text) in (role_model.folder / "trained-on.txt").read_text().split()
    with pytest.raises(ModelError, match="train-roles"):
        verbale.RoleModel(tmp_path)
    shutil.copy(role_model.folder / "model.json", tmp_path)
    with pytest.raises(ModelError, match="damaged"):
        verbale.RoleModel(tmp_path)
    (tmp_path / "model.json").write_text('{"role_format": 99}')
    with pytest.raises(ModelError, match="Upgrade"):
        verbale.RoleModel(tmp_path)


def test_unusable_examples_are_refused_before_training(invented, tmp_path):
    with pytest.raises(InputError, match="at least 5"):
        verbale.train_roles([invented(0)], tmp_path / "model")
    wrong = invented(1)
    wrong.meta["role_definitions"] = {"Other": ""}
    with pytest.raises(InputError, match=r"r1 cannot be used: `\w+` is no role"):
        verbale.train_roles([wrong], tmp_path / "model")
    assert not (tmp_path / "model").exists()
