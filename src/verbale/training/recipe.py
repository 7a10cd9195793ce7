"""The steps from examples to a model folder."""

import math
import random
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import msgspec
import numpy as np
import torch
from msgspec.structs import replace

from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.extraction.heads import heads_of
from verbale.extraction.scanner import Scanner
from verbale.models.folder import save_description
from verbale.models.manifest import FORMAT, Decisions, Manifest, Training
from verbale.models.runtime import Runtime
from verbale.scoring import Scores
from verbale.training.budget import Budget, Work, affordable
from verbale.training.calibration import calibrate, expected_quality, with_text_models
from verbale.training.encoder import EncoderTagger, load_encoder
from verbale.training.examples import Example, place
from verbale.training.export import export
from verbale.training.fit import Lesson, best_device, fast_dtype, fit
from verbale.training.noise import Noise
from verbale.training.options import Options
from verbale.training.samples import Sample, choose_geometry, samples_of, size
from verbale.training.selection import split
from verbale.training.student import StudentTagger
from verbale.training.tagger import Tagger
from verbale.training.teaching import teach

LEARN, FINISH = "Learning", "Adding the held-out examples"
LABEL, ADAPT, DISTIL = "Labelling the unlabelled text", "Adapting to it", "Teaching the small model"

# Sizes are in tokens.
_EPOCHS, _MAX_EPOCHS, _MIN_STEPS = 8, 50, 300
_DROPOUT_TOKENS, _DROPOUT_COST = 150_000, 1.4  # dropout is slow on a CPU: with more text, the time is better spent
_BATCHES_PER_EPOCH, _MIN_BATCH, _MAX_BATCH = 6, 200, 800
_PEOPLES_WEIGHT = 3  # how often an example that people labelled is shown, for each time that a model's is
_FINISH_EPOCHS, _FINISH_RATE = 1.5, 0.6  # as shares of the first stage's
_PLENTY = 100  # held-out examples: events are then fitted closely to scores that further learning would shift
_ADAPT_TOKENS, _ADAPT_BOLDNESS = 250_000, 1.0
_STUDENT_EPOCHS, _STUDENT_BATCH, _STUDENT_TEMPERATURE = 6, 3_000, 2.0
_SMALL_POOL, _MAX_SCORES = 400_000, 200e6  # the teacher's scores, one for each token and label, stay in memory
_LABELLING_COST = 0.3  # of learning from as many tokens
_TYPICAL_TOKENS = 6_000
_EXPORT_SECONDS = 30


class Recipe:
    def __init__(self, examples: Sequence[Example], schema: Schema, options: Options, folder: Path) -> None:
        self.examples, self.schema, self.options, self.folder = examples, schema, options, folder
        self.rng = random.Random(options.seed)
        torch.manual_seed(self.rng.getrandbits(32))
        self.device = best_device()
        self.dtype = fast_dtype(self.device)

        pretrained = load_encoder(options.encoder)
        self.started = time.monotonic()
        self.tokenizer = pretrained.tokenizer
        heads = heads_of(schema)
        self.encoder = EncoderTagger(pretrained.encoder, heads.labels, options.layers, len(heads.cues))
        self.geometry = choose_geometry(examples, self.tokenizer, pretrained.window)
        self.shown_examples, self.held_examples = split(examples, self.rng)
        self.shown, self.held_out = self._samples(self.shown_examples), self._samples(self.held_examples)

        tokens = size(self.shown)
        by_people = [example for example in self.shown_examples if not example.document.made_by]
        is_mixed = len(by_people) < len(self.shown_examples)
        self.weighted = self.shown + (self._samples(by_people) * (_PEOPLES_WEIGHT - 1) if is_mixed else [])
        self.noise = Noise(self.shown + self.held_out, self.tokenizer, pretrained.mask, pretrained.window, self.rng)
        self.batch = min(max(tokens // _BATCHES_PER_EPOCH, _MIN_BATCH), _MAX_BATCH)
        self.epochs = options.epochs or min(max(_EPOCHS, _MIN_STEPS * self.batch / tokens), _MAX_EPOCHS)
        self.dropout = options.preset == "accurate" and tokens <= _DROPOUT_TOKENS
        self.cost = self.encoder.cost() * (_DROPOUT_COST if self.dropout else 1)

    def run(self, unlabelled: Sequence[Document], unreadable: int) -> None:
        held_texts = {example.document.text for example in self.held_examples}
        pool = self._samples(place(document, self.schema) for document in unlabelled if document.text not in held_texts)
        decisions, quality = self._fast(pool) if self.options.preset == "fast" else self._accurate(pool)
        by_models = any(example.document.made_by for example in self.held_examples)
        training = Training(
            verbale=version("verbale"),
            preset=self.options.preset,
            encoder=Path(self.options.encoder).name if Path(self.options.encoder).is_dir() else self.options.encoder,
            seed=self.options.seed,
            examples=len(self.examples),
            held_out=len(self.held_examples),
            unlabelled=len(unlabelled),
            unreadable=unreadable,
            seconds=round(time.monotonic() - self.started),
            quality=msgspec.to_builtins(replace(quality, errors=[], warnings=[]))
            | ({"by_models": True} if by_models else {}),
        )
        decisions = with_text_models(decisions, self.examples, self.schema)
        save_description(self.folder, Manifest(FORMAT, self.schema, self.geometry, decisions, training), self.tokenizer)
        log.info("%s", expected_quality(quality, by_models))

    def _accurate(self, pool: list[Sample]) -> tuple[Decisions, Scores]:
        """Fine-tune the encoder. It adapts to unlabelled text by learning its own labels with words hidden."""
        cost, adapting = self.cost, min(size(pool), _ADAPT_TOKENS)
        plan = {LEARN: Work(self.epochs * size(self.shown), cost)}
        if pool:
            plan |= {LABEL: Work(adapting, self.encoder.cost() * _LABELLING_COST), ADAPT: Work(2 * adapting, cost)}
        if not (self.encoder.cues and len(self.held_examples) >= _PLENTY):
            plan[FINISH] = Work(_FINISH_EPOCHS * self.epochs * size(self.held_out), cost)
        with self._budget(plan) as budget:
            self._tune(budget, LEARN, self.weighted)
            seen = self.weighted
            if pool:
                taught = self._label(budget, pool, _ADAPT_BOLDNESS)
                seen = taught + _repeated(self.weighted, size(taught))
                self._tune(budget, ADAPT, seen)
            calibrated = self._calibrate(self.encoder)
            if FINISH in plan:
                self._tune(budget, FINISH, seen + _repeated(self.held_out, size(seen) / 2), _FINISH_RATE)
            budget.announce("Saving")
            self._export(self.encoder, self.shown + self.held_out)
        return calibrated

    def _fast(self, pool: list[Sample]) -> tuple[Decisions, Scores]:
        """Fine-tune the encoder, and teach its scores to a small network."""
        texts = self.shown + pool
        tokens = min(size(texts), _MAX_SCORES / (self.encoder.labels + self.encoder.cues))
        if tokens < _SMALL_POOL:
            log.warning("The fast preset does far better with more unlabelled text, such as 1,000 articles or more.")
        seen = torch.from_numpy(np.unique(np.concatenate([sample.ids for sample in texts]))).long()
        student = StudentTagger(self.encoder.table(), seen, self.encoder.labels, self.encoder.cues)
        plan = {
            LEARN: Work(self.epochs * size(self.shown), self.cost),
            LABEL: Work(tokens, self.encoder.cost() * _LABELLING_COST),
            DISTIL: Work(_STUDENT_EPOCHS * max(tokens, min(3 * tokens, _SMALL_POOL)), student.cost()),
        }
        with self._budget(plan) as budget:
            self._tune(budget, LEARN, self.weighted)
            taught = self._label(budget, texts)
            lesson = Lesson(taught, self.geometry.width, _STUDENT_BATCH, temperature=_STUDENT_TEMPERATURE)
            with budget.stage(DISTIL) as advance:
                fit(student.to(self.device, self.dtype), lesson, advance, self.rng)
            budget.announce("Saving")
            calibrated = self._calibrate(student)
            self._export(student, taught)
        return calibrated

    def _tune(self, budget: Budget, stage: str, samples: Sequence[Sample], rate: float = 1.0) -> None:
        lesson = Lesson(samples, self.geometry.width, self.batch, rate, self.noise, self.dropout)
        with budget.stage(stage) as advance:
            fit(self.encoder.to(self.device, self.dtype), lesson, advance, self.rng)

    def _label(self, budget: Budget, samples: Sequence[Sample], boldness: float = 0.0) -> list[Sample]:
        on_cpu = self.device.type == "cpu"
        if on_cpu:
            self._export(self.encoder, self.shown)
        with budget.stage(LABEL) as advance:
            return teach(Runtime(self.folder) if on_cpu else self.encoder.predict, samples, boldness, advance)

    def _calibrate(self, tagger: Tagger) -> tuple[Decisions, Scores]:
        scanner = Scanner(self.tokenizer, tagger.predict, self.geometry, 1, cues=tagger.cues)
        scanned = scanner.scan(example.document for example in self.held_examples)
        unseen = [(example, found) for example, (_, found) in zip(self.held_examples, scanned, strict=True)]
        return calibrate(self.shown_examples, unseen, self.schema)

    def _export(self, tagger: Tagger, samples: Sequence[Sample]) -> None:
        count = min(len(samples), _TYPICAL_TOKENS * len(samples) // size(samples))
        export(tagger, self.rng.sample(samples, count), self.folder)

    def _samples(self, examples: Iterable[Example]) -> list[Sample]:
        return [sample for example in examples for sample in samples_of(example, self.tokenizer, self.geometry)]

    def _budget(self, plan: dict[str, Work]) -> closing[Budget]:
        seconds = self.options.minutes * 60 - min(_EXPORT_SECONDS, self.options.minutes * 15)
        left = max(seconds - (time.monotonic() - self.started), seconds / 2)
        return closing(Budget(plan, affordable(seconds, self.device, self.dtype), left))


def _repeated(samples: list[Sample], tokens: float) -> list[Sample]:
    return samples * math.ceil(tokens / max(size(samples), 1))
