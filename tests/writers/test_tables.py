import csv
import zipfile
from datetime import date, datetime

import pytest
from python_calamine import CalamineWorkbook

from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Mention, Span
from verbale.writers import spool, write_documents, xlsx

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")

OWN = ["id", "title", "date", "source", "status", "error"]


@pytest.fixture
def csv_rows(tmp_path):
    def rows(documents, schema=None):
        write_documents(iter(documents), tmp_path / "out.csv", schema)
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return rows


@pytest.fixture
def sheets(tmp_path):
    def read(documents, schema=None):
        write_documents(iter(documents), tmp_path / "out.xlsx", schema)
        book = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
        return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}

    return read


def test_a_row_has_a_column_per_label(csv_rows, article, theft):
    done, failed = csv_rows([article, Document.failure("b", "unreadable")], theft)
    assert list(done) == [*OWN, "AUT", "AUTG", "VIC", "VICG", "PAR", "LOC", "OBJ", "text"]
    assert (done["AUT"], done["VIC"], done["text"]) == ("R.M. | 25 anni; <b>Ugo</b>", "", article.text)
    assert (failed["status"], failed["error"]) == ("failed", "unreadable")


@pytest.mark.parametrize(
    ("name", "options", "separator"), [("a.csv", {}, ","), ("a.csv", {"delimiter": ";"}, ";"), ("a.tsv", {}, "\t")]
)
def test_excel_gets_a_byte_order_mark_and_crlf(tmp_path, name, options, separator):
    write_documents([Document("a", "città")], tmp_path / name, **options)
    expected = "\ufeffid,title,date,source,status,error,text\r\na,,,,,,città\r\n".replace(",", separator)
    assert (tmp_path / name).read_bytes() == expected.encode()


def test_a_bad_delimiter_is_refused(tmp_path):
    with pytest.raises(InputError, match="one character"):
        write_documents([], tmp_path / "a.csv", delimiter="tab")


def test_separators_in_values_are_escaped(csv_rows, theft):
    [row] = csv_rows([Document("a", "", annotation={"OBJ": [["a;b", "c|d"], ["e\\"]]})], theft)
    assert row["OBJ"] == r"a\;b | c\|d; e\\"


@pytest.mark.parametrize("text", ["=1+1", "+39 059", "-2", "@a", "\t=1", "\r=1", "'=1"])
def test_csv_text_is_never_a_formula(csv_rows, text):
    [row] = csv_rows([Document("a", text, {"=key": -2})])
    assert (row["text"], row["'=key"]) == (f"'{text}", "-2")


def test_with_no_schema_columns_are_learnt_from_all_documents(csv_rows):
    first = Document("a", "x", annotation={"who": [["x"]]})
    last = Document("b", "y", {"tags": ["p"]}, warnings=["Page 2 is empty."], annotation={"who": [["y"], ["z"]]})
    rows = csv_rows([Document("plain", ""), first, last])
    assert list(rows[0]) == [*OWN, "who", "text", "warnings", "tags"]
    assert (rows[2]["who"], rows[2]["warnings"], rows[2]["tags"]) == ("y; z", "Page 2 is empty.", '["p"]')


def test_each_event_has_a_row(csv_rows):
    events = [Event("theft", roles={"OBJ": [[Span(letter, at, at + 1)]]}) for at, letter in enumerate("xy")]
    rows = csv_rows([Document("a", "xy", mentions=[Mention("x", 0, 1, type="PER")], events=events)])
    assert [(row["id"], row["event"], row["PER"], row["OBJ"]) for row in rows] == [
        ("a", "theft", "x", "x"),
        ("a", "theft", "", "y"),
    ]


def test_no_two_columns_share_a_name(csv_rows):
    meta = {"date": "2024-03-02", "status": "draft"}
    [row] = csv_rows([Document("a", "ieri", meta, "done", mentions=[Mention("ieri", 0, 4, type="DATE")])])
    assert [row[name] for name in ("document_date", "DATE", "status", "meta.status")] == [
        "2024-03-02",
        "ieri",
        "done",
        "draft",
    ]


def test_metadata_beyond_the_column_limit_is_kept_as_json(csv_rows, monkeypatch):
    monkeypatch.setattr(spool, "MAX_META_KEYS", 1)
    [row] = csv_rows([Document("a", "", {"x": 1, "y": 2})])
    assert (row["x"], row["meta"]) == ("1", '{"y":2}')


def test_a_workbook_has_the_table_and_the_spans(sheets, article, theft, tmp_path):
    book = sheets([article], theft)
    assert book["Documents"][1][:3] == ["a1", "Furto in città", date(2024, 3, 2)]
    assert book["Documents"][1][-1] == article.text
    assert len(book["Spans"]) == 8
    *cells, context = book["Spans"][2]
    start = article.text.index("25 anni")
    assert cells == ["a1", "a1/0", "AUT", 1, "25 anni", start, start + 7, 1, 0.9]
    assert context.endswith("fermati R.M., ⟦25 anni⟧, e <b>Ugo</b>.")
    sheet = zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/worksheets/sheet1.xml").decode()
    assert 'state="frozen"' in sheet and '<autoFilter ref="A1:N2"/>' in sheet


@pytest.mark.parametrize("text", ["=1+1", "007", "https://example.org", "a\x01\x0bb", "_x0041_", "<r>a & <b</r>"])
def test_workbook_strings_stay_strings(sheets, text):
    assert sheets([Document(text, text)])["Documents"][1] == [text, "", "", "", "", "", text]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("2024-03-02T10:30:00+01:00", datetime(2024, 3, 2, 10, 30)),
        ("1850-01-01", "1850-01-01"),
        ("2024-13-45", "2024-13-45"),
        ("marzo 2024", "marzo 2024"),
    ],
)
def test_only_dates_that_excel_can_hold_become_dates(sheets, given, expected):
    assert sheets([Document("a", "x", {"date": given})])["Documents"][1][2] == expected


def test_a_long_cell_continues_on_another_sheet(sheets):
    text = "ab" + "😀" * 40_000
    book = sheets([Document("a", text), Document("b", "x" * 32_767)])
    cell, rest = book["Documents"][1][-1], book["Long cells"][1:]
    key = rest[0][0]
    assert [row[:2] for row in rest] == [[key, 2], [key, 3]]
    assert cell.removesuffix(f" [… continued on the sheet Long cells as {key}]") + "".join(r[2] for r in rest) == text
    assert len(cell.encode("utf-16-le")) <= 2 * 32_767


def test_a_full_sheet_continues_on_the_next(sheets, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    book = sheets([Document(id, "x") for id in "abc"])
    assert {name: [row[0] for row in rows] for name, rows in book.items()} == {
        "Documents": ["id", "a", "b"],
        "Documents 2": ["id", "c"],
    }
