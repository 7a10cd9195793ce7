import json

import httpx2
import msgspec
import pytest
from click.testing import CliRunner
from reviewing.conftest import layer

import verbale
from verbale.cli import main
from verbale.server.serving import running


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_a_batch_goes_out_as_a_table_and_comes_back_corrected(local, tmp_path, caplog):
    table = tmp_path / "batch.csv"
    assert run("queue", local.name, "--limit", 2, "-o", table).exit_code == 0
    header, first, second = table.read_text(encoding="utf-8-sig").splitlines()
    rows = header, first.replace(",bici,", ",bici; casco,"), second.replace(",bici,", ",moto,")
    table.write_text("\n".join(rows), encoding="utf-8-sig")
    assert run("queue", local.name, "-o", table).exit_code == 2

    assert run("review", local.name, table, "--not-relevant", "a").exit_code == 1
    assert '"moto" is not in the text' in caplog.text
    assert local.annotations.get("b").mentions[0].entity == "ivo"
    assert run("review", local.name, "--accept", "c").exit_code == 0
    quality = json.loads(run("quality", local.name, "--json").stdout)
    assert (quality["reviewed"], quality["waiting"]["review"]) == (2, 0)
    assert quality["prefilled"]["fields"]["theft.OBJ"] == {"suggested": 2, "kept": 2, "added": 1, "rate": 100}
    assert "theft.OBJ" in run("quality", local.name).stdout


def test_a_blind_row_that_was_left_blank_is_not_reviewed(local, tmp_path):
    local.reviews.plan(blind=1)
    verbale.queue(local, 1, output=tmp_path / "batch.xlsx")
    [failure] = verbale.review(local, tmp_path / "batch.xlsx")
    assert ("has no labels" in failure.cause, local.documents.get("b").reviewed_by) == (True, None)


def test_the_plan_changes_only_what_is_named(local):
    plan = json.loads(run("review-plan", local.name, "--blind", 0.2, "--json").stdout)
    assert plan == {"order": "uncertain", "blind": 0.2, "double": 0, "audit": 0}


@pytest.fixture
def api(local):
    with running(local, port=0) as url, httpx2.Client(base_url=f"{url}/api", trust_env=False, timeout=60) as client:
        yield client


def test_people_say_who_they_are_until_there_are_users(local, api):
    assert api.patch("/review/plan", json={"blind": 1, "double": 1}).json()["audit"] == 0
    for name, thing, standing in ("Zoë", "bici", "second"), ("marco", "casco", "adjudication"):
        [item] = api.post("/review/take", json={"reviewer": name}).json()["items"]
        assert set(item["document"]) <= {"id", "text", "meta"}
        body = {"reviewer": name, "layer": msgspec.to_builtins(layer(thing))}
        assert api.post("/collections/main/documents/b/review", json=body).json()["standing"] == standing
    assert list(api.get("/review/quality").json()["reviewers"]) == ["Zoë", "marco"]
    [pair] = api.get("/agreement", params={"set": ["review:Zoë", "review:marco"], "meaning": False}).json()["pairs"]
    assert pair["values"]["exact"] == 50

    token = {"authorization": f"Bearer {local.users.add('rita', 'editor')}"}
    assert api.get("/review/reviewer", headers=token).json() == {"name": "rita", "free": False}
    assert api.post("/review/take", json={"reviewer": "marco"}, headers=token).status_code == 403
    assert api.post("/review/take", json={"task": "adjudication"}, headers=token).json()["items"]
    assert verbale.quality(local).waiting.adjudication == 1
