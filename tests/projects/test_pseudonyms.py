import random
import re

import verbale
from verbale import Document, Event, Mention, Span
from verbale.writers.pseudonyms import pseudonymised
from verbale.writers.pseudonyms.people import People


def mention(text, words, type="PER", **fields):
    return Mention(words, text.index(words), text.index(words) + len(words), type=type, **fields)


def pseudonymise(*documents):
    people = People()
    for document in documents:
        people.learn(document, document.mentions or [])
    return [pseudonymised(document, "main", document.mentions or [], people) for document in documents]


def test_a_name_found_once_is_replaced_everywhere():
    first, second = "Mario Rossi e Anna Rossi. Poi mario parte.", "ROSSI MARIO vide Anna, Rossi e due pesci rossi."
    found = [mention(first, "Mario Rossi", entity="Q1"), mention(first, "Anna Rossi")]
    one, other = pseudonymise(
        Document("rossi.txt", first, mentions=found), Document("b", second, {"title": "Anna parla"})
    )
    assert one.text == "[PERSON 1] e [PERSON 2]. Poi [PERSON 1] parte."
    assert other.text == "[PERSON 1] vide [PERSON 2], [PERSON] e due pesci rossi."
    assert (one.id, one.mentions[0].entity, other.meta) == ("document-1", "entity-1", {"title": "[PERSON 2] parla"})


def test_spans_keep_their_words():
    rng = random.Random(0)
    for _ in range(200):
        text = " ".join(["Ivo Lamb", *rng.choices(["🚲", "Ivo", "Ivo Lamb", "bici", "Lamb,"], k=8)])
        spans = [Span(text[a:b], a, b) for a, b in (sorted(rng.sample(range(len(text) + 1), 2)) for _ in range(5))]
        [new] = pseudonymise(
            Document("a", text, mentions=[mention(text, "Ivo Lamb")], events=[Event("e", passages=spans)])
        )
        assert "Ivo" not in new.text and "Lamb" not in new.text
        for before, after in zip(spans, new.events[0].passages, strict=True):
            assert after.text == new.text[after.start : after.end]
            assert [after.text.count(word) for word in ("🚲", "bici")] == [
                before.text.count(word) for word in ("🚲", "bici")
            ]


def test_an_export_names_nobody(tmp_path):
    (tmp_path / "Chat con Ugo Bettarini.txt").write_text(
        "13/06/24, 21:35 - Ugo Bettarini: Chiama Loris Pantaleoni al +39 333 1234567\n"
        "13/06/24, 21:36 - Anna Neri: va bene ugo, scrivo a loris.p@example.org\n"
    )
    article = Document(
        "pantaleoni", "Arrestato Loris Pantaleoni a Carpi.", {"author": "Neri", "title": "Preso Pantaleoni"}
    )
    verbale.add(tmp_path / "project", [tmp_path / "Chat con Ugo Bettarini.txt", article])
    verbale.export(tmp_path / "project", tmp_path / "out.jsonl", pseudonymise=True)
    written = (tmp_path / "out.jsonl").read_text().lower()
    assert [
        word for word in ("ugo", "bettarini", "loris", "pantaleoni", "neri", "1234567", "@") if word in written
    ] == []
    *_, first, _, last = verbale.read(tmp_path / "out.jsonl")
    [loris] = re.findall(r"^Arrestato (\[PERSON \d\]) a Carpi.$", last.text)
    assert first.text.endswith(f"{loris} al [PHONE 1]")
