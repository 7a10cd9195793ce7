import random

import pytest

from verbale import Document, Event, InputError, Schema, Span, load_schema
from verbale.core.schema import EntityType
from verbale.extraction.grouping import group
from verbale.training.examples import Target, place
from verbale.training.grouping import fit_grouping
from verbale.training.options import Options
from verbale.training.selection import sample_unlabelled, split, usable_examples

THEFT = load_schema("theft")


def test_a_typed_string_may_be_any_of_its_occurrences_outside_longer_values():
    text = "Al bar Roma di Carpi. Il bar è a Carpi."
    example = place(Document("a", text, annotation={"LOC": ["bar Roma", "bar", "Carpi", "Novi"]}), THEFT)
    assert example.fillers["LOC"] == [[Target([(3, 11)], []), Target([(25, 28)], []), Target([(15, 20), (33, 38)], [])]]


def test_a_span_is_its_own_occurrence_and_the_others_are_not_held_against_the_model():
    event = Event("theft", roles={"OBJ": [[Span("bici ", 6, 11)]]})
    example = place(Document("a", "bici: bici rubata", events=[event]), THEFT)
    assert example.fillers["OBJ"] == [[Target([(6, 10)], [(0, 4)])]]


def test_a_typed_entity_is_a_mention_at_every_occurrence_outside_longer_ones():
    schema = Schema("s", entities={"PER": EntityType(), "ORG": EntityType()})
    document = Document("a", "Rossi, Banca Rossi, Rossi", annotation={"PER": ["Rossi"], "ORG": ["Banca Rossi"]})
    assert [target.places for _, target in place(document, schema).targets()] == [[(0, 5)], [(20, 25)], [(7, 18)]]


@pytest.mark.parametrize("pattern", ["{0} {1} e {2} {3}", "{0} e {2}, rispettivamente {1} e {3}"])
def test_grouping_follows_the_examples(pattern):
    def example(*values):
        return Document("a", pattern.format(*values), annotation={"AUT": [list(values[:2]), list(values[2:])]})

    rng = random.Random(0)
    names = ["Ugo", "Leo", "Ada", "Eva", "Pia"]
    shown = [example(a, "20enne", b, "31enne") for a, b in (rng.sample(names, 2) for _ in range(10))]
    weights = fit_grouping([place(document, THEFT) for document in shown], THEFT)
    new = place(example("Nino", "44enne", "Rita", "57enne"), THEFT)
    spans = [new.document.span(*at) for at in sorted(target.places[0] for _, target in new.targets())]
    fillers = group(new.document.text, spans, "AUT", weights)
    assert [[span.text for span in filler] for filler in fillers] == [["Nino", "44enne"], ["Rita", "57enne"]]


def test_the_last_of_two_examples_with_one_text_counts_and_unlabelled_ones_do_not(caplog):
    labels = [("a", "x y", ["x"]), ("b", "x y", ["y"]), ("c", "z", [])]
    documents = [Document(id, text, annotation={"LOC": values}) for id, text, values in labels]
    examples = usable_examples([*documents, Document("d", "w")], THEFT, Options())
    assert [example.document.id for example in examples] == ["b", "c"]
    assert "no labels, such as d" in caplog.text
    assert "No example has a value for AUT" in caplog.text
    for seed in range(5):  # the only example with a value is never the one held out
        assert split(examples, random.Random(seed)) == (examples[:1], examples[1:])


def test_examples_with_nothing_to_learn_are_refused():
    with pytest.raises(InputError, match="nothing to learn"):
        usable_examples([Document(text, text, annotation={"LOC": ["Novi"]}) for text in "ab"], THEFT, Options())


def test_no_more_examples_are_prepared_than_the_time_could_use():
    documents = [Document(str(number), f"Novi {number:995}", annotation={"LOC": ["Novi"]}) for number in range(100)]
    assert len(usable_examples(documents, THEFT, Options(minutes=0.01))) == 20


def test_unlabelled_text_is_sampled_evenly_in_bounded_memory():
    text = "x" * 100_000
    kept = sample_unlabelled((Document(str(number), text) for number in range(4_000)), random.Random(0))
    assert len(kept) == 400
    assert 150 < sum(int(document.id) < 2_000 for document in kept) < 250
