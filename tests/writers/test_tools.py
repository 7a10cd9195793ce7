import json

import gatenlp
import pytest
from click.testing import CliRunner
from gatenlp.corpora import BdocjsLinesFileSource

import verbale
from verbale import Document, Event, InputError, Mention
from verbale.cli import main
from verbale.writers import write_documents


def marked(text, *labels):
    spans = [(string, text.index(string), type) for string, type in labels]
    return Document("a", text, mentions=[Mention(s, at, at + len(s), type=type) for s, at, type in spans])


@pytest.mark.parametrize("offsets", ["p", "j"])
def test_gate_files(tmp_path, article, offsets):
    article.meta["lang"] = "it"
    documents = [article, Document("../A1", "x"), Document("../a1", "y"), Document.failure("con", "It is encrypted.")]
    write_documents([article], tmp_path / "one.bdocjs", offsets=offsets)
    for name in "many.jsonl", "folder":
        write_documents(iter(documents), tmp_path / name, format="gatenlp", offsets=offsets)
        assert sorted(verbale.read(tmp_path / name), key=lambda d: d.id) == sorted(documents, key=lambda d: d.id)
    assert list(verbale.read(tmp_path / "one.bdocjs")) == [article]
    assert json.loads((tmp_path / "one.bdocjs").read_text())["offset_type"] == offsets
    theirs = gatenlp.Document.load(str(tmp_path / "folder/a1.bdocjs"))
    assert theirs[theirs.annset().with_type("OBJ").first()] == "bici\r\nrossa"
    with BdocjsLinesFileSource(str(tmp_path / "many.jsonl")) as source:
        assert [one.name for one in source] == [document.id for document in documents]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.bdocjs", {}, "exactly one document"),
        ("a.xlsx", {"format": "doccano"}, "Name a .jsonl file"),
        ("a.jsonl", {"format": "xml"}, "must be one of"),
        ("a.jsonl", {"offsets": "j"}, "Give --format"),
        (".", {"format": "gatenlp"}, "already exists"),
    ],
)
def test_refusals_leave_nothing(tmp_path, article, name, options, cause):
    with pytest.raises(InputError, match=cause):
        write_documents([article, article], tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_doccano_counts_as_doccano_does_and_reads_back(tmp_path, article, caplog):
    path = tmp_path / "out.jsonl"
    write_documents([article, Document.failure("b", "It is encrypted.")], path, format="doccano")
    units = article.text.encode("utf-16-le")
    labels = [(type, units[2 * a : 2 * b].decode("utf-16-le")) for a, b, type in json.loads(path.read_text())["label"]]
    assert labels == [(role, s.text) for role, fillers in article.events[0].roles.items() for f in fillers for s in f]
    (document,) = verbale.read(path)
    assert ([(m.type, m.text) for m in document.mentions], document.meta["title"]) == (labels, "Furto in città")
    assert "failed documents: 1; events, written as the spans of their roles: 1" in caplog.text


def test_doccano_relations_through_the_command(tmp_path):
    document = marked("Anna ruba a Carpi", ("Anna", "PER"), ("Carpi", "LOC"))
    anna, carpi = document.span(0, 4), document.span(12, 17)
    document.events = [
        Event("in", roles={"Arg1": [[anna]], "Arg2": [[carpi]]}),
        Event("theft", roles={"AUT": [[anna]]}, trigger=document.span(5, 9)),
    ]
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    verbale.write([document], source)
    result = CliRunner().invoke(main, ["read", str(source), "--format", "doccano-relations", "-o", str(output)])
    assert result.exit_code == 0
    (again,) = verbale.read(output)
    links = [(e.type, e.roles["from"][0][0].text, e.roles["to"][0][0].text) for e in again.events]
    assert links == [("in", "Anna", "Carpi"), ("AUT", "ruba", "Anna")]


def test_conll(tmp_path, caplog):
    text = "L'ex-bar Perù. Vedi R. Rossi 👨‍👩‍👧 in città\nantiMafia cafe\u0301"
    labels = ("Perù", "LOC"), ("bar Perù", "OPEN PLACE"), ("R. Rossi", "PER"), ("Mafia", "ORG")
    typed = Document("b", "Una bici.", annotation={"OBJ": ["bici"]})
    write_documents([marked(text, *labels), typed], tmp_path / "a.conll")
    assert (tmp_path / "a.conll").read_text().replace("\tO\n", " ").replace("\t", "/").split("\n") == [
        "-DOCSTART- ",
        "L ' ex - bar/B-OPEN_PLACE",
        "Perù/I-OPEN_PLACE",
        ". ",
        "Vedi R/B-PER",
        "./I-PER",
        "Rossi/I-PER",
        "👨‍👩‍👧 in città ",
        "anti Mafia/B-ORG",
        "cafe\u0301 ",
        "-DOCSTART- ",
        "Una bici/B-OBJ",
        ". ",
        "",
    ]
    assert "overlapping or blank spans: 1" in caplog.text
