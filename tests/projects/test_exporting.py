import csv
import json

import pytest
import sqlalchemy as sa

import verbale
from verbale import sample
from verbale.store import tables


def every_row(location):
    with verbale.Project(location) as project:
        queries = {table.name: sa.select(table) for table in tables.metadata.sorted_tables}
        return {name: sorted(map(repr, project.database.rows(query))) for name, query in queries.items()}


def test_a_project_moves_to_either_database_whole(case, location, postgresql, tmp_path):
    verbale.add(case.project, sample.ARTICLES, collection="sample")
    case.run(OBJ="bici", PER="Rossi")
    verbale.run(case.project, embedder="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    case.fill("a", "OBJ", "casco")
    token = case.project.users.add("bea", "editor")
    verbale.backup(location, tmp_path / "all.verbale")
    for target in (tmp_path / "copy", postgresql()):
        verbale.restore(tmp_path / "all.verbale", target)
        assert every_row(target) == every_row(location)
        with verbale.Project(target) as copy:
            assert copy.search("ladri in casa", facets=True) == case.project.search("ladri in casa", facets=True)
            assert copy.users.identify(token).name == "bea"
            assert verbale.add(copy, verbale.Document("new", "Text.")).added == 1
    with pytest.raises(verbale.InputError, match="already holds a project"):
        verbale.restore(tmp_path / "all.verbale", location)
    with pytest.raises(verbale.InputError, match="will not be replaced"):
        verbale.backup(location, tmp_path / "all.verbale")


def test_a_file_that_is_no_backup_makes_no_project(tmp_path):
    with pytest.raises(verbale.StoreError, match="not a database"):
        verbale.restore(sample.ARTICLES, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_an_export_can_be_added_back_and_changes_nothing(case, tmp_path):
    case.run(OBJ="bici, moto", PER="Rossi")
    case.edit("a", verbale.Review())
    for name, format in ("all.jsonl", None), ("gate.jsonl", "gatenlp"):
        verbale.export(case.project, tmp_path / name, format=format)
        verbale.add(tmp_path / f"{name}.copy", tmp_path / name)
        with verbale.Project(tmp_path / f"{name}.copy") as copy:
            assert [each.layer for each in copy.documents.stream()] == [
                each.layer for each in case.project.documents.stream()
            ]
            assert [copy.documents.get(id).reviewed_by is not None for id in "ab"] == [True, False]
    assert verbale.add(case.project, tmp_path / "all.jsonl").unchanged == 2
    assert verbale.export(case.project, tmp_path / "reviewed.xlsx", reviewed=True).documents == 1


def test_a_frozen_data_set_has_the_views_and_their_codebook(case, tmp_path):
    case.run(OBJ="bici, moto")
    frozen = verbale.freeze(case.project, tmp_path / "release", title="Thefts", authors=["Quill, Ada"])
    rows = csv.DictReader((frozen.folder / "theft.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["document"], row["obj"]) for row in rows] == [("a", "bici"), ("b", "moto")]
    assert "The role OBJ" in (frozen.folder / "CODEBOOK.md").read_text(encoding="utf-8")


def test_the_commands(cli, tmp_path):
    def out(*arguments):
        result = cli(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    (tmp_path / "bad.pdf").write_text("no")
    (tmp_path / "queries.txt").write_text("Ventrelli\r\n\r\nMorselletti\r\n", encoding="utf-8-sig")
    assert cli("add", "p", sample.EXAMPLES, "bad.pdf", "--schema", sample.SCHEMA).returncode == 1
    assert "bad.pdf" in out("status", "p")
    assert (
        json.loads(out("search", "p", "-casa", "anelli", "--where", "place=Cremona", "--json"))[0]["id"] == "example-01"
    )
    answers = map(json.loads, out("search", "p", "--queries", "queries.txt").splitlines())
    assert [[hit["id"] for hit in hits] for hits in answers] == [["example-01"], [], ["example-02"]]
    assert "Dario Ventrelli | 41 anni" in out("sql", "p", "SELECT perpetrator FROM theft LIMIT 1")
    assert cli("erase", "p", "--document", "example-01").returncode != 0  # nobody is there to confirm
    assert "Erased 1 document" in out("erase", "p", "--document", "example-01", "--yes")
    assert json.loads(out("history", "p", "--json"))[0]["action"] == "erase documents"
    assert (cli("sql", "p", "DROP VIEW documents").returncode, cli("search", "missing", "x").returncode) == (2, 2)
