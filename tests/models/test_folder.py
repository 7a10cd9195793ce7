import json
import shutil

import pytest

from verbale import Document, InputError, Model, ModelError, extract, load_schema
from verbale.models.folder import new_folder


@pytest.fixture
def copy(entity_model, tmp_path):
    return shutil.copytree(entity_model.folder, tmp_path / entity_model.folder.name)


def test_a_moved_model_works_and_holds_no_pickles_or_paths(entity_model, copy):
    document = Document("a", "Ada Quill was seen in Bath.")
    assert list(extract(document, copy)) == list(extract(document, entity_model))
    assert {path.suffix for path in copy.iterdir()} == {".json", ".yaml", ".onnx", ".npy", ".txt"}
    assert not any(b"site-packages" in path.read_bytes() for path in copy.iterdir())
    assert load_schema(copy / "schema.yaml") == entity_model.schema


def test_a_newer_format_asks_for_an_upgrade(copy):
    (copy / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(ModelError, match=r"format 99.*Upgrade"):
        Model(copy)


@pytest.mark.parametrize("name", ["model.json", "network.onnx", "tokenizer.json", "embeddings.npy"])
def test_a_damaged_file_is_a_clear_error(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:200])
    with pytest.raises(ModelError, match="damaged or incomplete"):
        Model(copy)


def test_a_folder_that_is_not_a_model_is_never_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="will not be replaced"), new_folder(tmp_path):
        pass


def test_a_failed_training_leaves_the_old_model_and_no_litter(copy):
    with pytest.raises(KeyboardInterrupt), new_folder(copy) as folder:
        (folder / "model.json").write_text("half")
        raise KeyboardInterrupt
    assert Model(copy).schema.entities
    assert not list(copy.glob(".*"))


def test_replacing_a_model_keeps_the_users_own_files(copy):
    (copy / "notes.txt").write_text("mine")
    with new_folder(copy) as folder:
        (folder / "model.json").write_text("new")
    assert [(copy / name).read_text() for name in ("model.json", "notes.txt")] == ["new", "mine"]
