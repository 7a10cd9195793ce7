"""The steps from examples to a role model's folder."""

import random
import time
from collections.abc import Sequence
from contextlib import closing
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path
from statistics import fmean

import msgspec
import torch

from verbale.arguments.choosing import options_of
from verbale.arguments.examples import Example, Pair
from verbale.arguments.guesses import guess
from verbale.arguments.model import ROLE_FORMAT, RoleManifest, RoleTraining
from verbale.arguments.sheets import Layout
from verbale.core.records import Document
from verbale.models.folder import MANIFEST, TOKENIZER
from verbale.training.arguments.calibration import Trial, fit_choice, fit_judge
from verbale.training.arguments.drills import Driller, batches
from verbale.training.arguments.network import RoleNetwork
from verbale.training.arguments.options import EPOCHS
from verbale.training.budget import Advance, Budget, Work, affordable
from verbale.training.encoder import load_encoder
from verbale.training.export import export_network
from verbale.training.fit import Descent, best_device, fast_dtype
from verbale.training.options import Options

LEARN, TRY, FINISH = "Learning", "Trying the held-out examples", "Adding the held-out examples"

_MIN_DRILLS, _MAX_EPOCHS = 1_500, 30
_HELD_OUT_SHARE, _HELD_OUT_TOKENS = 0.2, 240_000
_FINISH_EPOCHS, _FINISH_RATE = 2.5, 0.4  # over the held-out examples, each time beside as many others
_READING_COST = 0.5  # of learning from as many tokens
_TYPICAL, _EXPORT_SECONDS = 20, 45


class RoleRecipe:
    def __init__(self, examples: Sequence[Example], options: Options, folder: Path) -> None:
        self.examples, self.options, self.folder = examples, options, folder
        self.rng = random.Random(options.seed)
        torch.manual_seed(self.rng.getrandbits(32))
        encoder, self.tokenizer, window, mask = load_encoder(options.encoder)
        self.started, device = time.monotonic(), best_device()
        self.layout = Layout(window, [] if mask is None else [mask])
        self.network = RoleNetwork(encoder).to(device, fast_dtype(device))
        drillers = [Driller(example, self.tokenizer, self.layout) for example in examples]
        self.rng.shuffle(drillers)
        affordable_count = sum(size < _HELD_OUT_TOKENS for size in accumulate(driller.length for driller in drillers))
        count = max(1, min(round(len(drillers) * _HELD_OUT_SHARE), affordable_count))
        self.held_out, self.shown = drillers[:count], drillers[count:]

    def run(self, pairs: Sequence[Pair], unreadable: int) -> None:
        typical = [driller.draw(self.rng).sheet.ids for driller in self.rng.choices(self.shown, k=_TYPICAL)]
        with closing(self._budget(fmean(map(len, typical)))) as budget:
            with budget.stage(LEARN) as advance:
                self._learn(self.shown, advance, 1.0)
            with budget.stage(TRY) as advance:
                trials = self._try(advance)
            with budget.stage(FINISH) as advance:
                repeats = round(len(self.shown) / len(self.held_out))
                self._learn(self.shown + self.held_out * repeats, advance, _FINISH_RATE)
            budget.announce("Saving")
            self.network.cpu().float().expect_padding(False)
            export_network(self.network, self.network.table(), typical, self.folder)
        fitted = {side: fit_choice(own) for side, own in trials.items()}
        training = RoleTraining(
            verbale=version("verbale"),
            encoder=Path(self.options.encoder).name if Path(self.options.encoder).is_dir() else self.options.encoder,
            seed=self.options.seed,
            examples=len(self.examples),
            held_out=len(trials["report"]),
            pairs=len(pairs),
            unreadable=unreadable,
            seconds=round(time.monotonic() - self.started),
            quality={side: round(100 * f1, 1) for side, (_, f1) in fitted.items() if trials[side]},
        )
        events = {question.event.type: question.kind for question, *_ in self.examples}
        judge = fit_judge(self.examples, pairs, random.Random(self.options.seed))
        manifest = RoleManifest(
            ROLE_FORMAT, self.layout, fitted["report"][0], fitted["source"][0], judge, training, events
        )
        self.tokenizer.backend.save(str(self.folder / TOKENIZER), pretty=False)
        (self.folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest), indent=1))

    def _budget(self, drill_size: float) -> Budget:
        epochs = self.options.epochs or min(max(EPOCHS, _MIN_DRILLS / len(self.shown)), _MAX_EPOCHS)
        cost, finishing = self.network.cost(), 2 * _FINISH_EPOCHS * epochs / EPOCHS * len(self.held_out)
        plan = {
            LEARN: Work(epochs * len(self.shown) * drill_size, cost),
            TRY: Work(sum(driller.length for driller in self.held_out), cost * _READING_COST),
            FINISH: Work(finishing * drill_size, cost),
        }
        seconds = max(self.options.minutes * 60 - _EXPORT_SECONDS, self.options.minutes * 30)
        weight = self.network.head.weight
        return Budget(plan, affordable(seconds, weight.device, weight.dtype), seconds)

    def _learn(self, drillers: Sequence[Driller], advance: Advance, rate: float) -> None:
        descent = Descent(self.network.parameter_groups(), rate)
        for batch in batches(drillers, self.rng):
            if (done := advance(sum(len(drill.sheet.ids) for drill in batch))) >= 1:
                return
            descent.step(self.network.loss(batch), done)

    def _try(self, advance: Advance) -> dict[str, list[Trial]]:
        """Read the held-out examples as filling does, for as long as there is time."""
        trials: dict[str, list[Trial]] = {"report": [], "source": []}
        for driller in self.held_out:
            question, in_report, source, in_source = driller.example
            reported = options_of(question.report, guess(self.network.predict, driller.sheets))
            trials["report"].append(Trial(question, reported, in_report))
            if source:
                options = options_of(
                    Document("", source), guess(self.network.predict, driller.sheets, source), reported
                )
                trials["source"].append(Trial(question, options, in_source))
            if advance(driller.length) >= 1:
                break
        return trials
