import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

import verbale
from verbale import sample
from verbale.cli import main

ROOT = Path(__file__).parents[1]


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.slow
def test_demo_trains_the_default_encoder_and_extracts(cli, tmp_path, default_encoder):
    result = cli("demo")
    assert result.returncode == 0, result.stderr
    assert "Expected quality" in result.stderr
    assert verbale.Model(tmp_path / "verbale-demo/model").manifest.training.encoder == default_encoder
    first = records(tmp_path / "verbale-demo/events.jsonl")[0]["events"][0]["roles"]
    assert "Brescia" in [span["text"] for span in first["place"][0]]
    assert "<mark" in (tmp_path / "verbale-demo/events.html").read_text(encoding="utf-8")
    query = "SELECT place, documents, reports, injured, conflicts FROM theft_incidents WHERE documents > 2"
    assert verbale.sql(tmp_path / "verbale-demo/project", query).rows == [["Lodi", 3, 2, 3, 1]]


def test_demo_does_not_overwrite_a_folder_of_the_users(cli, tmp_path):
    (tmp_path / "schema.yaml").write_text("mine")
    assert cli("demo", "-o", ".").returncode == 2
    assert (tmp_path / "schema.yaml").read_text() == "mine"


def test_a_bad_file_fails_alone(cli, tmp_path, entity_model):
    (tmp_path / "a.txt").write_text("Ada Quill was seen in Bath.")
    (tmp_path / "b.pdf").write_text("not a PDF")
    result = cli("extract", ".", "--model", entity_model.folder, "-o", "out.jsonl")
    good, bad = records(tmp_path / "out.jsonl")
    assert (result.returncode, result.stdout) == (1, "")
    assert [mention["text"] for mention in good["mentions"]] == ["Ada Quill", "Bath"]
    assert bad["status"] == "failed"
    assert bad["error"] in result.stderr


def test_csv_keeps_its_accents_in_excel(cli, tmp_path, entity_model):
    (tmp_path / "a.txt").write_text("Zoë Hart was seen in York.", encoding="utf-8")
    assert cli("extract", "a.txt", "--model", entity_model.folder, "-o", "out.csv").returncode == 0
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["PER"], row["LOC"]) == ("Zoë Hart", "York")


@pytest.mark.slow
def test_training_from_a_spreadsheet_reports_what_it_left_out(cli, tmp_path, small_encoder):
    rows = ["testo,dove,cosa", "Rubata una bici a Carpi.,Carpi,bici", "Sparita una moto a Novi.,Novi,motto"]
    rows += ["Presa la cassa a Fano.,Fano,cassa", "Via due anelli a Lodi.,Lodi,due | anelli"]
    (tmp_path / "examples.csv").write_text("\n".join(rows))
    (tmp_path / "broken.jsonl").write_text("{")
    result = cli("train", "examples.csv", "broken.jsonl", "--encoder", small_encoder, "--layers", 1, "-o", "model")
    assert result.returncode == 1
    assert '"motto" is not in the text' in result.stderr
    assert "broken.jsonl" in result.stderr
    assert list(verbale.Model(tmp_path / "model").schema.labels()) == ["dove", "cosa"]


def test_a_document_cannot_send_commands_to_the_terminal(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "a\x1b[2J", "text": "b", "annotation": {"LOC": "c"}}))
    assert cli("read", "a.jsonl", "-o", "b.jsonl").stderr.startswith('a [2J: LOC "c" is not in the text.')


def test_read_then_score(cli):
    assert cli("read", sample.EXAMPLES, "-o", "table.xlsx").returncode == 0
    assert json.loads(cli("score", sample.EXAMPLES, "table.xlsx", "--json").stdout)["micro"]["em"]["f1"] == 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["read", "missing.txt"], "No such file"),
        (["read", "a.jsonl", "-o", "a.jsonl"], "also an input"),
        (["read", "a.jsonl", "-o", "out.docx"], "which format"),
        (["extract", "a.jsonl", "--model", "."], "not a Verbale model"),
        (["train", "a.jsonl", "-o", "model"], "No document has a label"),
        (["train", "a.jsonl", "--schema", "nope", "-o", "model"], "neither a file nor a built-in"),
    ],
)
def test_bad_usage_exits_with_2_and_a_cause(cli, tmp_path, arguments, cause):
    (tmp_path / "a.jsonl").write_text('{"id": "a", "text": "b"}')
    result = cli(*arguments)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_help_loads_no_heavy_library():
    code = "import sys, verbale.cli; print([name for name in ('numpy', 'msgspec', 'click') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['click']"


def test_every_command_is_an_api_function_and_every_option_is_documented():
    manual = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    for name, command in main.commands.items():
        assert callable(getattr(verbale, name.replace("-", "_")))
        for option in (flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")):
            assert option in manual, f"{name} {option}"
