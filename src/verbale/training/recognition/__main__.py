"""Trains the built-in weights: `python -m verbale.training.recognition ENGLISH.jsonl... -o weights.npz`."""

import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import msgspec
import torch
from msgspec.structs import replace

from verbale.core.progress import progress_bar
from verbale.core.records import Document, Mention
from verbale.core.schema import EntityType, Schema
from verbale.recognition.built_in import BACKBONE, GEOMETRY, LABELS, MEDICAL
from verbale.training.encoder import load_encoder
from verbale.training.examples import place
from verbale.training.fit import Lesson, best_device, fast_dtype, fit
from verbale.training.noise import Noise
from verbale.training.recognition.adapters import AdaptedTagger
from verbale.training.recognition.invented import Inventor
from verbale.training.samples import samples_of, size

_SCHEMA = Schema("built-in", entities=dict.fromkeys(LABELS, EntityType()))
_ROUNDS = {"news": 28, "everyday": 24, "legal": 20, "medicine": 44}  # how often each invented sentence is filled
_LOWER_CASE = {"news": 0.03, "everyday": 0.2, "legal": 0.0, "medicine": 0.0}
_ENGLISH_ROUNDS, _BATCH = 4, 640
_PASSAGE_SENTENCES = (1, 1, 1, 2, 3, 5)


@click.command()
@click.argument("english", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def main(english: Sequence[Path], output: Path) -> None:
    """Learn from the invented sentences, and from ENGLISH ones with PER, LOC and ORG mentions."""
    logging.basicConfig(level=logging.INFO)
    rng, device = random.Random(0), best_device()
    torch.manual_seed(0)
    encoder, tokenizer, window, mask = load_encoder(BACKBONE)
    passages = [*_invented(rng), *_english(english, rng)]
    samples = [sample for passage in passages for sample in samples_of(place(passage, _SCHEMA), tokenizer, GEOMETRY)]
    rng.shuffle(samples)
    noise, tagger = Noise(samples, tokenizer, mask, window, rng), AdaptedTagger(encoder)
    lesson = Lesson(
        samples, GEOMETRY.width, _BATCH, noise=lambda sample: noise(sample) if rng.random() < 0.6 else sample
    )
    total, seen = size(samples), 0
    with progress_bar(total=total, unit=" tokens") as bar:

        def advance(tokens: int) -> float:
            nonlocal seen
            seen += tokens
            bar.update(tokens)
            return seen / total

        fit(tagger.to(device, fast_dtype(device)), lesson, advance, rng)
    tagger.cpu().save(output)


def _invented(rng: random.Random) -> Iterator[Document]:
    inventor = Inventor(rng)
    for topic, rounds in _ROUNDS.items():
        sentences = [sentence for _ in range(rounds) for sentence in inventor.sentences(topic)]
        rng.shuffle(sentences)
        for passage in _passages(sentences, rng):
            lower = passage.text.lower()
            is_lowered = rng.random() < _LOWER_CASE[topic] and len(lower) == len(passage.text)
            yield replace(passage, text=lower) if is_lowered else passage


def _english(paths: Sequence[Path], rng: random.Random) -> Iterator[Document]:
    """Most sentences with no name are left out of each round, as they teach little."""
    sentences = [d for path in paths for d in msgspec.json.Decoder(Document).decode_lines(path.read_bytes())]
    for _ in range(_ENGLISH_ROUNDS):
        chosen = [sentence for sentence in sentences if sentence.mentions or rng.random() < 0.25]
        yield from (replace(passage, unchecked=list(MEDICAL)) for passage in _passages(chosen, rng))


def _passages(sentences: Sequence[Document], rng: random.Random) -> Iterator[Document]:
    """Runs of sentences, so that the network meets texts of all the lengths that it will read."""
    at = 0
    while run := sentences[at : (at := at + rng.choice(_PASSAGE_SENTENCES))]:
        text, mentions = "", []
        for sentence in run:
            mentions += [
                Mention(m.text, m.start + len(text), m.end + len(text), type=m.type)
                for m in sentence.mentions or []
                if m.type in LABELS
            ]
            text += sentence.text + " "
        yield Document("", text, mentions=mentions)


if __name__ == "__main__":
    main()
