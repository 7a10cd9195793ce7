import random

import pytest

import verbale
from verbale import Document
from verbale.core.triage import Rules
from verbale.triaging.copies import similarity

STORY = (
    "Two people were hurt on Monday when a van left the road near Elmwick and struck the wall of a dairy. The driver, "
    "Nora Ashby, told police that a deer had run out in front of her. The road stayed closed for 3 hours while "
    "firefighters made the building safe, and buses were sent round by the old mill until the evening rush was over."
)
THEFTS = ["Thieves stole a {} from a shop.", "A {} was stolen in a burglary.", "Police hunt a thief who took a {}."]
OTHERS = ["The council will buy a new {}.", "The team won, and the prize was a {}.", "A museum shows an old {}."]
THINGS = ["bike", "van", "watch", "laptop", "phone", "ring", "camera", "scooter", "drill", "painting"]


def news(count, seed):
    rng = random.Random(seed)
    for number in range(count):
        text = rng.choice(OTHERS if number % 2 else THEFTS).format(rng.choice(THINGS))
        yield Document(f"{seed}-{number}", f"{text} Item {seed}-{number}.", {"Relevant": "No" if number % 2 else "Sì"})


def marks(documents, name):
    return {document.id: document.meta[name] for document in documents if name in document.meta}


@pytest.mark.parametrize(
    ("other", "is_copy"),
    [
        (STORY.upper().replace(" ", "\n"), True),
        (f"ELMWICK (Agency) {STORY} All rights reserved.", True),
        (STORY.replace("struck", "hit").replace("stayed", "was"), True),
        (STORY.replace("Two", "Three"), False),
        (STORY.replace("3 hours", "5 hours"), False),
        (STORY.replace("Monday", "friday"), False),
        (STORY.replace("Nora Ashby", "Lena Frost"), False),
        (STORY[: len(STORY) // 2], False),
    ],
)
def test_a_copy_changes_no_fact(other, is_copy):
    found = verbale.triage([Document("a", STORY), Document("b", other)])
    assert marks(found, "copy_of") == ({"b": "a"} if is_copy else {})


def test_short_texts_must_be_the_same():
    assert (
        similarity("Rubata una bici a Carpi ieri sera da ignoti.", "Rubata una moto a Carpi ieri sera da ignoti.")
        is None
    )


def test_light_edits_are_found_among_many_texts():
    rng = random.Random(0)
    words = ["".join(rng.choices("bcdfgh", k=6)) for _ in range(3_000)]
    texts = [rng.choices(words, k=200) for _ in range(100)]
    edited = [[rng.choice(words) if rng.random() < 0.02 else word for word in text] for text in texts]
    found = verbale.triage(Document(str(number), " ".join(text)) for number, text in enumerate(texts + edited))
    assert marks(found, "copy_of") == {str(number + 100): str(number) for number in range(100)}


def test_keywords_ignore_case_accents_and_inflection():
    texts = {"a": "Due FURTI in città", "b": "Furto di identità", "c": "Rapinatori in fuga", "d": "Vince il Carpi"}
    documents = [Document(id, text, {"lang": "it"}) for id, text in texts.items()]
    found = verbale.triage(documents, require=["furto", "rapin*"], exclude=["furti di identita"])
    assert marks(found, "set_aside") == {
        "b": 'It has the excluded keyword "furti di identita".',
        "d": "It has none of the required keywords.",
    }


@pytest.mark.parametrize("embedder", ["none", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"])
def test_the_classifier_keeps_the_recall(embedder):
    found = list(verbale.triage(news(100, 1), examples=list(news(80, 0)), recall=0.9, embedder=embedder))
    aside = [int(id[2:]) % 2 for id in marks(found, "set_aside")]
    assert len(found) == 100 and aside.count(1) == 50 and aside.count(0) <= 10


def test_unusable_examples_are_explained():
    with pytest.raises(verbale.InputError, match=r"takes 19 relevant and 10 irrelevant examples. There are 15 and 15"):
        verbale.triage([], examples=list(news(30, 0)), embedder="none")
    with pytest.raises(verbale.InputError, match=r"which values of `label` are relevant. It has: `sport`, `theft`"):
        verbale.triage([], examples=[Document(name, "Text.", {"label": name}) for name in ("theft", "sport")])


@pytest.fixture
def stream(project, tmp_path):
    texts = {"a": f"A bike was stolen. {STORY}", "b": f"A bike was stolen. {STORY} Read more.", "c": "A bike race."}
    verbale.add(project, [Document(id, text) for id, text in texts.items()], schema="theft")
    (rules := tmp_path / "rules.yaml").write_text("OBJ: {words: [bike]}")
    verbale.sift(project, require=["stolen"])
    verbale.run(project, rules=rules, embedder="none", link=False)
    return project


def thefts(project):
    return [id for (id,) in verbale.sql(project, "SELECT document FROM theft ORDER BY 1").rows]


def test_a_run_links_copies_and_sets_aside(stream):
    rows = verbale.sql(stream, "SELECT id, set_aside, copy_of FROM documents ORDER BY 1").rows
    assert rows == [["a", 0, None], ["b", 0, "a"], ["c", 1, None]] and thefts(stream) == ["a", "b"]
    assert [(each.id, each.cause) for each in stream.triage.list().items] == [("c", "no_keyword")]
    assert [hit.id for hit in stream.search("bike", where={"triage": "set aside"}).hits] == ["c"]
    assert stream.status.get().pending == 0


def test_people_overrule_triage_and_can_undo_that(stream):
    stream.triage.decide("c", True)
    change = stream.triage.decide("a", False).change
    assert verbale.run(stream).pending == 0 and thefts(stream) == ["c"]  # the copy went with its original
    stream.triage.decide("b", copy=False)
    assert thefts(stream) == ["b", "c"] and stream.triage.overview().copies == 0
    stream.history.undo(change)
    assert thefts(stream) == ["a", "b", "c"]


def test_dropping_a_rule_brings_documents_back(stream):
    verbale.sift(stream, reset=True)
    verbale.run(stream)
    assert thefts(stream) == ["a", "b", "c"] and not stream.search("bike", where={"triage": "set aside"}).hits


def test_a_copy_takes_the_place_of_its_erased_original(stream):
    stream.erase.documents(["a"])
    verbale.add(stream, Document("d", f"A bike was stolen. {STORY}"))
    verbale.run(stream)
    assert [(each.id, each.copy_of) for each in stream.triage.list("copies").items] == [("d", "b")]


def test_a_project_learns_from_decisions(project):
    verbale.add(project, news(40, 1))
    project.triage.set_rules(Rules(recall=0.9))
    verbale.run(project, embedder="none")
    assert project.triage.overview().set_aside == 0  # there is nothing to learn from yet
    verbale.sift(project, examples=list(news(60, 0)))
    verbale.run(project)
    aside = {each.id for each in project.triage.list(limit=100).items if each.cause == "unlikely"}
    assert aside >= {f"1-{number}" for number in range(1, 40, 2)} and len(aside) <= 25
    assert project.triage.overview().estimate.examples == 60
