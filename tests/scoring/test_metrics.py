import random

import msgspec
import pytest

from verbale.core.errors import InputError
from verbale.core.records import Document, Event, Mention, Span
from verbale.core.schema import EntityType, Schema
from verbale.core.schema_file import load_schema
from verbale.scoring import Mistake, Scores, normalise, score_documents

THEFT = load_schema("theft")
NAMES = "Anna vide Anna a Carpi Nord"


def typed(id="a", **annotation):
    return Document(id, "Un furto di cui non si sa nulla.", annotation=annotation)


def tagged(*mentions, text=NAMES):
    return Document("a", text, mentions=[Mention(text[a:b], a, b, type=type) for type, a, b in mentions])


def score(gold, predicted, schema=THEFT):
    return score_documents([gold], [predicted], schema, resamples=0)


def figures(metric):
    return pytest.approx((metric.precision, metric.recall, metric.f1), abs=0.01)


@pytest.mark.parametrize(
    ("string", "language", "expected"),
    [
        ("Presso il Bar della Stazione di", "it", "bar della stazione"),
        ("dentro l’Auto", "it", "auto"),
        ("Dell'ufficio  postale\n", "it", "ufficio postale"),
        ("d'oro", "it", "d'oro"),
        ("caffe\u0300", "it", "caffè"),
        ("Sei", "it", "sei"),
        ("the Bank of England", "en", "bank of england"),
        ("l'auto", None, "l'auto"),
        (" ", "it", ""),
    ],
)
def test_normalise(string, language, expected):
    assert normalise(string, language) == expected


def test_each_metric_on_a_worked_example():
    gold = typed(AUT=[["R.M.", "25 anni"]], OBJ=[["bici"], ["borsa"]], LOC=["Carpi"])
    predicted = typed(AUT=[["R.M."]], OBJ=[["la Bici"], ["borsa nera"]], PAR=["bar"])
    scores = score(gold, predicted)
    # 2 hits and 3 empty roles. Predicted: AUT 1, OBJ 2, PAR 1, LOC 1, 3. Gold: AUT 2, OBJ 2, PAR 1, LOC 1, 3.
    assert figures(scores.micro.em) == (500 / 8, 500 / 9, 1000 / 17)
    # "borsa" is half of "borsa nera", which holds all of it; "25 anni" shares nothing with "r.m.".
    assert figures(scores.micro.pm) == (550 / 8, 600 / 9, 67.69)
    assert figures(scores.micro.ls) == (100, 100, 100)
    assert figures(scores.micro.strict) == (50, 40, 44.44)
    assert figures(scores.macro.strict) == (37.5, 25, (66.67 + 50) / 4)
    assert scores.macro.em.f1 == pytest.approx((66.67 + 50 + 300) / 7, abs=0.01)
    assert [label.support for label in scores.labels.values()] == [2, 0, 0, 0, 0, 1, 2]
    assert scores.labels["VIC"].strict is None and scores.labels["LOC"].ls is None


def test_only_em_and_pm_reward_empty_roles():
    micro = score_documents([typed(OBJ=["bici"])], [], THEFT).micro
    assert (micro.em.f1, micro.pm.f1, micro.ls.f1, micro.strict.f1) == pytest.approx((600 / 7, 600 / 7, 0, 0))


def test_duplicates_count_once():
    assert score(typed(LOC=["Carpi"]), typed(LOC=["a Carpi", "CARPI", ""])).micro.strict.f1 == 100


def test_ls_punishes_wrong_grouping():
    gold = typed(AUT=[["Rossi", "muratore"], ["Bianchi", "cuoco"]])
    scores = score(gold, typed(AUT=[["Rossi", "muratore", "Bianchi", "cuoco"]]))
    assert scores.micro.em.f1 == 100
    assert figures(scores.micro.ls) == (100, 50, 66.67)


@pytest.mark.parametrize(("words", "expected"), [(9, 100), (10, 0)])
def test_ls_needs_more_than_three_tenths(words, expected):
    filler = [f"w{number}" for number in range(words)]
    assert score(typed(OBJ=[filler]), typed(OBJ=[filler[:3]])).micro.ls.f1 == expected


def test_ls_pairs_the_most_similar_first():
    # The first gold filler resembles both predictions (1/2 and 1/3), but the second is the first's equal.
    scores = score(typed(OBJ=[["x y"], ["x y z w"]]), typed(OBJ=[["x y z w"], ["x k"]]))
    assert scores.micro.ls.f1 == 100


def test_strings_are_scored_against_offsets():
    predicted = Document("a", typed().text, events=[Event("theft", roles={"OBJ": [[Span("furto", 3, 8)]]})])
    assert score(typed(OBJ=["un furto"]), predicted, None).micro.strict.f1 == 100


def test_entities_are_scored_by_offsets_and_by_strict_f1_alone():
    gold = tagged(("PER", 0, 4), ("PER", 10, 14), ("LOC", 17, 27))
    scores = score(gold, tagged(("PER", 0, 4), ("LOC", 17, 22)), None)
    assert figures(scores.micro.strict) == (50, 33.33, 40)
    assert scores.micro.em is scores.micro.pm is scores.micro.ls is None
    assert scores.errors == [
        Mistake("a", "PER", "missed", "Anna"),
        Mistake("a", "LOC", "boundary", "Carpi Nord", "Carpi"),
    ]
    assert "EM" not in scores.table()


def test_entities_without_offsets_are_scored_by_string():
    gold = Document("a", NAMES, annotation={"PER": ["Anna"]})
    schema = Schema("people", entities={"PER": EntityType()})
    assert score(gold, tagged(("PER", 0, 4), ("PER", 10, 14)), schema).micro.strict.f1 == 100


def test_errors_are_named():
    gold = typed(AUT=["Rossi"], OBJ=["borsa", "bici"])
    scores = score(gold, typed(VIC=["rossi"], OBJ=["borsa nera"], LOC=["Carpi"]))
    assert scores.errors == [
        Mistake("a", "AUT", "wrong role", "Rossi", "rossi", "VIC"),
        Mistake("a", "OBJ", "boundary", "borsa", "borsa nera"),
        Mistake("a", "OBJ", "missed", "bici"),
        Mistake("a", "LOC", "spurious", None, "Carpi"),
    ]
    assert scores.error_table().splitlines()[1] == "a         AUT    wrong role  Rossi  rossi (as VIC)"


def test_the_names_of_a_built_in_schema_select_it():
    gold = typed(**{role: [] for role in THEFT.labels()} | {"OBJ": ["la bici"]})
    assert score(gold, typed(OBJ=["bici"]), None).micro.ls.f1 == 100


@pytest.mark.parametrize("schema", [None, THEFT])
def test_a_label_that_only_predictions_use_adds_false_positives_and_no_credit(schema):
    gold = [typed(id, OBJ=["bici"]) for id in "ab"]
    scores = score_documents(gold, [typed("a", OBJ=["bici"], TIME=["ieri"]), gold[1]], schema)
    hits = 14 if schema else 2
    assert (scores.micro.em.precision, scores.micro.em.recall) == pytest.approx((100 * hits / (hits + 1), 100))
    assert scores.errors == [Mistake("a", "TIME", "spurious", None, "ieri")]
    assert "TIME" in scores.warnings[0]


def test_unpaired_documents_are_reported():
    gold = [*(typed(id, OBJ=["bici"]) for id in "abc"), Document("d", "No labels.")]
    scores = score_documents(gold, [gold[0], Document.failure("b", "unreadable"), typed("z", OBJ=["auto"])])
    assert scores.documents == 3
    assert figures(scores.micro.strict) == (100, 33.33, 50)
    assert scores.warnings == [
        "Gold documents with no labels, left out: 1 (d).",
        "Gold documents with no prediction, scored as predicting nothing: 1 (c).",
        "Failed predictions, scored as predicting nothing: 1 (b).",
        "Predictions with an id that the gold data lacks, ignored: 1 (z).",
    ]


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        ([], [], "no labels"),
        ([Document("a", "Text.")], [typed(OBJ=["bici"])], "no labels"),
        ([typed(OBJ=["bici"])], [typed("b")], "no id in common"),
        ([typed(OBJ=["bici"]), Document.failure("b", "bad JSON")], [], r"b \(bad JSON\)"),
        ([typed(OBJ=["bici"])] * 2, [], "more than once in the gold"),
        ([typed(OBJ=["bici"])], [typed()] * 2, "more than once in the predictions"),
        ([tagged(("PER", 0, 4))], [tagged(("PER", 0, 4), text="Luca")], "texts differ in a"),
    ],
)
def test_meaningless_comparisons_are_refused(gold, predicted, message):
    with pytest.raises(InputError, match=message):
        score_documents(gold, predicted)


def test_the_interval_is_that_of_a_proportion():
    gold = [typed(str(number), LOC=["Carpi"]) for number in range(100)]
    predicted = gold[:50] + [typed(str(number), LOC=["Modena"]) for number in range(50, 100)]
    scores = score_documents(gold, predicted)
    assert (scores.micro.em.low, scores.micro.em.high) == pytest.approx((40.2, 59.8), abs=1.5)  # 50 ± 1.96 × 5
    assert scores == score_documents(gold, predicted[::-1])
    assert score_documents(gold, predicted, resamples=0).micro.em.low is None


def test_scores_survive_json_and_print_as_a_table():
    scores = score_documents([typed(LOC=["Carpi"])], [typed(LOC=["Carpi", "Modena"])])
    assert msgspec.json.decode(msgspec.json.encode(scores), type=Scores) == scores
    assert "  LOC               50.0   100.0  66.7   66.7 - 66.7            1" in scores.table().splitlines()


@pytest.mark.parametrize("seed", range(10))
def test_properties_of_random_labels(seed):
    rng = random.Random(seed)
    words = ["bici", "la bici", "bici rossa", "Carpi", "sei", "R.M.", "25 anni", "l'auto", "…"]

    def documents():
        fillers = lambda: [rng.sample(words, rng.randint(1, 3)) for _ in range(rng.randint(0, 2))]  # noqa: E731
        return [typed(str(number), **{role: fillers() for role in THEFT.labels()}) for number in range(6)]

    a, b = documents(), documents()
    same, forward, backward = (score_documents(*pair, THEFT, resamples=20) for pair in [(a, a), (a, b), (b, a)])
    assert {getattr(same.micro, name).f1 for name in ("em", "pm", "ls", "strict")} == {100} and not same.errors
    assert forward.micro.em.f1 <= forward.micro.pm.f1 <= 100
    for name in ("em", "pm", "strict"):
        assert getattr(forward.micro, name).precision == pytest.approx(getattr(backward.micro, name).recall)
    support = sum(label.support for label in forward.labels.values())
    lost = sum(error.gold is not None for error in forward.errors)
    assert forward.micro.strict.recall == pytest.approx(100 * (1 - lost / support))
