"""`extract` with replies or an LLM, and `choose`, as users call them."""

import json
import signal
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest

import verbale
from verbale import Document
from verbale.prompting.comparison import Comparison, Trial

TEXTS = {"a": "Rubate due bici a Lodi.", "b": "Sparita una moto a Fano.", "c": "Presa la cassa a Novi."}


def write_lines(path, records, encoding="utf-8"):
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\r\n" for record in records), encoding)
    return path


@pytest.fixture
def articles(tmp_path):
    return write_lines(tmp_path / "in.jsonl", [{"id": id, "text": text} for id, text in TEXTS.items()])


def places(document):
    return [span.text for event in document.events or [] for filler in event.roles["LOC"] for span in filler]


def test_several_reply_files_vote_after_one_flag_or_several(cli, tmp_path, articles):
    for name, place in {"r1": "Lodi", "r2": "Lodi", "r3": "bici"}.items():
        replies = [{"id": "a", "completion": f'{{"LOC": ["{place}"]'}, {"id": "b", "completion": "LOC: Fano"}]
        write_lines(tmp_path / f"{name}.jsonl", replies)
    arguments = ["--replies", "r1.jsonl", "r2.jsonl", "--schema", "theft", "--replies=r3.jsonl", "-o", "out.jsonl"]
    result = cli("extract", articles, *arguments)
    a, b, c = verbale.read(tmp_path / "out.jsonl")
    assert (result.returncode, places(a), places(b), c.status) == (1, ["Lodi"], ["Fano"], "failed")
    assert a.events[0].roles["LOC"][0][0].votes == ["r1", "r2"]
    assert "no reply with its id" in c.error
    assert "syntax 3" in result.stderr
    assert "lines 3" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_batch_results_and_a_broken_last_line(tmp_path, articles, encoding):
    chat = {"choices": [{"message": {"content": '{"LOC": ["Lodi"]}'}, "finish_reason": "stop"}]}
    cut = {"content": [{"type": "text", "text": '{"LOC": ["Fano"]'}], "stop_reason": "max_tokens"}
    lines = [
        {"id": "batch_1", "custom_id": "a", "response": {"body": chat}},
        {"custom_id": "b", "result": {"type": "succeeded", "message": cut}},
        {"custom_id": "c", "result": {"type": "expired"}},
    ]
    path = write_lines(tmp_path / "r.jsonl", lines)
    path.write_text(path.read_text() + '{"custom_id": "d', encoding)
    a, b, c = verbale.extract(articles, schema="theft", replies=path)
    assert (places(a), "cut off" in b.error, "expired" in c.error) == (["Lodi"], True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Say what is to extract"),
        (["--replies", "in.jsonl"], "--schema"),
        (["--schema", "theft", "--replies", "articles.txt"], "`completion`"),
        (["--schema", "theft", "--replies", "in.jsonl"], "`completion`"),
        (["--schema", "theft", "--llm", "localhost:1", "--llm-model", "m"], "must be an address"),
        (["--schema", "theft", "--llm-model", "m"], "--llm"),
    ],
)
def test_bad_usage_names_its_cause(cli, tmp_path, articles, arguments, cause):
    (tmp_path / "articles.txt").write_text("Some words.")
    result = cli("extract", articles, *arguments)
    assert (result.returncode, cause.strip("`") in result.stderr, "Traceback" in result.stderr) == (2, True, False)


def test_llms_from_a_file_vote(cli, tmp_path, articles, scripted_llm):
    servers = [scripted_llm(lambda body, reply=reply: reply) for reply in ("LOC: Lodi", "LOC: Lodi", "LOC: bici")]
    (tmp_path / "llms.yaml").write_text("".join(f"- {{url: '{s.llm.url}', model: m}}\n" for s in servers))
    assert cli("extract", articles, "--schema", "theft", "--llms", "llms.yaml", "-o", "out.jsonl").returncode == 0
    first = next(verbale.read(tmp_path / "out.jsonl"))
    assert (places(first), first.made_by) == (["Lodi"], ["m", "m (2)", "m (3)"])


def test_a_killed_run_resumes_with_no_repeated_call_and_keeps_no_key(
    cli, tmp_path, articles, scripted_llm, monkeypatch
):
    reached, released = threading.Event(), threading.Event()

    def answer(body):
        if len(server.requests) == 3:
            reached.set()
            released.wait()
        return '{"LOC": ["Lodi", "Fano", "Novi"]}'

    server = scripted_llm(answer)
    monkeypatch.setenv("VERBALE_LLM_KEY", "key-0123456789")
    arguments = ["extract", ".", "--schema", "theft", "--llm", server.llm.url, "--llm-model", "m", "-o", "out.jsonl"]
    with subprocess.Popen([sys.executable, "-m", "verbale", *arguments], cwd=tmp_path) as process:
        while not reached.wait(0.1):
            assert process.poll() is None
        process.send_signal(signal.SIGKILL)
    released.set()
    result = cli(*arguments)
    assert (result.returncode, len(server.requests)) == (0, 4)
    assert list(map(places, verbale.read(tmp_path / "out.jsonl"))) == [["Lodi"], ["Fano"], ["Novi"]]
    assert "7 tokens in, 3 out" in result.stderr
    assert "out.jsonl.replies" in result.stderr
    assert server.headers[0]["Authorization"] == "Bearer key-0123456789"
    assert not any(b"0123456789" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_choose_keeps_the_set_that_helps_and_draws_the_scores(cli, tmp_path, scripted_llm):
    pool = [{"id": f"<{town}>", "text": f"Furto a {town}.", "annotation": {"LOC": [town]}} for town in ("Como", "Enna")]
    gold = [{"id": str(n), "text": f"Il {n} marzo a Lodi.", "annotation": {"LOC": ["Lodi"]}} for n in range(4)]
    write_lines(tmp_path / "pool.jsonl", pool)
    write_lines(tmp_path / "gold.jsonl", gold + pool)
    server = scripted_llm(lambda body: '{"LOC": ["Lodi"]}' if "Enna" in str(body) else "{}")
    options = ["--llm", server.llm.url, "--llm-model", "m", "--sizes", "0,1", "--plot", "plot.svg", "-o", "best.jsonl"]
    result = cli("choose", "gold.jsonl", "--schema", "theft", "--examples", "pool.jsonl", *options)
    assert (result.returncode, len(server.requests)) == (0, 3 * 4), result.stderr
    assert [document.id for document in verbale.read(tmp_path / "best.jsonl")] == ["<Enna>"]
    assert "Rank correlation between the splits: 1.00" in result.stdout
    assert len(ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}circle")) == 2 * 3


def test_rank_correlation_with_ties():
    pairs = [(1, 2), (2, 1), (3, 4), (3, 3), (9, 5)]
    comparison = Comparison("EM", [Trial("", 1, first, second, 0) for first, second in pairs])
    assert comparison.correlation == pytest.approx(8.5 / (9.5 * 10) ** 0.5)


def test_a_project_runs_a_real_llm_with_a_reviewed_example(cli, tmp_path, llama_server):
    (tmp_path / "s.yaml").write_text("language: en\nentities:\n  town: The name of a town.\n")
    example = Document("e", "Ivo moved to York.", annotation={"town": ["York"]})
    verbale.add(tmp_path / "p", [example], schema=tmp_path / "s.yaml", reviewed=True)
    verbale.add(tmp_path / "p", [Document("d", "Ada moved to Bath.")])
    result = cli("run", "p", "--llm", llama_server.url, "--llm-model", "smol", "--embedder", "none")
    assert result.returncode == 0, result.stderr
    verbale.export(tmp_path / "p", tmp_path / "out.jsonl")
    found = {document.id: [m.text for m in document.mentions] for document in verbale.read(tmp_path / "out.jsonl")}
    assert found == {"e": ["York"], "d": ["Bath"]}
