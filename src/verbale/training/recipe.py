"""The steps from examples to a model folder."""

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
from verbale.extraction.scanner import Network, Scanner
from verbale.models.folder import save_description
from verbale.models.manifest import FORMAT, Decisions, Geometry, Manifest, Training
from verbale.models.runtime import Runtime
from verbale.scoring import Scores
from verbale.training.budget import Budget, Work, affordable
from verbale.training.calibration import calibrate, expected_quality, first_decisions
from verbale.training.encoder import EncoderTagger, load_encoder
from verbale.training.examples import Example, place
from verbale.training.export import export
from verbale.training.fit import best_device, fast_dtype, fit
from verbale.training.grouping import fit_grouping
from verbale.training.options import Options
from verbale.training.samples import Sample, samples_of, span_width
from verbale.training.selection import split
from verbale.training.student import StudentTagger
from verbale.training.tagger import Tagger
from verbale.training.teaching import teach

LEARN, FINISH = "Learning", "Learning from the held-out examples"
LABEL, DISTIL = "Labelling the unlabelled text", "Teaching the small model"

_EPOCHS, _MAX_EPOCHS, _MIN_STEPS = 10, 40, 400
_BATCHES_PER_EPOCH, _MIN_BATCH, _MAX_BATCH = 40, 256, 800  # in tokens
_FINISH_SHARE, _FINISH_RATE = 0.4, 0.4
_STUDENT_EPOCHS, _STUDENT_BATCH = 12, 3_000
_LABELLING_COST = 0.17  # of learning from as many tokens
_TYPICAL_TOKENS = 6_000
_EXPORT_SECONDS = 30


class Recipe:
    def __init__(self, examples: Sequence[Example], schema: Schema, options: Options, folder: Path) -> None:
        self.examples, self.schema, self.options, self.folder = examples, schema, options, folder
        self.rng = random.Random(options.seed)
        torch.manual_seed(self.rng.getrandbits(32))
        self.device = best_device()
        self.dtype = fast_dtype(self.device)

        encoder, self.tokenizer, window = load_encoder(options.encoder)
        self.started = time.monotonic()
        self.encoder = EncoderTagger(encoder, len(schema.labels()), options.layers).to(self.device, self.dtype)
        self.geometry = Geometry(window, span_width(examples, self.tokenizer, window))
        self.shown, self.held_out = split(examples, self.rng)

    def run(self, unlabelled: Sequence[Document], unreadable: int) -> None:
        shown, held_out = self._samples(self.shown), self._samples(self.held_out)
        pool = self._samples(place(document, self.schema) for document in unlabelled)
        batch = min(max(_size(shown) // _BATCHES_PER_EPOCH, _MIN_BATCH), _MAX_BATCH)
        epochs = self.options.epochs or min(max(_EPOCHS, _MIN_STEPS * batch / _size(shown)), _MAX_EPOCHS)
        plan = {LEARN: Work(epochs * _size(shown), self.encoder.cost())}
        if self.options.preset == "fast":
            student = self._student(pool + shown)
            plan[LABEL] = Work(_size(pool + shown), self.encoder.cost() * _LABELLING_COST)
            plan[DISTIL] = Work(_STUDENT_EPOCHS * _size(pool + shown), student.cost())
        else:
            plan[FINISH] = Work(_FINISH_SHARE * epochs * 2 * _size(held_out), self.encoder.cost())

        with self._budget(plan) as self.budget:
            self._fit(LEARN, self.encoder, shown, batch)
            if self.options.preset == "fast":
                export(self.encoder, self._typical(shown), self.folder)
                with self.budget.stage(LABEL) as advance:
                    taught = teach(Runtime(self.folder), shown + pool, advance)
                self._fit(DISTIL, student, taught, _STUDENT_BATCH)
                decisions, quality = self._calibrate(student.predict)
                export(student, self._typical(taught), self.folder)
            else:
                decisions, quality = self._calibrate(self.encoder.predict)
                review = self.rng.sample(shown, min(len(shown), len(held_out)))
                self._fit(FINISH, self.encoder, held_out + review, batch, _FINISH_RATE)
                export(self.encoder, self._typical(shown + held_out), self.folder)
        self._describe(decisions, quality, len(unlabelled), unreadable)
        log.info("%s", expected_quality(quality))

    def _student(self, samples: Sequence[Sample]) -> StudentTagger:
        seen = torch.from_numpy(np.unique(np.concatenate([sample.ids for sample in samples]))).long()
        return StudentTagger(self.encoder.table(), seen, self.encoder.labels).to(self.device, self.dtype)

    def _samples(self, examples: Iterable[Example]) -> list[Sample]:
        return [sample for example in examples for sample in samples_of(example, self.tokenizer, self.geometry)]

    def _typical(self, samples: Sequence[Sample]) -> list[Sample]:
        """A few thousand tokens' worth."""
        return self.rng.sample(samples, min(len(samples), _TYPICAL_TOKENS * len(samples) // _size(samples)))

    def _budget(self, plan: dict[str, Work]) -> closing[Budget]:
        seconds = self.options.minutes * 60 - min(_EXPORT_SECONDS, self.options.minutes * 15)
        spent = time.monotonic() - self.started
        return closing(Budget(plan, affordable(seconds, self.device, self.dtype), max(seconds - spent, seconds / 2)))

    def _fit(self, stage: str, tagger: Tagger, samples: Sequence[Sample], batch: int, rate: float = 1.0) -> None:
        with self.budget.stage(stage) as advance:
            fit(tagger, samples, self.geometry.width, advance, self.rng, batch, rate)

    def _calibrate(self, network: Network) -> tuple[Decisions, Scores]:
        scanned = Scanner(self.tokenizer, network, self.geometry, 1).scan(example.document for example in self.held_out)
        unseen = [(example, found) for example, (_, found) in zip(self.held_out, scanned, strict=True)]
        return calibrate(unseen, self.schema, first_decisions(self.shown, self.schema))

    def _describe(self, decisions: Decisions, quality: Scores, unlabelled: int, unreadable: int) -> None:
        training = Training(
            verbale=version("verbale"),
            preset=self.options.preset,
            encoder=Path(self.options.encoder).name if Path(self.options.encoder).is_dir() else self.options.encoder,
            seed=self.options.seed,
            examples=len(self.examples),
            held_out=len(self.held_out),
            unlabelled=unlabelled,
            unreadable=unreadable,
            seconds=round(time.monotonic() - self.started),
            quality=msgspec.to_builtins(replace(quality, errors=[], warnings=[])),
        )
        decisions = replace(decisions, grouping=fit_grouping(self.examples, self.schema))
        save_description(self.folder, Manifest(FORMAT, self.schema, self.geometry, decisions, training), self.tokenizer)


def _size(samples: Sequence[Sample]) -> int:
    return sum(len(sample.ids) for sample in samples)
