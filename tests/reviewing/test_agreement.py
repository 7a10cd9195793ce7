import json

import pytest
from click.testing import CliRunner
from reviewing.conftest import TEXT, layer

import verbale
from verbale import Document, Event, InputError, Mention
from verbale.cli import main

# Krippendorff, Computing Krippendorff's Alpha-Reliability (2011), examples A, B and C.
BINARY = ["0100000010", "1110010000"]
NOMINAL = ["aabbdcccedda", "babbbccceddd"]
WITH_GAPS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]


def coded(answers):
    return [
        Document(str(n), "x", events=[Event("e", values={"kind": f"c{a}"})]) for n, a in enumerate(answers) if a != "."
    ]


def mentions(text, *words):
    found = [Mention(each, text.index(each), text.index(each) + len(each), type="X") for each in words]
    return [Document("d", text, mentions=found)]


def typed(**annotation):
    return [
        Document(
            "d", "Presi la bici, una bici rossa, l'automobile, la macchina; 25 anni, 26 anni.", annotation=annotation
        )
    ]


@pytest.mark.parametrize(("coders", "alpha"), [(BINARY, 0.095), (NOMINAL, 0.692), (WITH_GAPS, 0.743)])
def test_alpha_is_that_of_krippendorffs_worked_examples(coders, alpha):
    found = verbale.agreement(*map(coded, coders), embedder="none")
    assert found.categories["kind"].alpha == pytest.approx(alpha, abs=0.0005)


def test_several_categories_that_overlap_agree_in_part():
    def alpha(last):
        sides = [["a"], ["b"], ["a", "b"]], [["a"], ["b"], last]
        documents = (
            [Document(str(n), "x", events=[Event("e", values={"k": v})]) for n, v in enumerate(s)] for s in sides
        )
        return verbale.agreement(*documents, embedder="none").categories["k"].alpha

    assert alpha(["b", "a"]) == 1 > alpha(["a", "b", "c"]) > alpha(["c"])


def test_the_measures_for_spans():
    text = "uno due tre quattro cinque sei sette otto nove dieci"
    one, other = mentions(text, "uno", "due", "tre quattro"), mentions(text, "uno", "tre")
    spans = verbale.agreement(one, other, embedder="none").pairs[0].spans
    assert (spans.f1, spans.joint, spans.coverage) == (40, 25, (75, 50))
    assert spans.conditional == pytest.approx((100 / 3, 50))
    assert spans.kappa == pytest.approx((0.8 - 0.56) / (1 - 0.56))  # they agree on 8 words of 10, marking 4 and 2
    assert spans.union_kappa == pytest.approx((1 / 4 - 6 / 16) / (1 - 6 / 16))


def test_the_four_ways_to_match_values():
    one = typed(A=["la bici"], B=["bici"], C=["automobile"], D=["25 anni"], E=["bici"], F=[])
    other = typed(A=["bici"], B=["bici rossa"], C=["macchina"], D=["26 anni"], E=["bici"], F=[])
    schema = verbale.Schema("s", "it", dict.fromkeys("ABCDEF", verbale.core.schema.EntityType()))
    [pair] = verbale.agreement(one, other, schema=schema).pairs
    found = {
        label: (v.exact, v.normalised, round(v.token_f1), v.embedding) for label, v in pair.values_by_label.items()
    }
    assert (found.pop("B")[:3], pair.spans) == ((0, 0, 67), None)
    assert found == {"A": (0, 100, 100, 100), "C": (0, 0, 0, 100), "D": (0, 0, 50, 0), "E": (100, 100, 100, 100)}


def test_three_files_give_three_pairs_and_say_what_was_left_out(tmp_path, caplog):
    for name, things in {"a": ["bici"], "b": ["bici", "casco"], "c": ["casco"]}.items():
        documents = [Document(id, TEXT, events=layer(*things).events) for id in ("shared", name)]
        verbale.write(documents, tmp_path / f"{name}.jsonl")
    arguments = ["agreement", *map(str, sorted(tmp_path.iterdir())), "--embedder", "none"]
    pairs = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)["pairs"]
    assert [round(pair["spans_by_label"]["OBJ"]["f1"]) for pair in pairs] == [67, 0, 67]
    assert "only one annotator labelled, left out: 3" in caplog.text
    assert CliRunner().invoke(main, arguments).stdout.count("Kappa") == 3


@pytest.mark.parametrize(
    ("annotators", "cause"),
    [
        ([coded("12")], "two annotators"),
        ([coded("1."), coded(".1")], "same id"),
        ([coded("12"), [Document("0", "x")]], "no labels in annotator 2"),
    ],
)
def test_what_cannot_be_compared_is_refused(annotators, cause):
    with pytest.raises(InputError, match=cause):
        verbale.agreement(*annotators, embedder="none")
