import pytest

import verbale
from verbale import Entry
from verbale.scoring.clusters import cluster_tallies

KB = [Entry("k1", "a"), Entry("k2", "b")]


def test_cluster_metrics():
    """Gold {1 2 3 4 5} {6 7} {8 9 A B C}, with the last two predicted as one; worked out from the definitions."""
    tallies = cluster_tallies("aaaaabbccccc", "xxxxxyyyyyyy")
    ratios = {name: (each.right / each.predicted, each.found / each.gold) for name, each in tallies.items()}
    assert ratios["muc"] == pytest.approx((9 / 10, 1))
    assert ratios["b3"] == pytest.approx((16 / 21, 1))
    assert ratios["ceaf_e"] == pytest.approx(((1 + 10 / 12) / 2, (1 + 10 / 12) / 3))


def test_accuracy_by_kind_and_batch(marked):
    gold = [
        marked("1", "[a|T|k1] [b|T|k2] [c|T|x] [d|T|y] [e|DATE]", meta={"batch": 0}),
        marked("2", "[c|T|x] [d|T|y] [f|T|z] [g|T] h", meta={"batch": 1}),
    ]
    predicted = [
        marked("1", "[a|T|k1] [b|T|new:0] [c|T|new:1] [d|T|new:2] [e|DATE]"),
        marked("2", "[c|T|new:1] [d|T|new:3] [f|T|new:1] [g|T|k1] [h|T]"),
    ]
    predicted[0].mentions[1].meta = {"link": {"candidates": {"k1": 0.3, "k2": 0.1}}}
    scores = verbale.score(gold, predicted, kb=KB).linking
    figures = {name: (each.link_or_nil, each.incremental) for name, each in (scores.kinds | scores.batches).items()}
    assert figures == {"known": (50, 50), "new": (75, 50), "returning": (100, 50), "0": (75, 75), "1": (75, 25)}
    assert scores.recall_at == {1: 50, 5: 100, 10: 100}
    nil, whole = scores.metrics["nil"], scores.metrics["end_to_end"]
    assert (nil.precision, nil.recall) == pytest.approx((500 / 7, 500 / 6))
    assert (whole.precision, whole.recall) == pytest.approx((600 / 9, 600 / 8))
    assert "--kb" in verbale.score(gold, predicted).warnings[0]


def test_rare_entities_are_hidden_first(marked):
    kb = [Entry(str(n), f"n{n}") for n in range(300)]
    documents = [marked(str(n), f"[a|T|{n}] " * (1 if n < 100 else 10 if n < 200 else 50)) for n in range(299)]
    batched, kept = verbale.make_incremental(documents, kb, batches=3)
    rare, middling, common = (sum(int(entry.id) // 100 == third for entry in kept) for third in range(3))
    assert (10 < rare < 32, 80 < middling < 98, common) == (True, True, 100)
    assert [document.meta["batch"] for document in batched] == [0] * 100 + [1] * 100 + [2] * 99
