"""Examples as sheets with their right spans, laid out anew each time so that none is learned by heart."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.arguments.examples import Answers, Example
from verbale.arguments.sheets import Layout, Sheet, Sheets, Text, Zone
from verbale.core.records import Span
from verbale.models.tokens import Tokenizer
from verbale.training.fit import like_sized

_WITH_PASSAGE, _PASSAGE = 0.7, 240  # the share of drills that have one, and its tokens; reading takes longer ones
_JITTER, _HIDDEN = 0.4, 0.04
_BATCH, _SHUFFLED = 900, 64  # tokens; drills that are sorted by length together

Mask = NDArray[np.bool_]


class Target(NamedTuple):
    """Over a zone's spans: those that spell each of a role's fillers, and those that overlap any."""

    fillers: list[Mask]
    touched: Mask


class Drill(NamedTuple):
    """`targets` has one for each role: in the cue, and then in the passage if there is one."""

    sheet: Sheet
    targets: list[list[Target]]


class Driller:
    """Draws drills from one example. `length` is roughly the tokens that it takes to read all of it."""

    def __init__(self, example: Example, tokenizer: Tokenizer, layout: Layout) -> None:
        self.example, self.sheets = example, Sheets(example.question, tokenizer, layout)
        self._texts: list[tuple[Text, Answers, range]] = []
        if example.source:
            self._texts.append((self.sheets.text(example.source), example.in_source, range(0)))
        if len(self.sheets.cue) < len(self.sheets.report.tokens):
            self._texts.append((self.sheets.report, example.in_report, self.sheets.cue))
        self.length = 2 * len(self.sheets.cue) + sum(len(text.tokens) * 3 // 2 for text, _, _ in self._texts)

    def draw(self, rng: random.Random) -> Drill:
        sheets, roles, noise = self.sheets, list(self.example.in_report), np.random.default_rng(rng.getrandbits(32))
        prompt, slots = rng.choice(list(sheets.prompts(rng.sample(roles, len(roles)))))
        text, answers, passage = sheets.report, self.example.in_report, []
        if self._texts and rng.random() < _WITH_PASSAGE:
            text, answers, seen = rng.choice(self._texts)
            relevance = text.relevance + noise.normal(0, _JITTER, len(text.relevance))
            passages = list(text.passages(min(_PASSAGE, sheets.room(prompt)), relevance, seen)) or [[]]
            starts = [span.start for role in slots for span in answers[role]]
            passage = max(passages, key=lambda passage: np.isin(starts, text.tokens.starts[passage]).sum())
        sheet = sheets.sheet(prompt, slots, text, passage)
        if sheets.layout.blank:
            hidden = np.flatnonzero(noise.random(len(sheet.ids) - 1) < _HIDDEN)
            sheet.ids[hidden[hidden >= len(prompt)]] = sheets.layout.blank[0]
        zones = [(sheet.cue, sheets.report, self.example.in_report), (sheet.passage, text, answers)][
            : 1 + bool(passage)
        ]
        return Drill(sheet, [[_target(zone, own.text, given[role]) for role in slots] for zone, own, given in zones])


def _target(zone: Zone, text: str, spans: Sequence[Span]) -> Target:
    """Any occurrence of a filler's string is as good as the labelled one."""
    fillers, touched = [], np.zeros(len(zone.starts), bool)
    for string, span in {span.text: span for span in spans}.items():
        spelt = zone.ends - zone.starts == len(string)
        spelt[spelt] = [text.startswith(string, start) for start in zone.starts[spelt].tolist()]
        for start in (span.start, *zone.starts[spelt]):
            touched |= (zone.starts < start + len(string)) & (start < zone.ends)
        if spelt.any():
            fillers.append(spelt)
    return Target(fillers, touched)


def batches(drillers: Sequence[Driller], rng: random.Random) -> Iterator[list[Drill]]:
    """Endless batches, each of drills of like length. Few examples make small batches, and so more steps."""
    tokens = min(_BATCH, _BATCH * len(drillers) // _SHUFFLED)
    while True:
        order = rng.sample(drillers, len(drillers))
        for start in range(0, len(order), _SHUFFLED):
            drills = [driller.draw(rng) for driller in order[start : start + _SHUFFLED]]
            yield from like_sized(drills, lambda drill: len(drill.sheet.ids), tokens, rng)
