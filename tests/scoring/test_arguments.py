import pytest
from msgspec.structs import replace

from verbale import Document, Event, InputError, Mention, Span
from verbale.scoring import score_documents
from verbale.scoring.ceaf import ceaf_rme
from verbale.scoring.metrics import Tally

TEXT = "Ada and Tom stole the red van"


def told(type="Theft", **roles):
    spans = {role: [[Span(s, TEXT.index(s), TEXT.index(s) + len(s))] for s in own] for role, own in roles.items()}
    return Document("a", TEXT, events=[Event(type, roles=spans)])


@pytest.mark.parametrize(
    ("gold", "predicted", "phi3", "a", "mentions"),
    [
        (["the red van"], ["the red van", "the red van"], 1, 1, 1),
        (["the red van"], ["The red van"], 0, 1, 1),
        (["the red van"], ["the van"], 0, 0.8, 1),
        (["the red van", "van"], ["red van", "the red van"], 1, 1, 2),  # they join, and can be paired only once
        (["a b c", "a b x y"], ["a b x", "c q"], 0, 6 / 7 + 2 / 5, 2),
        (["a b c d", "a b x"], ["a b c", "d"], 0, 2 / 3 + 2 / 5, 2),  # the greedy pairing gives only 6 / 7
    ],
)
def test_ceaf_rme_pairs_fillers_one_to_one(gold, predicted, phi3, a, mentions):
    tallies = ceaf_rme([[s] for s in gold], [[s] for s in predicted])
    assert tallies["phi3"] == Tally(phi3, mentions, phi3, len(gold)) and tallies["a"].right == pytest.approx(a)


def test_reports_sources_and_judgements_are_scored_apart():
    gold = replace(told(Thief=["Ada", "Tom"]), source=told(Goods=["the red van"]), same_event=True)
    predicted = replace(told(Thief=["Ada"]), source=told(Goods=["van"]), same_event=False)
    scores = score_documents([gold], [predicted], resamples=0)
    assert (scores.micro.phi3.precision, scores.micro.phi3.recall, scores.micro.em) == (100, 50, None)
    assert (scores.source.micro.phi3.f1, scores.source.micro.a.f1, scores.same_event.f1) == (0, 50, 0)
    assert "Source, CEAF-RME a" in scores.table() and "a (source)" in scores.error_table()


def test_only_what_was_predicted_is_scored_and_another_type_earns_nothing():
    gold = replace(told(Thief=["Ada"]), source=told(Thief=["Ada"]))
    scores = score_documents([gold], [replace(told(), source=told("Sale", Thief=["Ada"]))], resamples=0)
    assert scores.micro.phi3 is None and scores.source.micro.phi3.f1 == 0
    with pytest.raises(InputError, match="share no kind of label"):
        score_documents([gold], [Document("a", TEXT, same_event=True)])


def test_entities_are_also_scored_as_sets_of_strings():
    def tagged(*starts):
        text = "Ada, ADA, Tom"
        return [Document("a", text, mentions=[Mention(text[at : at + 3], at, at + 3, type="PER") for at in starts])]

    micro = score_documents(tagged(0, 5, 10), tagged(5, 10), resamples=0).micro
    assert (micro.strings.f1, round(micro.strict.f1)) == (100, 80)


def test_a_label_that_nobody_checked_counts_for_nothing():
    gold = [replace(told(Thief=["Ada"], Goods=[]), unchecked=["Goods"])]
    scores = score_documents(gold, [told(Thief=["Ada"], Goods=["van"])], resamples=0)
    assert scores.micro.strict.f1 == scores.micro.phi3.f1 == 100 and not scores.errors
