"""Whole training runs."""

import os
import socketserver
import subprocess
import sys
import threading

import pytest
import transformers

import verbale
from verbale import InputError, ModelError, sample


def test_the_model_records_how_it_was_made_and_how_good_it_is(entity_model, mention_examples):
    training = entity_model.manifest.training
    distinct = len({document.text for document in mention_examples})
    assert (training.examples, training.held_out) == (distinct, round(distinct / 5))
    assert training.quality["micro"]["strict"]["f1"] > 90
    assert set(entity_model.schema.entities) == {"PER", "LOC"}


@pytest.mark.slow
def test_a_seed_gives_the_same_model_also_when_adapting(tmp_path, small_encoder):
    def weights(name, seed):
        options = {"encoder": small_encoder, "layers": 1, "epochs": 1, "unlabelled": sample.ARTICLES, "seed": seed}
        assert verbale.train(sample.EXAMPLES, tmp_path / name, **options).manifest.training.unlabelled == 17
        return (tmp_path / name / "network.onnx").read_bytes()

    assert weights("a", 1) == weights("b", 1) != weights("c", 2)


@pytest.mark.slow
def test_the_fast_preset_learns_from_its_teacher(tmp_path, small_encoder, mention_examples):
    examples, unseen = mention_examples[:60], mention_examples[60:]
    words = [document.text for document in examples]
    pool = [verbale.Document(f"{a}{b}", a + b) for a in words[:25] for b in words[25:50]]
    model = verbale.train(examples, tmp_path, preset="fast", unlabelled=pool, encoder=small_encoder, epochs=25)
    assert verbale.score(unseen, verbale.extract(unseen, model)).micro.strict.f1 > 85
    assert (tmp_path / "network.onnx").stat().st_size < 3e6


def test_another_architecture_from_a_folder_with_two_examples(tmp_path, small_encoder):
    config = transformers.DebertaV2Config(
        vocab_size=30522, hidden_size=128, num_hidden_layers=2, num_attention_heads=2, intermediate_size=256
    )
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path / "encoder")
    transformers.AutoTokenizer.from_pretrained(small_encoder).save_pretrained(tmp_path / "encoder")
    model = verbale.train(list(verbale.read(sample.EXAMPLES))[:2], tmp_path / "model", encoder=tmp_path / "encoder")
    assert model.manifest.training.encoder == "encoder"
    assert {document.status for document in verbale.extract(sample.ARTICLES, model)} == {"done"}


def test_with_the_encoder_cached_nothing_is_sent_anywhere(tmp_path, small_encoder, entity_model):
    """The hub's address and every proxy point at a local listener, which must hear nothing."""
    calls = []
    with socketserver.TCPServer(("127.0.0.1", 0), lambda *call: calls.append(call)) as listener:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{listener.server_address[1]}"
        routes = dict.fromkeys(["HF_ENDPOINT", "https_proxy", "HTTPS_PROXY", "http_proxy"], address)
        code = (
            "import verbale; from verbale.sample import *;"
            f"model = verbale.train(EXAMPLES, 'model', encoder={small_encoder!r}, layers=1, epochs=1);"
            "verbale.write(verbale.extract(ARTICLES, model), 'out.html')"
        )
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=os.environ | routes, check=True)
        listener.shutdown()
    assert calls == []


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"preset": "fast"}, InputError, "--unlabelled"),
        ({"preset": "best"}, InputError, "`accurate` or `fast`"),
        ({"minutes": 0}, InputError, "--minutes"),
        ({"schema": "theft"}, InputError, "`perpetrator`"),
        ({"encoder": sample.EXAMPLES.parent}, ModelError, "Cannot load the encoder"),
    ],
)
def test_bad_usage_names_its_cause_and_leaves_nothing(tmp_path, options, error, cause):
    with pytest.raises(error, match=cause):
        verbale.train(sample.EXAMPLES, tmp_path / "model", **options)
    assert list(tmp_path.iterdir()) == []
