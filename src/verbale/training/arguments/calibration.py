"""The small models on top of the network: which options to choose, and which sources tell of the same event."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbale.arguments import choosing, judging
from verbale.arguments.choosing import Choice, Options, choose
from verbale.arguments.examples import Answers, Example, Pair
from verbale.arguments.questions import Question
from verbale.arguments.topic import sentences
from verbale.training.linear import fit_logistic

_CHOICE_PENALTY, _JUDGE_PENALTY = 5.0, 1.0
_LOWEST_THRESHOLD = 0.1
_CUT_SOURCES = 0.35  # the share of made-up negative pairs that are on the report's subject


class Trial(NamedTuple):
    """What the network made of a text that it had not learned from."""

    question: Question
    options: Options
    answers: Answers


def fit_choice(trials: Sequence[Trial]) -> tuple[Choice, float]:
    """Also returns the F1. With true confidences, the threshold that is best for F1 is half of it."""
    rows = [
        (option.features, any(option.span.text == span.text for span in trial.answers[role]))
        for trial in trials
        for role, options in trial.options.items()
        for option in options
    ]
    weights = fit_logistic([row for row, _ in rows], [right for _, right in rows], choosing.PRIOR, _CHOICE_PENALTY)
    choice = Choice(weights, round(max(_f1(trials, Choice(weights, _LOWEST_THRESHOLD)) / 2, _LOWEST_THRESHOLD), 3))
    return choice, _f1(trials, choice)


def _f1(trials: Sequence[Trial], choice: Choice) -> float:
    hits = total = 0
    for question, options, answers in trials:
        for name, role in question.kind.roles.items():
            found = {span.text for span, _ in choose(options[name], role, choice)}
            wanted = {span.text for span in answers[name]}
            hits, total = hits + len(found & wanted), total + len(found) + len(wanted)
    return 2 * hits / max(total, 1)


def fit_judge(examples: Sequence[Example], pairs: Sequence[Pair], rng: random.Random) -> dict[str, float]:
    """Learn from pairs made of the examples, and then from the labelled `pairs`."""
    weights = judging.PRIOR
    for rows in (list(_made_up(examples, rng)), pairs):
        features = [judging.pair_features(question, source) for question, source, _ in rows]
        weights = fit_logistic(features, [same for _, _, same in rows], weights, _JUDGE_PENALTY)
    return weights


def _made_up(examples: Sequence[Example], rng: random.Random) -> Iterator[Pair]:
    """Each source with its own report; then without the sentences that hold fillers, or swapped for another."""
    by_type = defaultdict(list)
    for example in examples:
        if example.source:
            by_type[example.question.event.type].append(example.source)
    for question, _, source, answers in examples:
        if source and (spans := [span for spans in answers.values() for span in spans]):
            rivals = by_type[question.event.type]
            other = next((text for text in rng.sample(rivals, min(len(rivals), 2)) if text != source), None)
            if other is None or rng.random() < _CUT_SOURCES:
                kept = (at for at in sentences(source) if all(at[1] <= s.start or s.end <= at[0] for s in spans))
                other = " ".join(source[start:end] for start, end in kept)
            yield from [(question, source, True), (question, other, False)]
