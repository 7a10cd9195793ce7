import verbale
from verbale import Document, Mention, Span
from verbale.committee.conflicts import settle

TEXT = "uno due tre quattro cinque sei sette otto"


def settled(*proposals, weights=None):
    ballots = {}
    for heading, member, start, end, score in proposals:
        ballots.setdefault(heading, {}).setdefault(member, []).append([Span(TEXT[start:end], start, end, score)])
    found = settle(ballots, weights or {})
    return [(heading, span.text, span.votes, span.disputed) for heading in found for (span,) in found[heading]]


def test_the_longest_span_wins_unless_it_is_an_overlong_name():
    assert settled(("LOC", "a", 0, 3, 1), ("ORG", "b", 0, 7, 0.4)) == [("ORG", "uno due", ["b"], False)]
    assert settled(("PER", "a", 0, 36, 1), ("PER", "b", 4, 11, 0.4)) == [("PER", "due tre", ["b"], False)]


def test_a_weighted_vote_settles_the_type():
    rivals = ("LOC", "a", 0, 3, 0.9), ("LOC", "b", 0, 3, 0.8), ("PER", "c", 0, 3, None)
    assert settled(*rivals) == [("LOC", "uno", ["a", "b"], True)]
    assert settled(*rivals, weights={"c": 2}) == [("PER", "uno", ["c"], True)]


def criteria(gold, predicted):
    sides = (
        [Document("d", TEXT, mentions=[Mention(TEXT[a:b], a, b, type=t) for t, a, b in s])] for s in (gold, predicted)
    )
    return {name: (metric.precision, metric.recall) for name, metric in verbale.score(*sides).spans.items()}


def test_the_six_criteria():
    gold = [("PER", 0, 3), ("LOC", 4, 7), ("PER", 8, 19), ("LOC", 20, 30)]
    predicted = [("PER", 0, 3), ("PER", 4, 7), ("PER", 8, 11), ("PER", 27, 36)]
    assert {name: recall for name, (_, recall) in criteria(gold, predicted).items()} == {
        "strong_typed": 25,
        "strong_untyped": 50,
        "approximate_typed": 50,
        "approximate_untyped": 75,
        "partial_typed": 50,
        "partial_untyped": 100,
    }


def test_one_span_finds_one_name():
    assert criteria([("PER", 0, 3), ("PER", 4, 7)], [("PER", 0, 7)])["partial_typed"] == (100, 50)


def test_a_type_that_gold_lacks_counts_only_on_a_gold_mention():
    found = criteria([("PER", 0, 3), ("PER", 4, 7)], [("PER", 0, 3), ("DATE", 4, 7), ("DATE", 20, 26)])
    assert (found["strong_typed"], found["strong_untyped"]) == ((50, 50), (100, 100))
