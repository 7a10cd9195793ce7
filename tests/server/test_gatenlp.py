"""An outside annotator, which knows GateNLP and nothing of Verbale."""

import gatenlp
import pytest

DOCUMENT = "/api/collections/main/documents/a1"
GATE = f"{DOCUMENT}/gatenlp"


def fetch(api, offsets="p"):
    return gatenlp.Document.load_mem(api.get(GATE, params={"offsets": offsets}).text, fmt="json")


def send(api, document, offsets="p"):
    return api.put(GATE, content=document.save_mem(fmt="json", offset_type=offsets))


def mark(document, set, word, type):
    document.annset(set).add(document.text.index(word), document.text.index(word) + len(word), type, {"by": "tagger"})


@pytest.mark.parametrize("offsets", ["p", "j"])
def test_an_annotator_reads_enriches_and_writes_back(api, ok, offsets):
    before, document = ok(api.get(DOCUMENT)), fetch(api, offsets)
    assert [document[found] for found in document.annset().with_type("PER")] == ["Ivo Lamb"]
    assert ok(send(api, document, offsets))["offset_type"] == offsets
    assert ok(api.get(DOCUMENT)) == before

    mark(document, "", "nega", "ACT")
    mark(document, "tagger", "Rubata", "VERB")
    document.features["tone"] = "dry"
    document = gatenlp.Document.load_mem(send(api, document, offsets).text, fmt="json")
    after, old = ok(api.get(DOCUMENT))["document"], before["document"]
    assert (after["mentions"][:2], after["events"]) == (old["mentions"], old["events"])
    assert (after["mentions"][2]["text"], after["mentions"][2]["meta"]) == ("nega", {"by": "tagger"})
    assert [mention["text"] for mention in after["sets"]["tagger"]["mentions"]] == ["Rubata"]
    assert after["meta"] == old["meta"] | {"tone": "dry"}

    mark(document, "tagger", "fermato", "VERB")  # the reply is good for the next round
    ok(send(api, document, offsets))
    assert ok(api.get(DOCUMENT))["sets"] == {"main": 2, "tagger": 2}


def test_a_stale_write_saves_nothing_and_a_set_of_its_own_never_conflicts(api, ok):
    stale, aside, bare = fetch(api), fetch(api), fetch(api)
    ok(api.delete(f"{DOCUMENT}/sets/main/annotations/man?version=1"))
    corrected = ok(api.get(DOCUMENT))
    del bare.features["verbale.versions"]
    for document in (stale, bare):
        mark(document, "tagger", "Rubata", "VERB")
        mark(document, "", "nega", "ACT")
        assert send(api, document).status_code == 409
        assert ok(api.get(DOCUMENT)) == corrected

    mark(aside, "tagger", "Rubata", "VERB")
    ok(send(api, aside))
    assert ok(api.get(DOCUMENT))["sets"] == corrected["sets"] | {"tagger": 1}


def test_stale_features_undo_the_whole_write(local_api, ok):
    document = fetch(local_api)
    described = ok(local_api.put(f"{DOCUMENT}/meta", json={"version": 1, "meta": {"title": "Furto a Carpi"}}))
    mark(document, "tagger", "Rubata", "VERB")
    assert send(local_api, document).status_code == 409
    assert ok(local_api.get(DOCUMENT)) == described


def test_what_is_left_out_stays_and_the_text_cannot_change(local_api, ok):
    before, document = ok(local_api.get(DOCUMENT)), fetch(local_api)
    document.remove_annset("")
    mark(document, "tagger", "Rubata", "VERB")
    ok(send(local_api, document))
    fresh = gatenlp.Document(document.text)
    mark(fresh, "second", "nega", "VERB")
    ok(send(local_api, fresh))
    after = ok(local_api.get(DOCUMENT))
    assert (after["sets"], after["version"]) == (before["sets"] | {"tagger": 1, "second": 1}, before["version"])
    assert "text never changes" in send(local_api, gatenlp.Document("Other words")).json()["cause"]


@pytest.mark.parametrize("offsets", ["p", "j"])
def test_new_documents_are_posted(local_api, ok, offsets):
    document = gatenlp.Document("🚓🚓 Stopped in Leeds.", features={"desk": "north"})
    document.name = "n1"
    mark(document, "", "Leeds", "LOC")
    body = document.save_mem(fmt="json", offset_type=offsets)
    assert ok(local_api.post("/api/collections/new/gatenlp", content=body))["added"] == 1
    saved = ok(local_api.get("/api/collections/new/documents/n1"))["document"]
    assert (saved["mentions"][0]["text"], saved["mentions"][0]["start"], saved["meta"]["desk"]) == (
        "Leeds",
        14,
        "north",
    )
