import json

import msgspec
import pytest

from verbale.core.errors import InputError

TEXT = "😀 Rubata una bici\r\na Forli\u0300,\u2028ieri sera."
BIKE = {"text": "bici", "start": 13, "end": 17}


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def test_records_round_trip(read):
    records = [
        {"id": "a", "text": TEXT},
        {
            "id": "b",
            "text": TEXT,
            "meta": {"source": "x.pdf", "date": "ieri", "url": None},
            "status": "done",
            "warnings": ["Page 2 has no text layer and was not read."],
            "parent": "m.eml",
            "pages": [{"number": 1, "start": 0, "end": 30}],
            "mentions": [BIKE | {"type": "OBJ", "score": 0.5, "page": 1, "entity": "Q1"}],
            "events": [{"type": "theft", "id": "b/0", "roles": {"OBJ": [[BIKE]], "AUT": []}, "values": {"n": None}}],
            "annotation": {"OBJ": [["bici"], ["moto"]], "AUT": []},
            "rejects": [{"label": "OBJ", "text": "moto", "reason": "not in the text"}],
            "incidents": ["i-1"],
        },
        {"id": "c", "text": "", "status": "failed", "error": "c.pdf: it is encrypted."},
    ]
    assert msgspec.to_builtins(read("a.jsonl", lines(*records))) == records


def test_nulls_numbers_and_unknown_fields(read):
    record = {"id": 0, "text": TEXT, "meta": None, "events": None, "pages": 3, "status": "new", "x": float("nan")}
    (document,) = read("a.jsonl", lines(record | {"title": "Bici", "date": "2 marzo 2024"}))
    assert (document.id, document.labelled, document.failed) == ("0", False, False)
    assert document.meta == {"pages": 3, "status": "new", "x": None, "title": "Bici", "date": "2024-03-02"}


def test_bad_lines_fail_alone(read):
    content = '{"text": "uno"}\n\n{"text": "du\n7\n{"id": "x"}\n{"text": "\\ud83d"}\n\ufeff{"text": "tre"}'
    first, *bad, last = read("a.jsonl", content)
    assert (first.id, first.meta["line"], last.text) == ("a.jsonl#1", 1, "tre")
    causes = [
        "3: it is not valid JSON at column 10",
        "4: it is not an object",
        "5: it has no text",
        "6: a string holds",
    ]
    assert all(f"a.jsonl, line {cause}" in document.error for cause, document in zip(causes, bad, strict=True))


OBJECTS = [{"Titolo": "Bici", "contenuto": TEXT}, {"Titolo": "Bar", "contenuto": "Furto al bar."}]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content", [json.dumps(OBJECTS), json.dumps({"n": 2, "articoli": OBJECTS}, indent=1), lines(*OBJECTS)]
)
def test_shapes(read, name, encoding, content):
    documents = read(name, content.encode(encoding))
    assert [(d.meta["title"], d.text) for d in documents] == [("Bici", TEXT), ("Bar", "Furto al bar.")]


def test_one_object_is_not_mistaken_for_a_wrapper(read):
    (document,) = read("a.json", json.dumps({"text": TEXT, "mentions": [BIKE | {"type": "OBJ"}]}))
    assert (document.id, document.mentions[0].text) == ("a.json", "bici")


def test_fields_that_must_be_named(read):
    content = lines({"k": 1, "a": TEXT, "b": TEXT[::-1]})
    with pytest.raises(InputError, match=r"`k`, `a`, `b`.*--text-column"):
        read("a.jsonl", content)
    assert [(d.id, d.text) for d in read("a.jsonl", content, text="a", id="k")] == [("1", TEXT)]


def test_a_report_is_the_text_and_its_source_is_not(read):
    (document,) = read("a.jsonl", lines({"id": "a", "report": "Un furto.", "source": TEXT * 9}))
    assert (document.text, document.meta["source"]) == ("Un furto.", TEXT * 9)
