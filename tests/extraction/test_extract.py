"""Extraction with really trained models."""

import itertools
import shutil
import subprocess
import sys

import pytest

import verbale
from verbale import Document, sample
from verbale.core.records import Page

FILLER = "It rained for most of the week, and the market stayed shut. "


def found(model, text):
    [document] = verbale.extract(Document("a", text), model)
    assert all(text[mention.start : mention.end] == mention.text for mention in document.mentions)
    return [(mention.type, mention.text, mention.start) for mention in document.mentions]


def test_every_mention_of_a_repeated_name_is_kept_at_its_own_place(entity_model):
    text = "Police in Hull questioned Ivo Lamb, then let Ivo Lamb go."
    assert found(entity_model, text) == [("LOC", "Hull", 10), ("PER", "Ivo Lamb", 26), ("PER", "Ivo Lamb", 45)]


def test_one_string_can_be_a_person_here_and_a_month_there(entity_model):
    assert found(entity_model, "July said that it happened in July.") == [("PER", "July", 0)]
    assert found(entity_model, "In July, July moved to York.") == [("PER", "July", 9), ("LOC", "York", 23)]


@pytest.mark.parametrize("prefix", ["👩‍👩‍👧 👍🏽.", "It rained.\r\n\r\n", "It ra\u0301ined.", "It rained ßİﬁ."])
def test_offsets_are_exact_after_awkward_characters(entity_model, prefix):
    mentions = found(entity_model, f"{prefix} Zoe\u0308 Hart was seen in Bath.")
    assert mentions[-2:] == [("PER", "Zoe\u0308 Hart", len(prefix) + 1), ("LOC", "Bath", len(prefix) + 23)]


def test_a_long_text_is_read_as_well_as_a_short_one_to_its_last_line(entity_model):
    block = f"{FILLER}Nora Ashby was seen in Dover. "
    people = [start for _, text, start in found(entity_model, block * 400) if text == "Nora Ashby"]
    assert people == [len(FILLER) + len(block) * number for number in range(400)]


def test_results_do_not_depend_on_batches_or_threads(entity_model, mention_examples):
    together = list(verbale.extract(mention_examples, entity_model, threads=3))
    assert together == [next(verbale.extract(document, entity_model, threads=1)) for document in mention_examples]


def test_an_endless_input_is_streamed(entity_model):
    numbers = itertools.count()
    results = verbale.extract((Document(str(number), FILLER * 5) for number in numbers), entity_model, threads=2)
    assert [document.id for document in itertools.islice(results, 3)] == ["0", "1", "2"]
    assert next(numbers) < 1_000


def test_a_document_that_is_not_valid_text_fails_alone(entity_model):
    documents = [Document("a", "half a pair \ud83d"), Document("b", "Ada Quill was seen in York.")]
    broken, fine = verbale.extract(documents, entity_model)
    assert (broken.status, fine.status, len(fine.mentions)) == ("failed", "done", 2)
    assert "surrogate" in broken.error


def test_documents_from_python_are_checked_like_those_from_files():
    shifted = Document("a", "😀 Bath", mentions=[verbale.Mention("Bath", 3, 7, type="LOC")])
    failed, typed = verbale.read([shifted, Document("b", "Bath", annotation={"LOC": ["York"]})])
    assert "UTF-16" in failed.error
    assert [reject.text for reject in typed.rejects] == ["York"]


def test_a_span_knows_its_page(entity_model):
    text = "Nothing else is known at this time.\n\nAda Quill was seen in York."
    [document] = verbale.extract(Document("a", text, pages=[Page(1, 0, 35), Page(3, 37, len(text))]), entity_model)
    assert [mention.page for mention in document.mentions] == [3, 3]


def test_events_are_grouped_grounded_and_scored(event_model):
    documents = list(verbale.extract(sample.EXAMPLES, event_model))
    scores = verbale.score(sample.EXAMPLES, documents, schema=sample.SCHEMA).micro
    assert scores.strict.f1 > 65
    assert scores.ls.f1 > 65
    for document in documents:
        for span in (s for event in document.events for role in event.roles.values() for f in role for s in f):
            assert document.text[span.start : span.end] == span.text
            assert 0 < span.score <= 1


def test_extraction_loads_no_torch_and_keeps_no_telemetry(event_model, tmp_path):
    code = (
        f"import sys, verbale; list(verbale.extract({str(sample.ARTICLES)!r}, {str(event_model.folder)!r}));"
        "print([name for name in ('torch', 'transformers', 'onnxruntime') if name in sys.modules])"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True, env={"HOME": str(tmp_path)})
    assert output.strip() == "['onnxruntime']"
    shutil.rmtree(tmp_path / ".cache/verbale/gazetteers")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []  # ONNX Runtime would queue its reports here
