"""What the examples show about where a label's spans begin and end."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from verbale.core.labels import labels_of
from verbale.core.records import Document, Span
from verbale.core.schema import Schema
from verbale.grounding.typed import ground_typed
from verbale.grounding.vocabulary import CONJUNCTIONS, OPENERS, PREPOSITION_OF, ROUND_NUMBERS
from verbale.grounding.words import Word, words_of

LIST, SPACE, TIGHT = ",", " ", ""

_CONTEXT = 40  # characters either side of a span
_MAX_EXAMPLES = 500


class Joint(NamedTuple):
    """Two neighbouring content words, each by its `kind`, and what links them: a preposition, or a constant above."""

    left: str
    link: str
    right: str


@dataclass
class Habits:
    """How often a joint is `inside` a span, `between` two of the label's, just `before` one, or just `after` one."""

    spans: int = 0
    articles: int = 0
    firsts: set[str] = field(default_factory=set)
    units: set[str] = field(default_factory=set)
    inside: Counter[Joint] = field(default_factory=Counter)
    between: Counter[Joint] = field(default_factory=Counter)
    before: Counter[Joint] = field(default_factory=Counter)
    after: Counter[Joint] = field(default_factory=Counter)

    def observe(self, text: str, spans: list[Span], language: str | None) -> None:
        starts, ends = {span.start for span in spans}, {span.end for span in spans}
        for span in spans:
            words = words_of(text, language, max(0, span.start - _CONTEXT), min(len(text), span.end + _CONTEXT))
            own = [word for word in words if span.start <= word.start < span.end]
            if not (kept := content(own)):
                continue
            self.spans += 1
            self.articles += is_opener(text, own, language)
            self.firsts.add(kept[0].key)
            for left, right in pairwise(content(words)):
                between = joint(text, left, right)
                if left in own and right in own:
                    self.inside[between] += 1
                    self.units |= {right.key} if between.left == "count" else set()
                elif left in own:
                    (self.between if right.start in starts else self.after)[between] += 1
                elif right in own and left.end not in ends:
                    self.before[between] += 1


def learn_habits(examples: Iterable[Document], schema: Schema, language: str | None) -> dict[str, Habits]:
    habits: dict[str, Habits] = defaultdict(Habits)
    for _, example in zip(range(_MAX_EXAMPLES), examples, strict=False):
        for heading, fillers in labels_of(ground_typed(example, schema), schema).items():
            spans = [span for filler in fillers for span in filler if isinstance(span, Span)]
            habits[heading].observe(example.text, spans, language)
    return habits


def content(words: Iterable[Word]) -> list[Word]:
    return [word for word in words if not word.stop or word.capital]


def kind(word: Word) -> str:
    """A `figure` is a number with letters, such as "25enne" or "second"."""
    if word.key in ROUND_NUMBERS or word.is_count:
        return "count"
    return "figure" if word.number else "name" if word.capital else "word"


def joint(text: str, left: Word, right: Word) -> Joint:
    gap = text[left.end : right.start].lower()
    first = next(iter(re.findall(r"\w+", gap)), "")
    if first in CONJUNCTIONS or re.search(r"[,;:(\n]|\.\s", gap):
        return Joint(kind(left), LIST, kind(right))
    return Joint(
        kind(left), PREPOSITION_OF.get(first, first) or (SPACE if re.search(r"\s", gap) else TIGHT), kind(right)
    )


def is_opener(text: str, words: list[Word], language: str | None) -> bool:
    """Whether the first word is an article or a preposition, and not part of a name such as "La Spezia"."""
    if len(words) < 2 or words[0].key not in OPENERS.get(language or "", ()):
        return False
    first, second = words[:2]
    in_name = first.capital and second.capital and first.key not in ("a", "ad", "in", "at")
    return not in_name and bool(re.fullmatch(r"""(?:\s+|['’]\s*)["'“«‘]?""", text[first.end : second.start]))
