import json
import random

import pytest

import verbale
from verbale.readers import read_documents

TEXT = "😀😀 Anna Rossi ruba\nuna bici a Carpi."


def lines(*items):
    return "".join(json.dumps(item) + "\n" for item in items)


def found(layer):
    return [(mention.type, mention.text) for mention in layer.mentions]


def roles(event):
    return {role: [[span.text for span in filler] for filler in fillers] for role, fillers in event.roles.items()}


def at(string, shift=0):
    return TEXT.index(string) + shift, TEXT.index(string) + len(string) + shift


@pytest.mark.parametrize("shift", [0, 2], ids=["code points", "UTF-16"])
def test_doccano_spans(read, shift):
    spans = [[*at("Anna Rossi", shift), "PER"], [*at("bici", shift), "OBJ"]]
    empty, full = read("a.jsonl", lines({"text": "Niente.", "label": []}, {"id": 7, "text": TEXT, "label": spans}))
    assert (empty.mentions, full.id, full.warnings) == ([], "7", [])
    assert found(full) == [("PER", "Anna Rossi"), ("OBJ", "bici")]


def test_doccano_says_when_the_counting_is_unclear(read):
    (document,) = read("a.jsonl", lines({"text": "😀😀 a b c", "label": [[5, 6, "X"]]}))
    assert found(document) == [("X", "a")] and "UTF-16" in document.warnings[0]


def test_doccano_relations_and_faults(read):
    entities = [
        {"id": 1, "start_offset": 0, "end_offset": 4, "label": "PER", "user": 3},
        {"id": 2, "start_offset": 7, "end_offset": 12, "label": "LOC"},
    ]
    item = {
        "text": "Anna a Carpi",
        "entities": entities,
        "relations": [{"id": 1, "from_id": 1, "to_id": 2, "type": "in"}],
    }
    good, dangling, outside = read("a.jsonl", lines(item, item | {"entities": entities[:1]}, item | {"text": "Anna"}))
    assert (good.events[0].type, roles(good.events[0])) == ("in", {"from": [["Anna"]], "to": [["Carpi"]]})
    assert good.mentions[0].meta == {"user": 3}
    assert "line 2: the relation `in` names the entity 2" in dangling.error
    assert "from 7 to 12 is empty or outside" in outside.error


@pytest.mark.parametrize(
    "fields",
    [
        {"label": []},
        {"label": "sport", "labels": ["a", "b"]},
        {"entities": {"hashtags": []}, "relations": [1]},
        {"entities": [{"name": "Anna"}], "annotations": [{"note": "x"}]},
        {"data": {"views": 3}, "predictions": []},
        {"offset_type": "p", "author": "Anna"},
        {"label_studio": {"annotations": 3}},
        {"sections": ["Cronaca"], "sets": {"first": {"score": 6}}},
        {"sections": [{"title": "Cronaca"}], "sets": 3},
    ],
)
def test_ordinary_fields_stay_metadata(read, fields):
    (document,) = read("a.jsonl", lines({"id": "a", "text": TEXT} | fields))
    assert document == verbale.Document("a", TEXT, fields)


def test_sections_and_sets_are_labels(read):
    meta = {"id": 3, "start": 1, "none": None}
    mention = {"type": "OBJ", "start": at("bici")[0], "end": at("bici")[1], "id": 1, "meta": meta}
    point = {"type": "Break", "start": 2, "end": 2}
    item = {"text": TEXT, "sections": [mention], "sets": {"meta": {"mentions": [mention, point]}}}
    good, bad = read("a.jsonl", lines(item, item | {"sets": {"x": {"mentions": [mention | {"end": 99}]}}}))
    assert (good.sections[0].text, good.sections[0].meta) == ("bici", meta)
    assert found(good.sets["meta"]) == [("OBJ", "bici"), ("Break", "")]
    assert "to 99 is empty or outside" in bad.error


def region(id, string, *labels, shift=0):
    start, end = at(string, shift)
    value = {"start": start, "end": end, "text": string.replace("\n", "\\n"), "labels": labels}
    return {"id": id, "type": "labels", "from_name": "ner", "to_name": "text", "value": value}


@pytest.mark.parametrize("shift", [0, 2], ids=["code points", "UTF-16"])
def test_label_studio_export(read, shift):
    topic = {"type": "choices", "from_name": "topic", "value": {"choices": ["furto"]}}
    result = [
        region("a", "Anna", "PER", "AUT", shift=shift),
        region("b", "ruba\nuna", "ACT", shift=shift),
        {"id": "b", "type": "choices", "from_name": "sure", "value": {"choices": ["yes"]}},
        {"type": "relation", "from_id": "b", "to_id": "a", "direction": "left", "labels": ["does"]},
        topic,
    ]
    predictions = [{"model_version": "v1", "result": [region("p", "bici", "OBJ") | {"score": 0.5}]}]
    annotations = [
        {"id": 1, "result": [region("c", "Carpi", "LOC")], "updated_at": "2024-01-01"},
        {"id": 2, "result": result, "updated_at": "2024-01-02"},
        {"id": 3, "result": [], "updated_at": "2024-01-03", "was_cancelled": True},
    ]
    tasks = [
        {"id": 8, "data": {"testo": TEXT, "titolo": "Bici"}, "annotations": [], "predictions": predictions},
        {"id": 9, "data": {"testo": TEXT}, "annotations": annotations, "predictions": predictions, "project": 4},
    ]
    waiting, done = read("a.json", json.dumps(tasks, indent=1))
    assert (waiting.labelled, waiting.meta["title"], waiting.sets["prediction v1"].mentions[0].score) == (
        False,
        "Bici",
        0.5,
    )
    assert found(done) == [("PER", "Anna"), ("AUT", "Anna"), ("ACT", "ruba\nuna")]
    assert (done.id, done.mentions[2].meta) == ("9", {"sure": ["yes"]})
    assert roles(done.events[0]) == {"from": [["Anna"]], "to": [["ruba\nuna"]]}
    assert {name: found(layer) for name, layer in done.sets.items()} == {
        "annotation 1": [("LOC", "Carpi")],
        "prediction v1": [("OBJ", "bici")],
    }
    assert done.meta["label_studio"]["annotations"][1]["result"] == [topic] and "choices" in done.warnings[0]


@pytest.mark.parametrize(
    "task",
    [
        {"data": {"ner": TEXT}, "annotations": [{"result": [region("a", "bici", "OBJ")]}]},
        {"data": {"text": TEXT}, "predictions": [{"result": [region("a", "bici", "OBJ")]}]},
        {"text": TEXT, "ner": [region("a", "bici", "OBJ")["value"]], "annotator": 1},
    ],
    ids=["one task", "predictions only", "JSON-MIN"],
)
def test_label_studio_forms(read, task):
    assert [found(document) for document in read("a.json", json.dumps(task))] == [[("OBJ", "bici")]]


def test_label_studio_quote_must_match(read):
    task = {"data": {"text": TEXT}, "annotations": [{"result": [region("a", "bici", "OBJ", shift=5)]}]}
    assert "the region a, from 28 to 32, quotes 'bici'" in read("a.json", json.dumps(task))[0].error


STANDOFF = """\
E1\tTheft:T3 Thief:T1 Thing:T2 Thing2:T4
T1\tPER 3 7;8 13\tAnna Rossi
T2\tOBJ 23 27\tbici
T3\tTheft 14 18\truba
T4\tLOC 30 35\tCarpi
E2\tReport:T3 What:E1
R1\tIn Arg1:T2 Arg2:T4\t
*\tSame T1 T2
A1\tNegated E1
A2\tColour T2 Red
N1\tReference T4 Wikidata:Q1\tCarpi (MO)
#1\tAnnotatorNotes R1\tSicuro? Sì: forse.
"""


@pytest.mark.parametrize("names", [["."], ["a.txt"], ["a.ann"], ["a.ann", "a.txt", "."]])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_brat(write, names, ending):
    folder = write("a.txt", TEXT.replace("\n", ending)).parent
    write("a.ann", STANDOFF.replace("\n", ending))
    write("annotation.conf", "[entities]")
    (document,) = read_documents([folder / name for name in names])
    assert (document.id, document.meta["source"]) == ("a.txt", str(folder / "a.txt"))
    assert found(document) == [("PER", "Anna"), ("PER", "Rossi"), ("OBJ", "bici"), ("LOC", "Carpi")]
    assert (document.mentions[2].meta, document.mentions[3].entity) == ({"Colour": "Red"}, "Wikidata:Q1")
    theft, report, relation, same = document.events
    assert (theft.trigger.text, theft.meta) == ("ruba", {"Negated": True})
    assert roles(theft) == {"Thief": [["Anna", "Rossi"]], "Thing": [["bici"], ["Carpi"]]}
    assert (roles(report), report.meta) == ({"What": [["ruba"]]}, {"nested events": {"What": ["E1"]}})
    assert (roles(relation)["Arg2"], relation.meta) == ([["Carpi"]], {"notes": ["Sicuro? Sì: forse."]})
    assert len(same.roles["Arg"]) == 2


def test_brat_offsets_in_any_counting(write):
    rng = random.Random(0)
    for number in range(100):
        words = [f"{rng.choice(['w', 'è', '😀'])}{n}" for n in range(12)]
        text = "".join(word + rng.choice([" ", "\n"]) for word in words)
        seen, saved = (rng.choice(["", "\ufeff"]) + text.replace("\n", rng.choice(["\n", "\r\n"])) for _ in "12")
        size = rng.choice([len, lambda string: len(string.encode("utf-16-le")) // 2])
        starts = [size(seen[: seen.index(word)]) for word in words]
        standoff = [f"T{n}\tX {s} {s + size(w)}\t{w}\n" for n, (s, w) in enumerate(zip(starts, words, strict=True))]
        write(f"{number}.txt", saved)
        (document,) = read_documents([write(f"{number}.ann", "".join(standoff))])
        assert [document.text[m.start : m.end] for m in document.mentions] == words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T9\tX 0 4\tLuca", "line 13: T9, from 0 to 4, quotes 'Luca'"),
        ("T9\tX zero", "line 13 is not in brat's format"),
        ("T2\tOBJ 23 27\tbici", "line 13 uses the id T2 again"),
        ("R9\tIn Arg1:T2 Arg2:T8", "line 13 refers to T8"),
    ],
)
def test_brat_faults(write, read, line, cause):
    write("a.ann", STANDOFF + line)
    assert f"in a.ann, {cause}" in read("a.txt", TEXT)[0].error


def test_brat_halves(write, read):
    assert "Put the .txt file" in read("alone.ann", STANDOFF)[0].error
    write("empty.ann", "")
    assert read("empty.txt", TEXT)[0].mentions == []


@pytest.mark.parametrize("number", [float, str])
def test_offsets_that_a_script_wrote_as_other_types(read, number):
    start, end = map(number, at("bici"))
    result = region("a", "bici", "OBJ")
    result["value"] |= {"start": start, "end": end}
    annotation = {"type": "OBJ", "start": start, "end": end, "id": 0}
    for item in (
        {"text": TEXT, "label": [[start, end, "OBJ"]]},
        {"data": {"text": TEXT}, "annotations": [{"result": [result]}]},
        {"text": TEXT, "annotation_sets": {"": {"annotations": [annotation]}}},
    ):
        assert found(read("a.json", json.dumps(item))[0]) == [("OBJ", "bici")]


def test_doubtful_labels_do_not_pass_silently(read):
    (shifted,) = read("a.jsonl", lines({"text": "<b>Anna</b> ruba", "label": [[0, 4, "PER"]]}))
    assert "cut a word" in shifted.warnings[0]
    html = {"type": "labels", "value": {"start": "/p[1]", "end": "/p[1]", "startOffset": 0, "labels": ["X"]}}
    broken = {"type": "labels", "value": {"start": 0, "end": None, "labels": ["X"]}}
    tasks = [{"data": {"text": TEXT}, "annotations": [{"result": [result]}]} for result in (html, broken)]
    unplaced, failed = read("a.json", json.dumps(tasks))
    assert not unplaced.labelled and unplaced.warnings and "`$.end`" in failed.error
