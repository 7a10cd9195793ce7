import csv
import io
import json

import pyarrow.parquet
import pytest
from python_calamine import CalamineWorkbook

from verbale.core.errors import InputError
from verbale.writers import ROW_SUFFIXES, format_rows, rows_bytes, write_rows

COLUMNS = ["n", "n", "n_2", "=mixed", "flag", "none"]
ROWS = [(-1, 0.5, "=1+1", 2**70, True, None), (None, 2, "città\n😀", "x", False, None)]
NAMES = ["n", "n_3", "n_2", "=mixed", "flag", "none"]


def test_csv(tmp_path):
    write_rows(COLUMNS, ROWS, tmp_path / "a.csv", delimiter=";")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file, delimiter=";")) == [
            ["n", "n", "n_2", "'=mixed", "flag", "none"],
            ["-1", "0.5", "'=1+1", str(2**70), "true", ""],
            ["", "2", "città\n😀", "x", "false", ""],
        ]


def test_xlsx():
    book = CalamineWorkbook.from_filelike(io.BytesIO(rows_bytes(COLUMNS, ROWS, ".xlsx")))
    header, first, second = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert (header, first, second[:4]) == (COLUMNS, [-1, 0.5, "=1+1", str(2**70), True, ""], ["", 2, "città\n😀", "x"])
    assert second[4] is False


def test_parquet_as_pyarrow_reads_it():
    table = pyarrow.parquet.read_table(io.BytesIO(rows_bytes(COLUMNS, ROWS, ".parquet")))
    assert [str(kind) for kind in table.schema.types[:2]] == ["int64", "double"]
    expected = [[-1, None], [0.5, 2], ["=1+1", "città\n😀"], [str(2**70), "x"], [True, False], [None, None]]
    assert table.to_pydict() == dict(zip(NAMES, expected, strict=True))


def test_json():
    objects = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
    assert json.loads(rows_bytes(COLUMNS, ROWS, ".json")) == objects
    assert [json.loads(line) for line in rows_bytes(COLUMNS, ROWS, "jsonl").splitlines()] == objects
    assert rows_bytes(["x"], [[float("inf")]], ".jsonl") == b'{"x":"inf"}\n'


@pytest.mark.parametrize("suffix", ROW_SUFFIXES)
def test_no_rows_and_no_damage(tmp_path, suffix):
    path = tmp_path / f"new/a{suffix.upper()}"
    write_rows(COLUMNS, [], path)
    before = path.read_bytes()

    class Failing(list):
        def __iter__(self):
            yield ROWS[0]
            raise OSError("disk full")

    with pytest.raises(InputError, match="disk full"):
        write_rows(COLUMNS, Failing(), path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_unknown_suffix(tmp_path):
    with pytest.raises(InputError, match=r"\.parquet"):
        write_rows(COLUMNS, ROWS, tmp_path / "a.html")


def test_terminal_table():
    rows = [("東京", 5, "a\x1b[2J\nb\u202e"), ("e\u0301", 1200, "x" * 500), (None, None, True)]
    assert format_rows(["city", "n", "note"], rows).split("\n") == [
        "city     n  note",
        "----  ----  " + "-" * 80,
        "東京     5  a [2J b",
        "e\u0301     1200  " + "x" * 79 + "…",
        "            true",
    ]
    assert "x" * 500 in format_rows(["text"], [["x" * 500]])
