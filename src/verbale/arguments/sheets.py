"""What the network reads at once: the roles with their definitions, the report around its trigger, and a passage."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.arguments.questions import Question
from verbale.arguments.topic import Topic, sentences
from verbale.core.records import Record
from verbale.core.text import Range
from verbale.models.tokens import Tokenizer, Tokens

Indexes = NDArray[np.intp]

WIDTH = 32  # tokens in the longest filler
_ROLES_AT_ONCE = 8
_PROMPT_SHARE, _CUE_SHARE = 0.27, 0.32  # of the window
_TITLE, _NAME, _DEFINITION = 16, 8, 32  # the most tokens of each
_FIRST_SENTENCE = re.compile(r"(?<=\w{3})\.(?:\s+[A-Z].*|\s*)\Z", re.DOTALL)


class Layout(Record):
    """`window` is in tokens. `blank` has the encoder's mask token, which stands for a role's filler."""

    window: int
    blank: list[int]


class Zone(NamedTuple):
    """The spans that a part of a sheet offers: their first and last places in the sheet, and offsets in their text."""

    firsts: Indexes
    lasts: Indexes
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


class Sheet(NamedTuple):
    """`slots` says where each role is named. The `cue` is the part of the report that is on every sheet."""

    ids: NDArray[np.int32]
    slots: dict[str, Range]
    cue: Zone
    passage: Zone


class Text:
    """A text's tokens, and its sentences as ranges of tokens, each with its relevance to a question."""

    def __init__(self, text: str, tokenizer: Tokenizer, topic: Topic) -> None:
        self.text, self.tokens = text, tokenizer.tokenize(text)
        ranges = sentences(text)
        self.offsets = [start for start, _ in ranges]
        self.relevance = topic.relevance([text[start:end] for start, end in ranges] or [""])
        edges = [*np.searchsorted(self.tokens.starts, self.offsets).tolist(), len(self.tokens)]
        self.sentences = [range(*edges[at : at + 2]) for at in range(len(ranges))]

    def passages(self, size: int, relevance: NDArray[np.float64], seen: range = range(0)) -> Iterator[list[int]]:
        """All sentences that are not within `seen`: first the most relevant that fit in `size`, then the rest."""
        left = [at for at, own in enumerate(self.sentences) if own and not (own[0] in seen and own[-1] in seen)]
        ranked = sorted(left, key=lambda at: -relevance[at])
        count = np.searchsorted(np.cumsum([len(self.sentences[at]) for at in ranked]), size, side="right")
        if count:
            yield [token for at in sorted(ranked[:count]) for token in self.sentences[at]]
        passage: list[int] = []
        for at in sorted(ranked[count:]):
            if passage and len(passage) + len(self.sentences[at]) > size:
                yield passage
                passage = []
            passage += self.sentences[at]
            while len(passage) > size:
                yield passage[:size]
                del passage[: max(size - WIDTH, size // 2)]
        if passage:
            yield passage


class Sheets:
    """Lays out the sheets of one question."""

    def __init__(self, question: Question, tokenizer: Tokenizer, layout: Layout) -> None:
        self.question, self.tokenizer, self.layout = question, tokenizer, layout
        self._topic = Topic(question)
        self.report = self.text(question.report.text)
        tokens, trigger, size = self.report.tokens, question.trigger, int(layout.window * _CUE_SHARE)
        first = int(np.searchsorted(tokens.ends, trigger.start, side="right")) if trigger else 0
        after = min(int(np.searchsorted(tokens.starts, trigger.end)), first + size // 2) if trigger else 0
        start = max(0, min(first - size // 2, len(tokens) - size))
        self.cue = range(start, min(start + size, len(tokens)))
        # Tokens that are not the text's own are written as -1 - id.
        opening, closing = ([-1 - id for id in self._ids(mark)] if trigger else [] for mark in (" [[", " ]]"))
        self._cue = [*range(start, first), *opening, *range(first, after), *closing, *range(after, self.cue.stop)]
        title = f"{question.event.type}: {trigger.text}." if trigger else f"{question.event.type}."
        self._title = self._ids(title.replace("_", " "))[:_TITLE]

    def text(self, text: str) -> Text:
        return Text(text, self.tokenizer, self._topic)

    def prompts(self, roles: Sequence[str]) -> Iterator[tuple[list[int], dict[str, Range]]]:
        """The roles, a few at a time. Their definitions share out the room."""
        count = -(-len(roles) // _ROLES_AT_ONCE)
        for group in (roles[at::count] for at in range(count)):
            names = [self._ids(f" {role.replace('_', ' ')}:")[:_NAME] + self.layout.blank for role in group]
            room = int(self.layout.window * _PROMPT_SHARE - sum(map(len, names))) // len(group)
            ids, slots = [*self.tokenizer.prefix, *self._title], {}
            for role, name in zip(group, names, strict=True):
                slots[role] = len(ids), len(ids) + len(name)
                definition = _FIRST_SENTENCE.sub("", self.question.kind.roles[role].definition)
                ids += name + self._ids(f" ({definition}")[: max(1, min(room, _DEFINITION))] + self._ids(");")
            yield [*ids, *self.tokenizer.suffix], slots

    def room(self, prompt: Sequence[int]) -> int:
        """The tokens left for a passage."""
        return max(self.layout.window - len(prompt) - len(self._cue) - len(self.tokenizer.suffix), WIDTH)

    def sheet(self, prompt: list[int], slots: dict[str, Range], text: Text, passage: Sequence[int] = ()) -> Sheet:
        suffix, cue = self.tokenizer.suffix, self.report.tokens
        head = [*prompt, *(cue.ids[at] if at >= 0 else -1 - at for at in self._cue), *suffix]
        ids = np.fromiter(chain(head, text.tokens.ids[list(passage)], suffix if passage else ()), np.int32)
        return Sheet(ids, slots, _zone(cue, self._cue, len(prompt)), _zone(text.tokens, passage, len(head)))

    def _ids(self, string: str) -> list[int]:
        return [int(id) for id in self.tokenizer.tokenize(string[:1000]).ids]


def _zone(tokens: Tokens, shown: Sequence[int], offset: int) -> Zone:
    """The spans of whole words that skip none of the text's tokens."""
    order = np.array(shown, np.intp)
    places = np.flatnonzero(order >= 0)
    own = order[places]
    apart = np.arange(len(own)) - np.arange(len(own))[:, None]
    unbroken = (apart >= 0) & (apart < WIDTH) & (own - own[:, None] == apart)
    first, last = np.nonzero(unbroken & tokens.opens[own][:, None] & tokens.closes[own])
    return Zone(places[first] + offset, places[last] + offset, tokens.starts[own[first]], tokens.ends[own[last]])
