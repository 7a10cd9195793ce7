import random

import pytest

import verbale
from verbale import Document
from verbale.core.words import words_of

NEWS = [
    (
        "bici",
        "Rubate due biciclette nel cortile dell’università di Forlì.",
        {"lang": "it", "date": "2023-05-01", "desk": "Città"},
    ),
    (
        "auto",
        "Il furto dell'auto di Mario Rossi è avvenuto nella notte.",
        {"lang": "it", "date": "2024-03-02", "desk": "città"},
    ),
    (
        "rosso",
        "Maria Rosso vende un'auto usata, e un casco rosso.",
        {"lang": "it", "date": "2024-11-20", "desk": "Annunci"},
    ),
    ("fire", "Firefighters were battling blazes in the forests all night.", {"lang": "en", "title": "Wildfire"}),
    ("chat", "ok 🚲 biciclette running", {}),
]


@pytest.fixture
def news(project):
    verbale.add(project, [Document(*each) for each in NEWS])
    return project


def found(project, query="", **options):
    return [hit.id for hit in project.search(query, **options).hits]


def test_keywords(news):
    for query, expected in {
        "bicicletta": {"bici", "chat"},
        "run": {"chat"},
        "battle forest": {"fire"},
        "UNIVERSITA' forli\u0300": {"bici"},
        "lʼauto": {"auto", "rosso"},
        '"mario rossi"': {"auto"},
        "«dell’auto»": {"auto"},
        '"rossi mario"': set(),
        '"night wildfire"': set(),
        "wildfire": {"fire"},
        "auto -casco": {"auto"},
        "+dell'auto notte bicicletta": {"auto", "rosso"},
        '-"un casco" -biciclette': {"auto", "fire"},
        'NEAR(" OR * \\ % \0': set(),
        "?!": set(),
    }.items():
        assert set(found(news, query)) == expected, query
    assert (found(news, "Rossi"), found(news, "rosso")) == (["auto", "rosso"], ["rosso", "auto"])


def test_filters_and_facets_follow_edits(news):
    assert found(news, where={"date": "2024"}) == ["auto", "rosso"]
    assert found(news, where={"date": "..2024-03", "desk": ["CITTÀ", "sport"]}) == ["bici", "auto"]
    facets = news.search("auto", facets=True).facets
    assert [(value.value, value.count) for value in facets["date"]] == [("2024-03-02", 1), ("2024-11-20", 1)]
    assert [value.count for value in news.search(facets=["desk"]).facets["meta.desk"]] == [2, 1]

    news.entities.create("Mario Rossi", id="mr")
    event = verbale.Event("theft", roles={"OBJ": [[verbale.Span("auto", 14, 18)]]})
    edits = [verbale.Create(verbale.Mention("Rossi", 28, 33, type="PER", entity="mr")), verbale.Create(event=event)]
    news.annotations.edit("auto", edits, version=0)
    assert found(news, where={"entity": "mr", "type": "theft", "OBJ": "auto"}) == ["auto"]
    assert [value.label for value in news.search(facets=True).facets["entity"]] == ["Mario Rossi"]
    news.annotations.rollback("auto", 0, version=1)
    assert found(news, where={"entity": "mr"}) == []
    for where, cause in ({"dsk": "x"}, "not a facet"), ({"date": "01/02/2024"}, "Write dates as"):
        with pytest.raises(verbale.InputError, match=cause):
            news.search(where=where)


def test_meaning_finds_what_words_do_not_and_needs_no_schema(news):
    with pytest.raises(verbale.InputError, match="verbale run"):
        news.search("incendio", mode="semantic")
    assert (found(news, "incendio nel bosco"), news.search("incendio").unembedded) == ([], 5)
    assert verbale.run(news).done == 5
    [hit, *_] = news.search("incendio nel bosco").hits
    assert (hit.id, hit.keywords, hit.snippet.text) == ("fire", False, NEWS[3][1])
    assert found(news, "a stolen car", mode="semantic")[0] == "auto"
    assert found(news, "incendio nel bosco", mode="keyword") == []
    assert "fire" not in found(news, "incendio nel bosco -blaze")

    verbale.add(
        news, Document("long", "La riunione è rinviata a data da destinarsi. " * 60 + "Un rogo ha distrutto la pineta.")
    )
    assert found(news, "pineta")[0] == "long"
    verbale.run(news)
    assert (
        "rogo"
        in next(
            hit for hit in news.search("fire destroys pines", mode="semantic").hits if hit.id == "long"
        ).snippet.text
    )
    assert found(news, like="auto")[0] == "rosso"


def test_search_agrees_with_a_plain_scan_as_documents_trickle_in(project):
    rng, vocabulary = random.Random(0), ["kab", "Zeb", "kàb", "mux", "🚲", "l'ox", "e\u0301x", "中文", "kabx", "\n"]
    texts = {f"{n}": " ".join(["x", *rng.choices(vocabulary, k=rng.randint(1, 120))]) for n in range(30)}
    for id, text in texts.items():
        verbale.add(project, Document(id, text, {"lang": rng.choice(["it", "de"])}))
    for _ in range(40):
        phrase = words_of(" ".join(["mux", *rng.choices(vocabulary, k=rng.randint(0, 3))]))
        query, wanted = f'"{" ".join(phrase)}"', f" {' '.join(phrase)} "
        hits = [hit for offset in (0, 20) for hit in project.search(query, offset=offset, limit=20).hits]
        assert sorted(hit.id for hit in hits) == sorted(
            id for id, text in texts.items() if wanted in f" {' '.join(words_of(text))} "
        )
        for hit in hits:
            assert hit.highlights
            for span in (hit.snippet, *hit.highlights):
                assert span.text == texts[hit.id][span.start : span.end]
            assert {word for span in hit.highlights for word in words_of(span.text)} <= set(phrase)
