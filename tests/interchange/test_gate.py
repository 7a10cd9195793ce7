import contextlib
import copy
import json
import random

import gatenlp
import msgspec
import pytest

from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Layer, Mention, Page, Reject, Section, Span
from verbale.interchange.gate import from_gate, parse_gate, to_gate

TEXT = "😀 Rubata una bici a Carpi 👨‍👩‍👧: fermato R.M., 25 anni."
AWKWARD = [
    "score",
    "entity",
    "id",
    "text",
    "meta",
    "values",
    "status",
    "__x",
    "_y",
    "verbale.kind",
    "verbale.meta",
    "è",
]
VALUES = [None, 1, 0.5, "x", "😀", True, False, [], ["a"], {"id": 3, "start": 1, "n": None}]


def load(document, offsets="p"):
    return gatenlp.Document.load_mem(msgspec.json.encode(to_gate(document, offsets)).decode(), fmt="json")


def back(theirs, offsets="p"):
    return from_gate(parse_gate(theirs.save_mem(fmt="json", offset_type=offsets)))


def at(string, kind=Span, **fields):
    return kind(string, TEXT.index(string), TEXT.index(string) + len(string), **fields)


def random_document(rng):
    text = "".join(rng.choices(["a", " ", "è", "😀", "\r\n", "𝒳", "e\u0301", "👨‍👩‍👧"], k=rng.randint(1, 25)))

    def some(make):
        return [make() for _ in range(rng.randint(0, 3))]

    def meta():
        return dict(some(lambda: (rng.choice(AWKWARD), rng.choice(VALUES))))

    def span(kind=Span, least=1, **fields):
        start = rng.randint(0, len(text) - least)
        end = rng.randint(start + least, len(text))
        return kind(text[start:end], start, end, rng.choice([None, 0.0, 0.25]), rng.choice([None, 2]), **fields)

    def layer():
        def ids():
            return iter(rng.sample([None, None, "0", "1", "2", "7", "007", "-1", "m/1", "9" * 12], 3))

        def typed(kind, ids, **fields):
            return span(kind, 0, type=rng.choice(["LOC", "Trigger"]), id=next(ids), meta=meta(), **fields)

        def event(ids):
            roles = {role: some(lambda: some(span)) for role in rng.sample(["AUT", "OBJ", "type"], rng.randint(0, 3))}
            evidence = {name: some(span) for name in meta()}
            trigger, incident = rng.choice([None, span()]), rng.choice([None, "i-1"])
            return Event("theft", next(ids), roles, meta(), evidence, trigger, some(span), incident, meta())

        mentions, events, sections = ids(), ids(), ids()
        return Layer(
            some(lambda: typed(Mention, mentions, entity=rng.choice([None, "Q1"]))),
            some(lambda: event(events)),
            some(lambda: typed(Section, sections)),
        )

    main = layer()
    document = Document("d/1", text, meta(), rng.choice([None, "done"]), sections=main.sections)
    document.mentions, document.events = (rng.choice([None, [], found]) for found in (main.mentions, main.events))
    document.sets = {name: layer() for name in rng.sample(["model", "Anna"], rng.randint(0, 2))}
    if rng.random() < 0.3:
        document.pages, document.rejects = [Page(1, 0, len(text))], [Reject("OBJ", "x", "not in the text")]
        document.annotation, document.unchecked = rng.choice([{}, {"OBJ": ["x", ["y"]]}]), ["AUT"]
    return document


@pytest.mark.parametrize(("out", "home"), [("p", "p"), ("j", "j"), ("p", "j"), ("j", "p")])
def test_any_document_survives_the_real_package(out, home):
    rng = random.Random(out + home)
    for _ in range(100):
        document = random_document(rng)
        theirs = load(document, out)
        for name, layer in {"": document.layer, **document.sets}.items():
            covered = {theirs[one] for one in theirs.annset(name)} if name in theirs.annset_names() else set()
            assert {span.text for span in layer.spans()} <= covered
        assert back(theirs, home) == document


@pytest.fixture
def article():
    event = Event("theft", "a/0", {"AUT": [[at("R.M.")]], "OBJ": []})
    return Document("a", TEXT, mentions=[at("Carpi", Mention, type="LOC", id="m-1", entity="Q1")], events=[event])


def test_an_outside_annotator_reads_and_adds(article):
    theirs = load(article, "j")
    annotations = theirs.annset()
    place, event = annotations.with_type("LOC").first(), annotations.with_type("theft").first()
    assert (theirs[place], place.features["entity"]) == ("Carpi", "Q1")
    bike, age = at("bici"), at("25 anni")
    added = annotations.add(bike.start, bike.end, "THING", {"score": 0.5, "colour": "red"})
    copied = annotations.add(0, 1, "LOC", place.features.to_dict())
    annotations.add(bike.start, bike.end, "OBJ", {"verbale.event": event.id, "by": "rule"})
    annotations.add(age.start, age.end, "AUT", {"verbale.event": event.id, "verbale.filler": 0})
    theirs.annset("tokens").add(0, 1, "Token")

    document = back(theirs)
    assert document.mentions[:2] == [
        *article.mentions,
        at("bici", Mention, type="THING", score=0.5, id=str(added.id), meta={"colour": "red"}),
    ]
    assert document.mentions[2].id == str(copied.id)
    assert document.events == [Event("theft", "a/0", {"AUT": [[at("R.M."), age]], "OBJ": [[bike]]})]
    assert document.sets["tokens"].mentions[0].text == "😀"
    assert "{'by': 'rule'}" in document.warnings[0]
    again = load(document).annset()
    assert [again[one.id].type for one in (place, event, added)] == ["LOC", "theft", "THING"]


@pytest.mark.parametrize("offsets", ["p", "j"])
def test_a_foreign_document_survives(offsets):
    theirs = gatenlp.Document(TEXT, features={"gate.SourceURL": "x", "status": "failed", "deep": {"a": [1, None]}})
    theirs.name = "doc"
    theirs.annset().remove(theirs.annset().add(0, 1, "Gone"))
    theirs.annset().add(2, 8, "Token", {"text": "rubata", "score": "high", "entity": None, "id": 4})
    theirs.annset().add(26, 31, "Emoji", {"score": 0.5, "head": 1})
    theirs.annset("points").add(len(TEXT), len(TEXT), "End")
    theirs.annset("empty")
    saved = theirs.save_mem(fmt="json", offset_type=offsets)
    document = from_gate(parse_gate(saved))
    assert (document.failed, document.mentions[1].text) == (False, "👨‍👩‍👧")
    assert msgspec.to_builtins(to_gate(document, offsets)) == json.loads(saved)


def test_ids():
    assert from_gate(parse_gate({"text": "a"})).id != from_gate(parse_gate({"text": "b", "name": None})).id
    assert from_gate(parse_gate({"text": "a", "name": "n"}), "i") == Document("i", "a", {"name": "n"})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"start": 1}, "cuts a character"),
        ({"end": 99}, "leaves the text"),
        ({"start": 3}, "reversed"),
        ({"id": 0}, "same id"),
        ({"type": None}, r"annotations\[1\].type"),
        ({"features": {"verbale.kind": "thing"}}, "verbale.kind"),
        ({"features": {"verbale.event": 7}}, "id of an event"),
        ({"features": {"verbale.event": 0}, "end": 0}, "cannot be empty"),
        ({"features": {"x": "\ud83d"}}, "UTF-16 pair"),
    ],
)
def test_faults_are_named(changes, cause):
    event = {"type": "theft", "start": 0, "end": 0, "id": 0, "features": {"verbale.kind": "event"}}
    annotations = [event, {"type": "X", "start": 0, "end": 2, "id": 1} | changes]
    with pytest.raises(InputError, match=cause):
        from_gate(parse_gate({"text": TEXT, "offset_type": "j", "annotation_sets": {"": {"annotations": annotations}}}))


def test_damage_gives_an_input_error_or_a_sound_document():
    rng, accepted = random.Random(0), 0
    for _ in range(500):
        node = value = copy.deepcopy(msgspec.to_builtins(to_gate(random_document(rng), "j")))
        while node:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            key = next((k for k in ("annotation_sets", "annotations") if k in node and rng.random() < 0.9), key)
            if not isinstance(node[key], dict | list) or rng.random() < 0.1:
                node[key] = rng.choice([*VALUES, -1, 10**30])
                break
            node = node[key]
        with contextlib.suppress(InputError):
            document = from_gate(parse_gate(value))
            assert all(document.text[span.start : span.end] == span.text for span in document.spans())
            assert msgspec.json.decode(msgspec.json.encode(document), type=Document) == document
            accepted += 1
    assert 50 < accepted < 450
