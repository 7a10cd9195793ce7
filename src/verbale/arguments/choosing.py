"""From guesses to fillers."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from verbale.arguments.guesses import Guess, Guesses
from verbale.arguments.topic import terms
from verbale.arguments.weights import Features, probability
from verbale.core.records import Document, Record, Span
from verbale.core.schema import Role

PRIOR = {"share": 0.6, "alone": 0.3, "remote": -1.0, "same": 1.0, "like": 1.0}
"""The weights before any example is seen."""

_OPTIONS = 30  # for each role
_REMOTE_SHARE = 0.1
_FURTHER = 0.5  # the confidence that a filler needs beside a better one


class Choice(Record):
    """`weights` make a confidence of an option's features. A role's best option must beat `threshold`."""

    weights: dict[str, float]
    threshold: float


class Option(NamedTuple):
    """A string that may fill a role, at its likeliest place."""

    span: Span
    share: float
    features: Features


Options = dict[str, list[Option]]
"""By role."""


def options_of(document: Document, guesses: Guesses, in_report: Options | None = None) -> Options:
    """A source's options are also compared with those `in_report`."""
    merged = {role: _by_string(document.text, own) for role, own in guesses.items()}
    options: Options = {role: [] for role in merged}
    for role, strings in merged.items():
        for string, (best, share) in strings.items():
            taken = max(
                (other[string][1] for other in merged.values() if other is not strings and string in other), default=0
            )
            features = {
                "bias": 1.0,
                "share": _logit(share),
                "alone": _logit(best.alone),
                "remote": float(best.remote),
                "relevance": max(best.relevance, -5.0),
                "length": math.log(len(string.split())),
                "taken": taken,
            }
            features |= _likeness(string, in_report[role]) if in_report else {}
            options[role].append(Option(document.span(best.start, best.end), share, features))
    return options


def choose(options: list[Option], role: Role, choice: Choice) -> Iterator[tuple[Span, float]]:
    """A role's fillers, the surest first, each with its confidence."""
    chosen: list[Span] = []
    for span, confidence in ranked(options, choice.weights):
        if confidence <= (max(choice.threshold, _FURTHER) if chosen else choice.threshold):
            return
        if all(span.end <= other.start or other.end <= span.start for other in chosen):
            chosen.append(span)
            yield span, confidence
            if role.fillers == "one":
                return


def ranked(options: list[Option], weights: Mapping[str, float]) -> list[tuple[Span, float]]:
    return sorted(((option.span, probability(option.features, weights)) for option in options), key=lambda o: -o[1])


def _by_string(text: str, guesses: list[Guess]) -> dict[str, tuple[Guess, float]]:
    """The likeliest strings, each with its best guess and the shares of all its occurrences."""
    shares: dict[str, float] = defaultdict(float)
    best: dict[str, Guess] = {}
    for guess in sorted(guesses, key=_discounted):
        string = text[guess.start : guess.end]
        shares[string] += _discounted(guess)
        best[string] = guess
    return {string: (best[string], shares[string]) for string in sorted(shares, key=lambda s: -shares[s])[:_OPTIONS]}


def _discounted(guess: Guess) -> float:
    return guess.share * (_REMOTE_SHARE if guess.remote else 1)


def _likeness(string: str, in_report: list[Option]) -> Features:
    ours, same, like = set(terms(string)), 0.0, 0.0
    for option in in_report:
        theirs = set(terms(option.span.text))
        same += option.share * (option.span.text.casefold() == string.casefold())
        like += option.share * 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)
    return {"same": same, "like": like, "reported": min(sum(option.share for option in in_report), 1.0)}


def _logit(share: float) -> float:
    share = min(share, 0.99)
    return math.log(share / (1 - share))
