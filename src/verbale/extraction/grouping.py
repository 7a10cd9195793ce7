"""Grouping a role's spans into fillers, by a linear model over pairs of spans that training fits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from verbale.core.records import Filler, Span

NEIGHBOURS = 16
"""A span is compared with this many before it, which keeps long documents linear."""

Pair = tuple[int, int]

_TOKEN = re.compile(r"\w+|[^\w\s]")
_SENTENCE_END = re.compile(r"[^\W\dA-Z]{2}[»”\")]?[.!?]+\s+[^\sa-z\d]|\n")
_FAR = 1_000


def pair_features(text: str, spans: Sequence[Span], aliases: bool = False) -> Iterator[tuple[int, int, list[str]]]:
    """For nearby pairs of spans in text order, what hints at whether they are about the same thing.

    With `aliases`, also what hints that they are two names for it.
    """
    shapes = [_shape(span.text) for span in spans]
    words = [span.text.lower().split() for span in spans]
    # Two ages or two names mean two people.
    repeats = [count for shape, count in Counter(shapes).items() if shape != "a" and shape != "aa"]
    crowd = f"crowd={min(max(repeats, default=1), 3)}"
    for right, second in enumerate(spans):
        for left in range(max(0, right - NEIGHBOURS), right):
            gap = text[spans[left].end : min(second.start + 1, spans[left].end + _FAR)]
            between = _TOKEN.findall(gap[:-1][:80].lower())
            distance = f"distance={min(len(between).bit_length(), 4)}"
            skipped = f"skipped={min(right - left - 1, 3)}"
            features = [
                "bias",
                crowd,
                distance,
                skipped,
                f"{crowd}&{skipped}",
                f"{crowd}&{distance}",
                f"sentences={min(len(_SENTENCE_END.findall(gap)), 2)}",
                f"shapes={shapes[left]}&{shapes[right]}",
                f"{crowd}&left={shapes[left]}",
                f"{crowd}&right={shapes[right]}",
                f"alike={shapes[left] == shapes[right]}&{shapes[left]}",
                f"alike_between={any(shape in (shapes[left], shapes[right]) for shape in shapes[left + 1 : right])}",
                f"same_ending={words[left][-1][-3:] == words[right][-1][-3:]}",
                f"same_opening={words[left][0] == words[right][0]}",
            ]
            if len(between) <= 3:
                features += [f"near&{word}" for word in set(between)]
                features += [f"gap={' '.join(between)}", f"near&left={shapes[left]}"]
                features += [f"left_first={words[left][0]}", f"left_last={words[left][-1]}"]
            yield left, right, features + (_alias_features(words[left], words[right]) if aliases else [])


def _alias_features(left: list[str], right: list[str]) -> list[str]:
    short, long = sorted((left, right), key=len)
    initials = {word[0] for word in long}
    return [
        f"contained={set(short) <= set(long)}",
        f"shared={min(sum(len(word) > 3 for word in set(short) & set(long)), 2)}",
        f"acronym={len(short) == 1 < len(long) and sum(letter not in initials for letter in short[0]) <= 1}",
        f"heads={min(left[-1], right[-1])}&{max(left[-1], right[-1])}",
    ]


def group(
    text: str, spans: Sequence[Span], heading: str, weights: Mapping[str, float], aliases: bool = False
) -> list[Filler]:
    odds = {
        (left, right): sum(weights.get(name, 0.0) for name in for_role(heading, features))
        for left, right, features in pair_features(text, spans, aliases)
    }
    return [[spans[index] for index in filler] for filler in join_by_odds(len(spans), odds)]


def join_by_odds(count: int, odds: Mapping[Pair, float]) -> list[list[int]]:
    """The surest pairs come first."""
    liked = sorted((pair for pair in odds if odds[pair] > 0), key=odds.__getitem__, reverse=True)
    return join(count, liked, lambda pair: odds.get(pair, 0.0))


def join(count: int, liked: Iterable[Pair], odds: Callable[[Pair], float]) -> list[list[int]]:
    """Groups of the numbers below `count`. Each liked pair in turn joins two, if the pairs between them favour it."""
    members = [[index] for index in range(count)]
    for left, right in liked:
        ours, theirs = members[left], members[right]
        if ours is not theirs and sum(map(odds, _pairs(ours, theirs))) > 0:
            ours += theirs
            for index in theirs:
                members[index] = ours
    return [sorted(group) for group in {id(group): group for group in members}.values()]


def for_role(heading: str, features: list[str]) -> list[str]:
    """Each feature twice: once shared by all roles, so that a rare role learns from the others, and once its own."""
    return features + [f"{heading}:{feature}" for feature in features]


def _pairs(ours: list[int], theirs: list[int]) -> Iterator[Pair]:
    return ((min(a, b), max(a, b)) for a in ours[-2 * NEIGHBOURS :] for b in theirs[: 2 * NEIGHBOURS])


def _shape(string: str) -> str:
    """`9` for anything with a digit; otherwise the case of the first and last word: `a`, `aa`, `A`, `aA`, `AA`."""
    if any(map(str.isdigit, string)):
        return "9"
    words = _TOKEN.findall(string.replace(".", " ")) or ["."]
    return "".join("A" if word[0].isupper() else "a" for word in words[:1] + words[1:][-1:])
