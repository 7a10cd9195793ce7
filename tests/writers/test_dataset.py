import datetime
import subprocess

import pytest
import yaml

import verbale
from verbale import Document, InputError, Mention
from verbale.writers import Citation, write_dataset

CITATION = Citation("Furti: <b>2024</b>", ["Rossi, Anna", "Comune di Carpi"], datetime.date(2025, 1, 2), ["Model: m"])


@pytest.fixture
def freeze(tmp_path, article, theft):
    other = Document("b", "A Carpi.", {"date": "2023-05", "lang": "it"}, mentions=[Mention("A", 0, 1, type="ODD")])

    def freeze(name, rows=(("a1", "=x"),), schema=theft):
        tables, descriptions = {"../events": (["id", "note"], iter(rows))}, {"../events.note": "A | B"}
        documents = iter([article, other])
        return write_dataset(
            documents, tmp_path / name, schema=schema, tables=tables, citation=CITATION, descriptions=descriptions
        )

    return freeze


def test_contents(freeze, article, theft):
    frozen = freeze("v1")
    folder = frozen.folder
    checked = subprocess.check_output(["sha256sum", "-c", "--strict", "SHA256SUMS"], cwd=folder, text=True)
    assert checked.count(": OK") == len(list(folder.iterdir())) - 1 == 5
    assert next(verbale.read(folder / "documents.jsonl")).events == article.events
    assert verbale.load_schema(folder / "schema.yaml") == theft
    assert (folder / "___events.csv").read_text("utf-8-sig") == "id,note\na1,'=x\n"
    cff = yaml.safe_load((folder / "CITATION.cff").read_text())
    assert cff["authors"] == [{"family-names": "Rossi", "given-names": "Anna"}, {"name": "Comune di Carpi"}]
    assert (cff["title"], cff["version"]) == (CITATION.title, f"2025-01-02+{frozen.digest[:12]}")
    codebook = (folder / "CODEBOOK.md").read_text()
    author = next(line for line in codebook.splitlines() if line.startswith("| AUT |"))
    assert theft.events["theft"].roles["AUT"].definition in author and "| 1 | 2 |" in author
    for fact in (
        r"\<b\>2024",
        "2023-05 to 2024-03-02",
        "it (1)",
        "- Model: m",
        r"| note | A \| B |",
        "| ODD |",
        "Rows: 1",
    ):
        assert fact in codebook


def test_the_version_follows_the_content(freeze):
    assert freeze("a").version == freeze("b").version != freeze("c", rows=[]).version


def test_labels_with_no_schema_are_inferred(freeze):
    assert "ODD" in verbale.load_schema(freeze("a", schema=None).folder / "schema.yaml").entities


def test_never_partial_and_never_over_a_folder(freeze, tmp_path):
    with pytest.raises(ZeroDivisionError):
        freeze("a", rows=([1 / n, ""] for n in (1, 0)))
    assert not list(tmp_path.iterdir())
    (tmp_path / "a").mkdir()
    with pytest.raises(InputError, match="already exists"):
        freeze("a")
    with pytest.raises(InputError, match="at least one author"):
        Citation("Furti", [" "])
