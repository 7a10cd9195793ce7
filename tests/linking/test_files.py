import bz2
import gzip
import json

import pytest
import xlsxwriter

import verbale
from verbale import Entry
from verbale.api.linking import entries_in

ENTRIES = [Entry("1", "Niccolò Bo", ["Nico", "N. Bo"], "oste", "PER", {"città": "Forlì"}), Entry("2", "Novi")]
LINES = [
    {
        "id": 1,
        "name": "Niccolò Bo",
        "aliases": ["Nico", "N. Bo"],
        "description": "oste",
        "type": "PER",
        "città": "Forlì",
    },
    {"id": "2", "name": "Novi", "aliases": None, "type": None},
]
ROWS = [
    ["ID", "Nome", "Alias", "Descrizione", "Tipo", "città"],
    [1, "Niccolò Bo", "Nico | N. Bo", "oste", "PER", "Forlì"],
]
ROWS += [[], [2, "Novi"]]


def table(separator):
    return "\r\n".join(separator.join(map(str, row)) for row in ROWS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "\n\n".join(map(json.dumps, LINES)).encode("utf-8-sig")),
        ("a.json", json.dumps(LINES).encode()),
        ("a.json", json.dumps(LINES, indent=1).encode()),
        ("a.jsonl.gz", gzip.compress("\n".join(map(json.dumps, LINES)).encode())),
        ("a.csv", table(",").encode()),
        ("a.CSV", table(";").encode("cp1252")),
        ("a.tsv", table("\t").encode("utf-16")),
    ],
)
def test_formats(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert list(entries_in(tmp_path / name)) == ENTRIES


def test_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write(0, 0, "Notes")
        sheet = book.add_worksheet()
        for number, row in enumerate([["Our people"], *ROWS]):
            sheet.write_row(number, 0, row)
    assert list(entries_in(tmp_path / "a.xlsx")) == ENTRIES


def test_wikidata(tmp_path):
    def claim(value):
        return [{"mainsnak": {"snaktype": "somevalue"}}, {"mainsnak": {"datavalue": {"value": value}}}]

    person = {
        "type": "item",
        "id": "Q1",
        "labels": {"de": {"value": "Ada von Bo"}, "mul": {"value": "Ada Bo"}},
        "aliases": {"it": [{"value": "Adina"}]},
        "descriptions": {"en": {"value": "painter"}},
        "claims": {"P31": claim({"id": "Q5"}), "P569": claim({"time": "+1950-00-00T00:00:00Z", "precision": 9})},
        "sitelinks": {"itwiki": {}},
    }
    page = {"id": "Q2", "labels": {"it": {"value": "Bo"}}, "aliases": [], "claims": {"P31": claim({"id": "Q4167410"})}}
    items = [person, page, {"type": "property", "id": "P1", "labels": {"it": {"value": "nome"}}}]
    (tmp_path / "dump.json.bz2").write_bytes(
        bz2.compress("[\n{}\n]\n".format(",\n".join(map(json.dumps, items))).encode())
    )
    (tmp_path / "Q1.json").write_text(json.dumps({"entities": {"Q1": person}}))
    expected = Entry("Q1", "Ada Bo", ["Adina"], "painter", "PER", {"sitelinks": 1, "born": "1950"})
    assert list(entries_in([tmp_path / "dump.json.bz2", tmp_path / "Q1.json"])) == [expected] * 2
    assert next(entries_in(tmp_path / "Q1.json", ["de"])).name == "Ada von Bo"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"name": "a"}\n{"name": ', "line 2: it is not valid JSON"),
        ("a.jsonl", '{"id": "a"}', "line 1: it has no `name`"),
        ("a.jsonl", '{"name": {"it": "a"}}', "where a string should"),
        ("a.csv", "a,b\n1,2", "no column is called `name`"),
        ("a.csv", "id,name\n1,Bo, Ada", "row 2: it has more cells"),
        ("a.json.gz", "plain", "cannot be read"),
    ],
)
def test_a_bad_knowledge_base_is_refused_with_its_place(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(verbale.InputError, match=cause):
        list(entries_in(tmp_path / name))


def test_link_then_score(cli, tmp_path, marked):
    verbale.write(
        [marked("a", "[Nico|PER|1] e [Ugo Neri|PER|x]"), marked("b", "[Ugo Neri|PER|x]")], tmp_path / "a.jsonl"
    )
    (tmp_path / "kb.csv").write_text(table(";"), encoding="utf-8")
    assert cli("link", "a.jsonl", "--kb", "kb.csv", "-o", "out.jsonl", "--save-new", "new.jsonl").returncode == 0
    assert [entry.name for entry in entries_in(tmp_path / "new.jsonl")] == ["Ugo Neri"]
    scored = cli("score", "a.jsonl", "out.jsonl", "--kb", "kb.csv").stdout
    assert ["returning", "100.0", "100.0", "1"] in map(str.split, scored.splitlines())
    refused = cli("link", "a.jsonl", "--kb", "new.jsonl", "--save-new", "new.jsonl")
    assert (refused.returncode, "also an input" in refused.stderr) == (2, True)
