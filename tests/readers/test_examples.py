import csv
import io
import json
import random
import re

import msgspec
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Reject
from verbale.readers import read_documents
from verbale.readers.cells import parse_cell
from verbale.writers import write_documents

TEXT = "Rubata una bici a Carpi: fermato R.M., 25 anni, con Anna."
SHEET = f'''id,testo,aut,OBJ,VIC,comune,nota
1,"{TEXT}",R.M. | 25 anni; Anna,bici; moto,,Carpi,da rivedere
2,Furto di un quadro a Soliera.,,quadro,,Soliera,
'''
LABELS = {"AUT": [["R.M.", "25 anni"], ["Anna"]], "OBJ": [["bici"], ["moto"]], "VIC": []}
MOTO = [Reject("OBJ", "moto", "not in the text")]
PIECES = ["👨‍👩‍👧", "e\u0301", "\r\n", "İ", "ß", " ", "città ", "bici ", ";", "|", "\\", '"', ",", "中"]


def test_strings_are_normalised_and_checked(read):
    typed = {"LOC": "Carpi", "VIC": None, "AUT": [["R.M.", 25, " "], [], None], "OBJ": ["moto", ""]}
    (document,) = read("a.jsonl", json.dumps({"text": TEXT, "annotation": typed}))
    assert document.annotation == {"LOC": ["Carpi"], "VIC": [], "AUT": [["R.M.", "25"]], "OBJ": ["moto"]}
    assert document.rejects == MOTO


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"mentions": [{"type": "X", "text": "bici", "start": 3, "end": 7}]}, "UTF-16"),
        ({"mentions": [{"type": "X", "text": "Carpi", "start": 7, "end": 12}]}, "CRLF"),
        ({"mentions": [{"type": "X", "text": "moto", "start": 2, "end": 6}]}, "covers 'bici'"),
        ({"events": [{"type": "e", "trigger": {"start": 2, "end": 99}}]}, "outside the text's 13 characters"),
        ({"events": [{"type": "e", "roles": {"X": [[{"start": -3, "end": 6}]]}}]}, "outside"),
        ({"mentions": [{"start": 2, "end": 6}]}, "missing required field `type`"),
        ({"annotation": {"X": [{"nome": "bici"}]}}, "`annotation` is not in the record format"),
    ],
)
def test_wrong_labels_fail_the_document(read, labels, cause):
    (document,) = read("a.jsonl", json.dumps({"id": "a", "text": "😀 bici\r\nCarpi"} | labels))
    assert (document.id, document.failed) == ("a", True)
    assert cause in document.error


def test_offsets_hold_in_any_text(read):
    rng = random.Random(1)
    texts = ["Furto " + "".join(rng.choices(PIECES, k=30)) for _ in range(100)]
    ranges = [sorted(rng.sample(range(len(text) + 1), 2)) for text in texts]
    records = [
        {"text": text, "mentions": [{"type": "X", "start": start, "end": end, "entity": None}]}
        for text, (start, end) in zip(texts, ranges, strict=True)
    ]
    documents = read("a.jsonl", b"\r\n".join(map(msgspec.json.encode, records)))
    assert [d.mentions[0].text for d in documents] == [t[s:e] for t, (s, e) in zip(texts, ranges, strict=True)]
    csv.writer(out := io.StringIO()).writerows([["n", "text"], *enumerate(texts)])
    assert [document.text for document in read("a.csv", out.getvalue())] == texts


def test_any_fillers_survive_a_cell():
    rng = random.Random(2)
    for _ in range(500):
        fillers = [
            ["".join(rng.choices(PIECES, k=4)).strip() or "x" for _ in range(rng.randint(1, 3))]
            for _ in range(rng.randint(0, 3))
        ]
        cell = "; ".join(" | ".join(re.sub(r"[\\;|]", r"\\\g<0>", span) for span in spans) for spans in fillers)
        assert parse_cell(cell) == fillers


def test_cells_as_people_type_them():
    assert parse_cell(" a ;; b|| c ; |\n") == [["a"], ["b", "c"]]
    assert parse_cell("C:\\casa\\") == [["C:\\casa\\"]]


def test_the_schema_names_role_columns(read, theft):
    first, _ = read("a.csv", SHEET, theft, examples=True)
    assert (first.annotation, first.rejects) == (LABELS, MOTO)
    assert first.meta.keys() == {"source", "row", "comune", "nota"}


def test_role_columns_are_guessed_only_for_examples(read):
    guessed, _ = read("a.csv", SHEET, examples=True)
    assert guessed.annotation == {"aut": LABELS["AUT"], "OBJ": LABELS["OBJ"], "comune": [["Carpi"]]}
    plain, _ = read("a.csv", SHEET)
    assert plain.annotation is None
    assert plain.meta == guessed.meta


def test_a_role_filled_only_in_the_last_row_is_found(read):
    assert read("a.csv", "testo,LOC\n" + "Furto.,\n" * 500 + "A Carpi.,Carpi", examples=True)[0].annotation == {
        "LOC": []
    }


def test_a_misspelt_role_is_reported(read, theft):
    with pytest.raises(InputError, match=r"`OBJJ` quotes the text.*Rename it to `OBJ`"):
        read("a.csv", SHEET.replace("OBJ", "OBJJ"), theft, examples=True)


@pytest.mark.parametrize("examples", [False, True])
def test_a_sheet_read_to_jsonl_keeps_its_labels(read, write, theft, examples):
    saved = write("a.jsonl", b"\n".join(map(msgspec.json.encode, read("a.csv", SHEET, examples=examples))))
    first, _ = read_documents([saved], schema=theft, examples=True)
    assert {theft.heading(name): items for name, items in first.annotation.items()} == LABELS
    assert first.rejects == MOTO


def test_an_export_reads_back_as_examples(read, theft):
    export = (
        "\ufeffid,title,date,source,status,error,OBJ,LOC,text\r\n"
        "a,'=Furto,2024-03-02,a.pdf,done,,'-5 euro; A\\|B,,'+39: -5 euro e A|B\r\n"
        "b,,,b.pdf,failed,b.pdf: it is encrypted.,,,\r\n"
    )
    done, failed = read("out.csv", export, theft, examples=True)
    assert (done.text, done.rejects) == ("+39: -5 euro e A|B", [])
    assert done.annotation == {"OBJ": [["-5 euro"], ["A|B"]], "LOC": []}
    assert done.meta.keys() == {"title", "date", "source", "file", "row"}
    assert (done.meta["title"], done.meta["source"]) == ("=Furto", "a.pdf")
    assert (failed.id, failed.failed, failed.error, failed.annotation) == ("b", True, "b.pdf: it is encrypted.", None)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_what_the_writers_write_reads_back(tmp_path, suffix):
    text = "=-Ieri 😀\r\nuna bici; poi una moto_x000D_. " + "Indagini in corso. " * 4000
    written = Document("007", text, {"title": "-Furti", "date": "2024-03-02"})
    roles = [{"OBJ": [[written.span(14, 23)]], "date": [[written.span(2, 6)]]}, {"OBJ": [[written.span(28, 32)]]}]
    written.events = [Event("theft", roles=found) for found in roles]
    write_documents([written, Document.failure("b", "It is encrypted.")], tmp_path / f"out{suffix}")
    done, failed = read_documents([tmp_path / f"out{suffix}"], examples=True)
    assert (done.id, done.text, done.warnings) == ("007", text, [])
    assert [{role: f[0][0].start for role, f in event.roles.items() if f} for event in done.events] == [
        {"OBJ": 14, "date": 2},
        {"OBJ": 28},
    ]
    assert written.meta.items() <= done.meta.items()
    assert failed.error == "It is encrypted."


def test_long_texts_keep_their_own_endings_when_rows_are_sorted(tmp_path):
    texts = {id: "Indagini in corso. " * 4000 + id for id in "ab"}
    write_documents([Document(*item) for item in texts.items()], tmp_path / "out.xlsx")
    exported = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
    with xlsxwriter.Workbook(tmp_path / "sorted.xlsx") as book:
        for name in exported.sheet_names:
            header, *rows = exported.get_sheet_by_name(name, load_merged_cells=False).to_python()
            sheet = book.add_worksheet(name)
            for number, row in enumerate([header, *reversed(rows)]):
                sheet.write_row(number, 0, row)
    assert {document.id: document.text for document in read_documents([tmp_path / "sorted.xlsx"])} == texts
