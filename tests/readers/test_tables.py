import csv
import io
from datetime import date, datetime

import pytest
import xlsxwriter

from verbale.core.errors import InputError

FIRST = "Rubata una bici in città, fermato R.M.; ha 25 anni."
SECOND = 'Spariti "2,5 chili" di caffè da un bar\r\ndi Forlì, nella notte.'
ROWS = [["ID", "Titolo", "Data", "TESTO", "euro"], ["1", "Bici", "02/03/2024", FIRST, "3,5"]]
ROWS += [["2", "Bar", "15/03/2024", SECOND, "12,0"]]


def table(rows, separator=","):
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    with xlsxwriter.Workbook(out := io.BytesIO(), {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("above", ["", "sep={}\r\n", "Furti, marzo 2024\r\n\r\nTesto\r\n"])
def test_dialects(read, encoding, separator, above):
    first, second = read("a.csv", (above.format(separator) + table([*ROWS, [], [""] * 5], separator)).encode(encoding))
    assert (first.id, first.text, second.text) == ("1", FIRST, SECOND)
    assert {"title": "Bici", "date": "2024-03-02", "euro": "3,5"}.items() <= first.meta.items()


@pytest.mark.parametrize(
    "content",
    [
        table([["n", "racconto", "link"], [1, FIRST, "https://example.org/" + "x" * 90], [2, SECOND, ""]]),
        table([[1, FIRST, "3,5"], [2, SECOND, "1,5"]], ";"),
        table([["testo"], [FIRST], [SECOND]]),
        table([["racconto"], [FIRST], [SECOND]]),
        table([["tipo", "racconto"], ["articolo", FIRST], ["articolo", SECOND]]),
        f"testo\n{FIRST}\n{table([[SECOND]])}",
        f"{FIRST}\n{table([[SECOND]])}",
        f'id, testo\n1, "{FIRST}"\n2, {table([[SECOND]])}',
    ],
    ids=["long", "headerless", "one", "one unknown", "name as value", "one unquoted", "bare", "padded"],
)
def test_finding_the_text(read, content):
    assert [document.text for document in read("a.csv", content)] == [FIRST, SECOND]


def test_named_columns(read):
    content = table([["k", "prima", "seconda"], ["a", FIRST, SECOND]])
    with pytest.raises(InputError, match=r"not clear which column.*`k`, `prima`, `seconda`.*--text-column"):
        read("a.csv", content)
    with pytest.raises(InputError, match=r"no column `chiave`.*--id-column"):
        read("a.csv", content, text="prima", id="chiave")
    (document,) = read("a.csv", content, text="Seconda", id="k", title="prima")
    assert (document.id, document.text, document.meta["title"]) == ("a", SECOND, FIRST)


def test_a_short_column_with_a_texts_name_is_not_taken_silently(read):
    with pytest.raises(InputError, match="--text-column"):
        read("a.csv", table([["articolo", "fatto"], ["624 c.p.", FIRST]]))


def test_bad_rows_fail_alone(read):
    documents = read("a.csv", 'id,testo\n1,uno\n2,due, tre\n3,\n4,"Ladri" in casa\n5,cinque\n')
    assert [document.text for document in documents] == ["uno", "", "", "", "cinque"]
    assert "row 3: it has 3 cells for 2 columns" in documents[1].error
    assert "row 4: the text is empty" in documents[2].error
    assert "row 5: lines 5 to 5 are not valid CSV" in documents[3].error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_long_fields_in_a_file_larger_than_the_sample(read, encoding):
    text = "Rubata una bici in città perché è lì. " * 10_000
    assert [d.text == text for d in read("a.csv", table([["testo"], *[[text]] * 4]).encode(encoding))] == [True] * 4


def test_a_row_in_another_encoding_fails_alone(read):
    *_, bad, good = read("a.csv", ("testo\n" + ("Furto. " * 10_000 + "\n") * 16 + "città\nfine\n").encode("cp1252"))
    assert "Save the file as UTF-8" in bad.error
    assert good.text == "fine"


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2024-03-02T23:30:00+01:00", "2024-03-02"),
        ("2024/3/2", "2024-03-02"),
        ("20240302", "2024-03-02"),
        ("sabato 2 marzo 2024, ore 10.30", "2024-03-02"),
        ("martedì 1° ottobre 2024", "2024-10-01"),
        ("mar 1 ott 2024", "2024-10-01"),
        ("Mar 2nd, 2024", "2024-03-02"),
        ("Sat, 02 Mar 2024 10:00:00 GMT", "2024-03-02"),
        ("02-mag-24", "2024-05-02"),
        ("15.03.24", "2024-03-15"),
        ("3/15/2024 9:05 PM", "2024-03-15"),
        ("03/03/2024", "2024-03-03"),
        ("45353", "2024-03-02"),
        ("1709380000000", "2024-03-02"),
        ("marzo 2024", "2024-03"),
        ("2024-03", "2024-03"),
        ("1821", "1821"),
        ("31/02/2024", None),
        ("2 marzo", None),
        ("ieri", None),
    ],
)
def test_dates(read, written, iso):
    (document,) = read("a.csv", table([["data", "testo"], [written, FIRST]]))
    assert document.meta.get("date") == iso
    assert iso or (document.meta["date_text"] == written and document.warnings)


def test_day_and_month_order_is_settled_per_file(read):
    rows = [["data", "testo"], *[["02/03/2024", FIRST]] * 300]
    assert read("a.csv", table([*rows, ["03/15/2024", FIRST]]))[0].meta["date"] == "2024-02-03"
    assert read("a.csv", table(rows), date_order="dmy")[0].meta["date"] == "2024-03-02"
    for others in ([], [["03/15/2024", FIRST], ["15/03/2024", FIRST]]):
        with pytest.raises(InputError, match=r"`02/03/2024` may be 2024-03-02 or 2024-02-03.*--date-order"):
            read("a.csv", table(rows + others))


def test_workbook(read):
    content = workbook(
        Note=[["Questo foglio spiega come sono stati raccolti gli articoli."]],
        Marzo=[[], [None, "Furti"], [None, "id", "data", "testo", "euro"], [None, 7, date(2024, 3, 2), FIRST, 0.3]],
        Aprile=[["Data", "Testo"], [datetime(2024, 4, 1, 9, 30), SECOND]],
        Vuoto=[],
    )
    first, second = read("a.xlsx", content)
    assert (first.id, first.text, second.id, second.text) == ("7", FIRST, "a.xlsx#Aprile!2", SECOND)
    del first.meta["source"]
    assert first.meta == {"sheet": "Marzo", "row": 4, "date": "2024-03-02", "euro": "0.3"}
    assert (second.meta["date"], second.meta["date_text"]) == ("2024-04-01", "2024-04-01 09:30:00")
    assert (first.warnings, second.warnings) == (["The sheet `Note` was not read; --sheet reads it."], [])
    assert [document.text for document in read("a.xlsx", content, sheet="aprile")] == [SECOND]
    with pytest.raises(InputError, match=r"no sheet `Maggio`.*`Marzo`.*--sheet"):
        read("a.xlsx", content, sheet="Maggio")


@pytest.mark.parametrize("header", ["doc id,published at", "doc_id,published_at", "DocId,Published-At"])
def test_column_names_match_in_any_spacing(read, header):
    [document] = read("a.csv", f"{header},text\nx7,2024-03-02,Rubata una bici a Carpi.\n")
    assert (document.id, document.meta["date"]) == ("x7", "2024-03-02")
