import json
import random
import shutil

import pytest
from conftest import invented_mentions
from msgspec.structs import replace

import verbale
from verbale import InputError
from verbale.api import learning
from verbale.core.text import text_digest
from verbale.models.folder import MANIFEST, TRAINED_ON


@pytest.fixture
def reviewed(tmp_path, mention_examples):
    """Forty reviewed documents that `entity_model` has not seen."""
    rng, seen = random.Random(1), {each.text for each in mention_examples}
    unseen = {each.text: each for n in range(200, 300) if (each := invented_mentions(n, rng)).text not in seen}
    with verbale.Project(tmp_path / "project", create=True) as project:
        verbale.add(project, list(unseen.values())[:40])
        yield project


@pytest.fixture
def trained(monkeypatch, entity_model):
    """Training itself is tested elsewhere: here it notes its examples, and gives a model that was trained before."""
    examples = []

    def train(documents, folder, **_):
        examples.extend(documents)
        return verbale.Model(shutil.copytree(entity_model.folder, folder, dirs_exist_ok=True))

    monkeypatch.setattr(learning, "train", train)
    return examples


def test_a_better_model_replaces_rules_and_an_equal_one_does_not(reviewed, trained, entity_model, tmp_path):
    (tmp_path / "rules.yaml").write_text("LOC: {words: [Leeds, Bath]}")
    verbale.schema(reviewed, entity_model.schema)
    verbale.run(reviewed, rules=tmp_path / "rules.yaml", embedder="none", link=False)
    lesson = verbale.learn(reviewed)
    assert (lesson.kept, lesson.held_out, len(trained)) == (True, 8, 32)
    assert lesson.fields["PER"].before == 0
    assert lesson.overall.before < 60 < 90 < lesson.overall.after
    assert lesson.gain[0] > 0
    assert (verbale.quality(reviewed).lesson, verbale.status(reviewed).extractor[:10]) == (lesson, "trained on")

    again = verbale.learn(reviewed)
    assert (again.kept, again.overall.before) == (False, again.overall.after)
    for change in reviewed.history.list(limit=2).items:
        reviewed.history.undo(change.id)
    assert verbale.status(reviewed).extractor == "rules.yaml"


def test_what_the_present_model_learned_from_is_no_test(reviewed, trained, entity_model, tmp_path):
    documents = list(reviewed.documents.stream())
    model = shutil.copytree(entity_model.folder, tmp_path / "model")
    for seen in 28, 31:
        (model / TRAINED_ON).write_text("\n".join(text_digest(each.text) for each in documents[:seen]))
        verbale.run(reviewed, model=model, embedder="none", link=False)
        if seen == 28:
            assert verbale.learn(reviewed).held_out == 6
            assert {each.id for each in trained} > {each.id for each in documents[:seen]}
    with pytest.raises(InputError, match="There are 9: review some more"):
        verbale.learn(reviewed)


def test_text_that_the_model_saw_with_no_labels_is_a_test_once_it_is_reviewed(
    reviewed, trained, entity_model, tmp_path
):
    later = [verbale.Document(f"n{day}", f"Ada Quill was seen in Bath on day {day}.") for day in range(10)]
    model = shutil.copytree(entity_model.folder, tmp_path / "model")
    (model / TRAINED_ON).write_text(
        "\n".join(text_digest(each.text) for each in [*reviewed.documents.stream(), *later])
    )
    manifest = json.loads((model / MANIFEST).read_text())
    manifest["training"]["unlabelled"] = len(later)
    (model / MANIFEST).write_text(json.dumps(manifest))
    verbale.add(reviewed, later)
    verbale.run(reviewed, model=model, embedder="none", link=False)
    verbale.review(reviewed, accept=[each.id for each in later])
    assert verbale.learn(reviewed).held_out == 5
    assert sum(each.id.startswith("n") for each in trained) == 5


def test_imported_suggestions_that_were_right_are_not_beaten(reviewed, trained, entity_model, tmp_path):
    documents = [replace(each, made_by=["elsewhere"]) for each in reviewed.documents.stream()][:10]
    verbale.add(tmp_path / "imported", documents, schema=entity_model.schema)
    verbale.review(tmp_path / "imported", accept=[each.id for each in documents])
    lesson = verbale.learn(tmp_path / "imported")
    assert (lesson.overall.before, lesson.kept, verbale.status(tmp_path / "imported").extractor) == (100, False, None)
