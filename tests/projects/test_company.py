"""Who appears with whom, and mentions in context."""

import random
from collections import defaultdict
from itertools import combinations

import pytest

import verbale
from verbale.store.chats import company

WITH = {"kinds": ["appears with"]}


def document(id, entities, date=None, gap=" "):
    text, mentions = "", []
    for entity in entities:
        type = "PER" if entity < "m" else "LOC"
        mentions.append(verbale.Mention(entity, len(text), len(text) + len(entity), type=type, entity=entity))
        text += entity + gap
    return verbale.Document(id, text, {"date": date} if date else {}, mentions=mentions)


def edges(network):
    ids = {node.uri: node.id for node in network.nodes}
    return {(ids[edge.source], ids[edge.target]): (edge.count, edge.first, edge.last) for edge in network.edges}


def test_the_edges_are_those_of_a_plain_count(project, monkeypatch):
    monkeypatch.setattr(company, "_BLOCK", 3)
    rng, letters = random.Random(0), "abcdefghmnopqrst"
    dates = [None, "2023", "2024-02", "2024-05-06", "2025-01-01"]
    documents = [
        document(str(number), rng.choices(letters, range(16, 0, -1), k=rng.randint(1, 6)), rng.choice(dates))
        for number in range(60)
    ]
    verbale.add(project, documents)
    project.collections.create("apart", knowledge_base="apart")
    verbale.add(project, [document("x", "ab")], collection="apart")

    def plainly(is_wanted=lambda mention, date: True):
        shared = defaultdict(list)
        for each in documents:
            date = each.meta.get("date")
            for pair in combinations(sorted({m.entity for m in each.mentions if is_wanted(m, date)}), 2):
                shared[pair].append(date)
        dated = {pair: sorted(filter(None, own)) or [None] for pair, own in shared.items()}
        return {pair: (len(own), dated[pair][0], dated[pair][-1]) for pair, own in shared.items()}

    graph, expected = project.graph, plainly()
    assert edges(graph.whole(**WITH)) == expected
    assert edges(graph.whole(**WITH, type="LOC")) == plainly(lambda mention, _: mention.type == "LOC")
    assert edges(graph.whole(**WITH, since="2024-03")) == plainly(lambda _, date: (date or "") >= "2024-03")
    assert edges(graph.whole(**WITH, since="2030")) == {}
    assert edges(graph.neighbours("c", **WITH)) == {pair: edge for pair, edge in expected.items() if "c" in pair}
    heaviest = graph.whole(**WITH, limit=7)
    assert heaviest.truncated
    assert [edge.count for edge in heaviest.edges] == sorted((edge[0] for edge in expected.values()), reverse=True)[:7]
    assert graph.evidence("b", "a", **WITH).total == expected["a", "b"][0]

    mentions = [mention.entity for each in documents for mention in each.mentions]
    listed = project.entities.list(order="mentions").items
    assert [entity.mentions for entity in listed] == sorted(map(mentions.count, set(mentions)), reverse=True)


def test_quotes_are_cut_from_the_text_at_whole_words(project):
    far = document("far", ["ada", "ivo", "ivo"], "2024", gap=" 🚲 word" * 60 + " ")
    verbale.add(project, [far, document("near", ["ivo", "bo", "ada"], "2023")])
    near, apart = project.graph.evidence("ada", "ivo", **WITH).items
    assert [[span.text for span in quote.highlights] for quote in near.quotes] == [["ivo", "ada"]]
    assert [[span.text for span in quote.highlights] for quote in apart.quotes] == [["ada"], ["ivo"]]
    for quote in apart.quotes:
        assert all(far.text[span.start : span.end] == span.text for span in (quote.snippet, *quote.highlights))
        assert set(quote.snippet.text.split(" ")) <= {"ada", "ivo", "🚲", "word"}
    assert [mention.document for mention in project.entities.mentions("ivo").items] == ["far", "far", "near"]

    [mention] = project.entities.mentions("ivo", until="2023").items
    with pytest.raises(verbale.InputError, match="another one"):
        project.entities.split("ivo", [mention.uri], into="ivo")
    project.entities.split("ivo", [mention.uri], into="bo")
    assert [project.entities.get(id).mentions for id in ("ivo", "bo")] == [2, 2]
