"""Which tokens may follow a text: any, until `Fact:`; then only those of a fact that is not yet written."""

import re
from bisect import bisect_left, insort
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.core.errors import InputError
from verbale.core.facts import Fact
from verbale.knowledge.prefixes.index import FactIndex, Node
from verbale.knowledge.prefixes.spelling import MAX_TOKENS, Speller, key_of

TRIGGER = "Fact:"

Tokens = NDArray[np.int64]

_BEGUN = re.compile(r"\s*<[^\n]*")


class State(NamedTuple):
    """Where one sequence stands. States never change, so beams can share them."""

    matched: int = 0  # how many characters of the trigger the text ends with
    nodes: tuple[Node | None, ...] | None = None  # in each index, while a fact is being written
    key: str = ""  # of that fact so far
    written: tuple[str, ...] = ()  # the keys of the whole facts
    rows: tuple[tuple[int, ...], ...] = ()  # and for each index, the rows that it has them in, sorted


class Constraint:
    """Several indexes count as one."""

    def __init__(self, indexes: Sequence[FactIndex]) -> None:
        if len({index.speller.fingerprint for index in indexes}) != 1:
            raise InputError("Give one index of facts, or several that were built for the same tokenizer.")
        self._indexes, self.speller = indexes, indexes[0].speller
        self._triggers = _triggers(self.speller)

    def start(self, prompt: Sequence[int]) -> State:
        """Facts in the prompt are not the model's own. But it may end with the trigger, or in the middle of a fact."""
        ending = prompt[-MAX_TOKENS - len(TRIGGER) :]
        state = fresh = State(rows=((),) * len(self._indexes))
        for token in ending:
            state = self.advance(state, token)
            state = fresh if state.written else state
        _, trigger, rest = self.speller.text(ending).rpartition(TRIGGER)
        if trigger and not rest.strip():
            return self._opened(fresh)
        if trigger and state.nodes is None and _BEGUN.fullmatch(rest) and not Fact.parse(rest):
            raise InputError(f"The prompt ends with `{TRIGGER}{rest}`, but no fact in the index has those tokens.")
        return state

    def advance(self, state: State, token: int) -> State:
        """A token that was not allowed, such as padding after a stop, abandons the fact."""
        if state.nodes is None:
            matched = self._triggers.after(state.matched, token)
            if matched == state.matched:
                return state
            return self._opened(state) if matched == len(TRIGGER) else state._replace(matched=matched)
        nodes = tuple(
            [node and index.child(node, token) for index, node in zip(self._indexes, state.nodes, strict=True)]
        )
        if not (node := next(filter(None, nodes), None)):
            return State(written=state.written, rows=state.rows)
        key = state.key + key_of([token])
        if node.tail:
            return State(0, nodes, key, state.written, state.rows)
        rows = [list(rows) for rows in state.rows]
        for taken, leaf in zip(rows, nodes, strict=True):
            if leaf:
                insort(taken, leaf.start)
        return State(written=(*state.written, key), rows=tuple(map(tuple, rows)))

    def allowed(self, state: State) -> Tokens | None:
        """The only tokens that may come next; None outside a fact."""
        if state.nodes is None:
            return None
        found = [
            self._unwritten(index, node, rows, state)
            for index, node, rows in zip(self._indexes, state.nodes, state.rows, strict=True)
            if node
        ]
        return found[0] if len(found) == 1 else np.concatenate(found)

    def banned(self, state: State) -> Tokens:
        """Outside a fact: the tokens that would run past the trigger and, once all facts are written, complete it."""
        exhausted = all(len(rows) == len(index) for index, rows in zip(self._indexes, state.rows, strict=True))
        return (self._triggers.reaching if exhausted else self._triggers.passing)[state.matched]

    def _opened(self, state: State) -> State:
        return state._replace(matched=0, nodes=tuple(index.root for index in self._indexes))

    def _unwritten(self, index: FactIndex, node: Node, rows: tuple[int, ...], state: State) -> Tokens:
        """The tokens after the node, less those under which every leaf is written."""
        tokens = index.following(node)
        if _count(rows, node):
            depth = node.depth
            for token in {ord(key[depth]) - 1 for key in state.written if key.startswith(state.key)}:
                if (child := index.child(node, token)) and _count(rows, child) == child.leaves:
                    tokens = tokens[tokens != token]
        return tokens


def _count(rows: tuple[int, ...], node: Node) -> int:
    return bisect_left(rows, node.end) - bisect_left(rows, node.start)


class _Triggers:
    """Follows the trigger through a text, however tokens split it. Lists are by the characters matched so far."""

    def __init__(self, speller: Speller) -> None:
        self._texts = speller.texts
        ends = [(token, text) for token, text in enumerate(self._texts) if TRIGGER[-1] in text]
        self.reaching: list[Tokens] = []
        self.passing: list[Tokens] = []
        for matched in range(len(TRIGGER)):
            split = [(token, (TRIGGER[:matched] + text).partition(TRIGGER)) for token, text in ends]
            self.reaching.append(np.array([token for token, (_, found, _) in split if found], np.int64))
            self.passing.append(np.array([token for token, (_, _, rest) in split if rest], np.int64))

    def after(self, matched: int, token: int) -> int:
        text = TRIGGER[:matched] + (self._texts[token] if 0 <= token < len(self._texts) else "")
        start = text.rfind(TRIGGER[0])  # that letter stands nowhere else in the trigger
        return len(text) - start if start >= 0 and TRIGGER.startswith(text[start:]) else 0


_triggers = lru_cache(maxsize=2)(_Triggers)
