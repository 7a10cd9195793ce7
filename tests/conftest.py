"""Real models, trained once for all tests on a small hub encoder."""

import random
import subprocess
import sys

import pytest

import verbale
from verbale import sample
from verbale.training.options import DEFAULT_ENCODER

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
PEOPLE = ["Ada Quill", "Tom Verrin", "Nora Ashby", "Ivo Lamb", "Zoë Hart", "Omar Pike", "Lena Frost", "Max Doyle"]
TOWNS = ["Leeds", "Bath", "York", "Derby", "Dover", "Hull", "Exeter"]
SENTENCES = [
    "{PER} was seen in {LOC}.",
    "Police in {LOC} questioned {PER}, then let {PER} go.",
    "{July:PER} said that it happened in July.",
    "In July, {July:PER} moved to {LOC}.",
    "The road to {LOC} was closed in July.",
    "Nothing else is known at this time.",
    "It rained for most of the week, and the market stayed shut.",
]


# Tests that share a costly fixture run in one worker, and the longest groups start first.
GROUPS = {
    "models": {"entity_model", "event_model"},
    "demo": {"default_encoder"},
    "browser": {"browser"},
    "roles": {"role_model"},
    "servers": {"llama_server", "ollama"},
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def rank(item):
        return next((at for at, costly in enumerate(GROUPS.values()) if costly & set(item.fixturenames)), len(GROUPS))

    items.sort(key=rank)
    for item in items:
        item.add_marker(pytest.mark.xdist_group([*GROUPS, item.path.stem][rank(item)]))


def invented_mentions(number, rng):
    """A few invented sentences, with their mentions as offsets."""
    text, mentions = "", []
    for sentence in rng.choices(SENTENCES, k=rng.randint(1, 7)):
        for at, piece in enumerate(sentence.replace("}", "{").split("{")):
            if at % 2:
                name, _, kind = piece.rpartition(":")
                piece = name or rng.choice(PEOPLE if kind == "PER" else TOWNS)
                mentions.append(verbale.Mention(piece, len(text), len(text) + len(piece), type=kind))
            text += piece
        text += " "
    return verbale.Document(f"m{number}", text, mentions=mentions)


@pytest.fixture(scope="session")
def small_encoder():
    return SMALL_ENCODER


@pytest.fixture(scope="session")
def default_encoder():
    return DEFAULT_ENCODER


@pytest.fixture(scope="session")
def mention_examples():
    rng = random.Random(0)
    return [invented_mentions(number, rng) for number in range(120)]


@pytest.fixture(scope="session")
def entity_model(tmp_path_factory, mention_examples):
    """Finds PER and LOC, with a schema inferred from the examples."""
    return verbale.train(mention_examples, tmp_path_factory.mktemp("entities"), encoder=SMALL_ENCODER, epochs=15)


@pytest.fixture(scope="session")
def event_model(tmp_path_factory):
    """Finds the thefts of the bundled sample."""
    folder = tmp_path_factory.mktemp("events")
    return verbale.train(sample.EXAMPLES, folder, schema=sample.SCHEMA, encoder=SMALL_ENCODER, epochs=25)


@pytest.fixture
def cli(tmp_path):
    """Runs the real command line in a scratch folder."""

    def run(*arguments):
        command = [sys.executable, "-m", "verbale", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", input="", check=False)

    return run
