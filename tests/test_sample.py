import msgspec

from verbale import sample
from verbale.core.labels import labels_of, missing_strings
from verbale.core.records import Document
from verbale.core.schema_file import load_schema

SCHEMA = load_schema(sample.SCHEMA)
EXAMPLES, ARTICLES = (
    msgspec.json.Decoder(Document).decode_lines(path.read_bytes()) for path in (sample.EXAMPLES, sample.ARTICLES)
)


def test_every_string_is_in_its_text():
    assert [reject for example in EXAMPLES for reject in missing_strings(example)] == []


def test_every_example_has_exactly_the_labels_of_the_schema():
    assert all(example.annotation.keys() == SCHEMA.labels().keys() for example in EXAMPLES)


def test_the_examples_teach_grouping_and_silence():
    labels = [labels_of(example, SCHEMA) for example in EXAMPLES]
    assert sum(len(found["perpetrator"]) > 1 for found in labels) >= 5
    assert sum(not any(found.values()) for found in labels) >= 3


def test_the_articles_are_unlabelled_with_a_title_and_a_date():
    assert len(ARTICLES) >= 10
    assert all(not article.labelled and article.meta["title"] and article.meta["date"] for article in ARTICLES)


def test_every_record_is_distinct_and_says_that_it_is_invented():
    records = EXAMPLES + ARTICLES
    assert len({record.id for record in records}) == len({record.text for record in records}) == len(records)
    assert all(record.meta["invented"] is True for record in records)
