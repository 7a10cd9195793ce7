import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import verbale
from verbale import Document, Mention, sample
from verbale.store import migrations


def counts(added):
    return added.added, added.updated, added.unchanged, len(added.failures)


def ids(project, collection=None):
    return [document.id for document in project.documents.list(collection).items]


def test_a_file_is_added_once_by_whatever_path_and_its_original_is_kept(project, tmp_path):
    (tmp_path / "in/sub").mkdir(parents=True)
    (file := tmp_path / "in/sub/a.txt").write_bytes("Perché no?".encode("cp1252"))
    assert counts(verbale.add(project, tmp_path / "in")) == (1, 0, 0, 0)
    assert counts(verbale.add(project, file)) == (0, 0, 1, 0)
    assert counts(verbale.add(project, shutil.copytree(tmp_path / "in", tmp_path / "moved"))) == (0, 0, 1, 0)
    assert ids(project) == ["sub/a.txt"]
    original = project.documents.original("sub/a.txt")
    assert (original.name, b"".join(original.content)) == ("a.txt", file.read_bytes())
    assert [change.action for change in project.history.list().items] == ["add"]


def test_namesake_files_are_both_added_but_a_changed_file_is_reported(project, tmp_path):
    for month in ("jan", "feb"):
        (tmp_path / month).mkdir()
        (tmp_path / month / "1.txt").write_text(f"News of {month}.")
        assert counts(verbale.add(project, tmp_path / month)) == (1, 0, 0, 0)
    (tmp_path / "jan/1.txt").write_text("Rewritten.")
    [failure] = verbale.add(project, tmp_path / "jan").failures
    assert "already has another text" in failure.cause
    assert project.documents.get("1.txt").document.text == "News of jan."


def test_an_id_belongs_to_its_collection_and_a_text_may_repeat(project):
    verbale.add(project, [Document("a", "Same."), Document("b", "Same."), Document("a", "Same.")])
    verbale.add(project, Document("a", "Other."), collection="chats", knowledge_base="main")
    assert (ids(project, "main"), ids(project, "chats")) == (["a", "b"], ["a"])
    assert [each.knowledge_base for each in project.collections.list().items] == ["main", "main"]
    assert [document.id for document in project.documents.stream()] == ["main/a", "main/b", "chats/a"]


def test_an_unreadable_file_is_listed_until_it_is_mended(project, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.doc").write_text("old")
    for _ in range(2):
        assert counts(verbale.add(project, folder)) == (0, 0, 0, 1)
    assert [(each.id, each.stage) for each in project.status.failures().items] == [("a.doc", "read")]
    (folder / "a.doc").rename(folder / "a.txt")
    verbale.add(project, folder)
    assert (verbale.status(project).documents, verbale.status(project).failed) == (1, 0)


def test_a_record_comes_back_as_it_went_in(project):
    document = Document(
        "a/b#c ?%🚲",
        "Ada 🚲 Quill\r\n",
        {"title": "T", "none": None, "nested": {"n": [1, 2.5, True]}},
        status="done",
        parent="p",
        mentions=[Mention("Quill", 6, 11, 0.5, type="PER", id="m", entity="Q1", meta={"k": 1})],
        events=[],
        sections=[verbale.Section("Ada", 0, 3, type="head", id="s")],
        sets={"other": verbale.Layer([Mention("Ada", 0, 3, type="X", id="m")]), "empty": verbale.Layer()},
        made_by=["model"],
    )
    verbale.add(project, document)
    stored = project.documents.get(document.id)
    assert stored.document == document
    assert project.resolve(stored.uri) == stored
    assert project.resolve(f"{stored.uri}/sets/other/annotations/m").mention.text == "Ada"
    assert project.entities.get("Q1").name == "Quill"


def test_nul_is_replaced_without_shifting_offsets(project):
    verbale.add(project, Document("a", "x\0y \\u0000", {"k": "\0"}, mentions=[Mention("x\0y", 0, 3, type="T")]))
    document = project.documents.get("a").document
    assert (document.text, document.meta["k"], document.mentions[0].text) == ("x�y \\u0000", "�", "x�y")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (Document("a" * 501, "text"), "1 to 500 characters"),
        (Document("a", "  "), "empty"),
        (Document("a", "text", {"deep": json.loads("[" * 40 + "]" * 40)}), "nested"),
        (Document("a", "text", {"object": object()}), "JSON"),
        (Document("a", "text", mentions=[Mention("x", 0, 1, type="T")]), "covers"),
    ],
)
def test_a_bad_document_fails_alone(tmp_path, document, cause):
    added = verbale.add(tmp_path / "project", [document, Document("good", "text")])
    assert added.added == 1
    assert cause in added.failures[0].cause


def test_typed_labels_become_reviewed_spans_and_fit_a_schema_given_later(project):
    verbale.add(project, sample.EXAMPLES)
    verbale.schema(project, sample.SCHEMA)
    [event] = project.annotations.get("example-01").events
    assert (event.type, [span.text for span in event.roles["place"][0]]) == ("theft", ["via Mazzini", "Cremona"])
    assert verbale.status(project).reviewed == 60
    assert project.documents.get("example-01").document.unchecked == []


def test_a_column_that_quotes_the_text_is_no_label_without_a_schema(project, tmp_path):
    (tmp_path / "news.csv").write_text("text,town\nFurto a Carpi ieri.,Carpi\nRapina a Novi oggi.,Novi\n")
    verbale.add(project, tmp_path / "news.csv")
    assert verbale.status(project).reviewed == 0
    assert project.search(where={"town": "carpi"}).total == 1


def test_a_row_with_empty_labels_is_left_to_the_model_unless_said_to_be_reviewed(case, tmp_path):
    (tmp_path / "rows.csv").write_text("id,text,OBJ\nc,Rubata una bici.,bici\nd,Rubata una moto.,\n")
    verbale.add(case.project, tmp_path / "rows.csv")
    assert case.sql("SELECT id FROM documents WHERE reviewed = 1") == [["c"]]
    verbale.add(case.project, tmp_path / "rows.csv", reviewed=True)
    assert case.sql("SELECT id FROM documents WHERE reviewed = 1 ORDER BY 1") == [["c"], ["d"]]


def test_labels_added_again_never_undo_a_correction(case):
    text = case.project.documents.get("a").document.text
    first, second = (Document("a", text, mentions=[case.mention("a", words)]) for words in ("Mario", "Rossi"))
    assert counts(verbale.add(case.project, first)) == (0, 1, 0, 0)
    case.edit("a", verbale.Retype(case.project.annotations.get("a").mentions[0].id, "NAME"))
    assert counts(verbale.add(case.project, first)) == (0, 0, 1, 0)
    assert "was corrected" in verbale.add(case.project, second).failures[0].cause
    assert counts(verbale.add(case.project, second, set="second")) == (0, 1, 0, 0)
    assert case.mentions("a") == [("Mario", "NAME", None)]


def test_writers_at_once_make_one_project_and_lose_nothing(location):
    def add(writer):
        return verbale.add(location, [Document(f"{n}", f"Text {n}.") for n in range(writer, writer + 10)]).added

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(add, range(0, 20, 5))) == 25
    assert verbale.search(location, "text").total == 25


def test_only_a_new_or_empty_folder_becomes_a_project(tmp_path):
    (tmp_path / "mine.txt").write_text("Mine.")
    with pytest.raises(verbale.InputError, match="is not a project"):
        verbale.add(tmp_path, tmp_path / "mine.txt")
    with pytest.raises(verbale.InputError, match="No such file"):
        verbale.add(tmp_path / "new", "missing.txt")
    with pytest.raises(verbale.NotFoundError, match="no project"):
        verbale.status(tmp_path / "new")
    assert verbale.add(tmp_path / "inside", tmp_path).failures == []
    assert (tmp_path / "inside").stat().st_mode & 0o077 == 0


def test_a_password_stays_out_of_errors(postgresql):
    url = postgresql().replace("tester@", "nobody:hunter2@") + "&password=hunter2"
    with pytest.raises(verbale.StoreError, match="does not exist") as caught:
        verbale.status(url)
    assert "hunter2" not in str(caught.value)


def test_upgrades_run_whole_or_not_at_all(location, monkeypatch):
    verbale.add(location, Document("a", "Text."))

    def widen(connection):
        connection.exec_driver_sql("ALTER TABLE verbale_users ADD COLUMN mail TEXT")

    def fail(connection):
        connection.exec_driver_sql("DROP TABLE missing")

    monkeypatch.setattr(migrations, "UPGRADES", [widen, fail])
    with pytest.raises(verbale.StoreError):
        verbale.status(location)
    monkeypatch.setattr(migrations, "UPGRADES", [widen])
    assert verbale.status(location).documents == verbale.status(location).documents == 1
    monkeypatch.undo()
    with pytest.raises(verbale.StoreError, match="has format 2"):
        verbale.status(location)
