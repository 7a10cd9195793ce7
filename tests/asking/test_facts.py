"""Importing facts, learning, and asking from the command line. With no embedder, only the very words count."""

import json

import pytest
import xlsxwriter

import verbale

TRIPLES = (
    "Ada Quill|works_for|Northwind\nIvo Lamb|works_for|Globex\nGlobex|based_in|Città Alta\nZoë Hart|works_for|Globex\n"
)


@pytest.fixture
def triples(tmp_path):
    (path := tmp_path / "staff.txt").write_text(TRIPLES, encoding="utf-8")
    return path


def staffed(project, triples):
    verbale.facts(project, triples)
    verbale.run(project, embedder="none")
    return project


def test_facts_are_added_once_cite_their_line_and_can_be_undone_restored_and_erased(project, triples, tmp_path):
    staffed(project, triples)
    again = verbale.facts(project, triples)
    assert (again.added, again.known, len(again.files)) == (0, 4, 1)
    answer = verbale.ask(project, "who works for globex?")
    assert answer.answers == ["Ivo Lamb", "Zoë Hart"]
    assert answer.evidence[1] == verbale.Evidence(
        "Zoë Hart | works_for | Globex", "Zoë Hart", "works_for", "Globex", "staff.txt", 4
    )

    (more := tmp_path / "more.csv").write_text("Ivo Lamb,works_for,Globex\nbroken line\nOmar Pike,works_for,Globex\n")
    result = verbale.facts(project, more)
    assert (result.added, result.known, result.skipped) == (1, 1, 1)
    assert verbale.ask(project, "How many people work for Globex?").answers == ["3"]
    project.history.undo(project.history.list().items[0].id)
    assert verbale.ask(project, "How many people work for Globex?").answers == ["2"]

    verbale.backup(project, tmp_path / "backup")
    verbale.restore(tmp_path / "backup", tmp_path / "restored")
    assert verbale.ask(tmp_path / "restored", "where is Globex based?").answers == ["Città Alta"]

    assert verbale.facts(project, remove=[file.id for file in result.files]).files == []
    assert verbale.ask(project, "who works for globex?").answers == []
    if project.database.file:
        assert not any(b"Northwind" in path.read_bytes() for path in project.database.file.parent.iterdir())
    with pytest.raises(verbale.NotFoundError, match="number 9"):
        verbale.facts(project, remove=[9])


def test_learning_from_a_workbook_answering_a_file_and_scoring_it(tmp_path, triples, command):
    with verbale.Project(folder := tmp_path / "project", create=True) as project:
        staffed(project, triples)
    with xlsxwriter.Workbook(pairs := tmp_path / "pairs.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Domanda", "Risposte"])
        sheet.write_row(1, 0, ["Whom does Globex pay?", "Ivo Lamb; Zoe Hart"])
    gold = [("whom does northwind pay", ["Ada Quill"]), ("who owns Globex", []), ("who leads Globex", ["Ivo Lamb"])]
    (tmp_path / "gold.jsonl").write_text("".join(json.dumps({"question": q, "answers": a}) + "\n" for q, a in gold))
    (tmp_path / "questions.txt").write_text("\r\n".join([*(q for q, _ in gold), "", "x" * 3_000]), encoding="utf-16")

    command("ask", folder, "--learn", pairs)
    output = command("ask", folder, "--questions", tmp_path / "questions.txt")
    assert [json.loads(line)["answers"] for line in output.splitlines()] == [["Ada Quill"], [], [], [], []]
    (tmp_path / "answers.jsonl").write_text(output)
    scores = verbale.score(tmp_path / "gold.jsonl", tmp_path / "answers.jsonl").answers
    assert (round(scores.accuracy), round(scores.answered), scores.precision) == (67, 33, 100)

    assert "[staff.txt, line 1]" in command("ask", folder, "Whom does Northwind pay?")
    command("ask", folder, "--forget")
    assert command("ask", folder, "Whom does Northwind pay?").startswith("I don't know.")


def test_a_judge_decides_only_what_does_not_match(tmp_path, scripted_llm):
    for name, answers in ("gold", ["Leeds", "two", "Bath"]), ("given", ["LEEDS", "2", "York"]):
        rows = [f"q{number},{answer}" for number, answer in enumerate(answers)]
        (tmp_path / f"{name}.csv").write_text("\n".join(["question,answers", *rows]))
    server = scripted_llm(lambda body: json.dumps({"correct": body["messages"][-1]["content"].endswith("2")}))
    scores = verbale.score(tmp_path / "gold.csv", tmp_path / "given.csv", llm=server.llm)
    assert (round(scores.answers.accuracy), len(server.requests), [error.document for error in scores.errors]) == (
        67,
        2,
        ["q2"],
    )
