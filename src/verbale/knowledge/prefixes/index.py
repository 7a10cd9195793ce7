"""Walking an index. A step costs two binary searches and at most one small block, however many facts there are."""

import io
import mmap
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from verbale.core.errors import InputError
from verbale.core.facts import Fact
from verbale.knowledge.prefixes.layout import BLOCK, MAGIC, OFFSET, ROW, Footer, token_type
from verbale.knowledge.prefixes.sorting import unpack
from verbale.knowledge.prefixes.spelling import key_of, speller_of, tokens_of
from verbale.knowledge.prefixes.writing import write_index


class Node(NamedTuple):
    """The facts in the rows from `start` to before `end`, which share their first `depth` tokens."""

    depth: int
    start: int
    end: int
    tail: str  # the rest of the first row's key; empty at the root and at a leaf

    @property
    def leaves(self) -> int:
        return self.end - self.start


class FactIndex:
    """Facts by the prefixes of their tokens. It never changes, and threads may share it."""

    def __init__(self, data: mmap.mmap | bytes, tokenizer: Any, name: str = "the index") -> None:
        self.speller, self._data, self._name = speller_of(tokenizer), data, name
        if data[: len(MAGIC)] != MAGIC:
            raise InputError(f"{name} is not an index of facts. Build one with `verbale index-facts`.")
        try:
            footer = msgspec.json.decode(data[-8 - int.from_bytes(data[-8:], "little") : -8], type=Footer)
            if footer.fingerprint != self.speller.fingerprint:
                raise InputError(
                    f"{name} was built for the tokenizer of {footer.tokenizer or 'another model'}, whose tokens are "
                    f"not those of {self.speller.name or 'this one'}. Build it again for this model."
                )
            self._depths, size = footer.depths, footer.depths[-1]
            offsets = np.frombuffer(data, OFFSET, -(-size // BLOCK) + 1, footer.offsets)
            rows = np.frombuffer(data, ROW, size, footer.offsets + offsets.nbytes)
            place = footer.offsets + offsets.nbytes + rows.nbytes
            self._token_array = np.frombuffer(data, token_type(self.speller.size), size, place)
        except (msgspec.DecodeError, ValueError, IndexError):
            raise self._damaged() from None
        # `bisect` on a memory view is several times as fast as NumPy's search for one value.
        self._offsets, self._rows, self._tokens = offsets.data, rows.data, self._token_array.data
        self._block: tuple[int, list[str]] = (-1, [])
        self.root = Node(0, 0, size, "")

    @classmethod
    def open(cls, path: str | Path, tokenizer: Any) -> "FactIndex":
        """Maps the file into memory. Raises InputError if it was built for another tokenizer."""
        try:
            with Path(path).expanduser().open("rb") as file:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if file.read(1) else b""
        except OSError as error:
            raise InputError(f"Cannot read the index {path}: {error.strerror}.") from None
        return cls(data, tokenizer, str(path))

    @classmethod
    def of(cls, facts: Iterable[tuple[str, str, str]], tokenizer: Any, inverses: bool = True) -> "FactIndex":
        """An index in memory. Nothing of it is written to disk."""
        file = io.BytesIO()
        write_index(map(Fact._make, facts), tokenizer, file, None, inverses)
        return cls(file.getvalue(), tokenizer)

    def __len__(self) -> int:
        return self.root.leaves

    def __contains__(self, fact: tuple[str, str, str]) -> bool:
        return any(self.find(tokens_of(key)) for key in self.speller.keys([Fact(*fact).text], {}))

    def __iter__(self) -> Iterator[Fact]:
        stack = [(self.root, "")]
        while stack:
            node, key = stack.pop()
            if node.depth and node.leaves == 1:
                yield self.speller.fact(key + node.tail)
                continue
            for token in reversed(self.following(node).tolist()):
                if child := self.child(node, token):
                    stack.append((child, key + key_of([token])))

    def find(self, tokens: Sequence[int]) -> Node | None:
        """The node of the facts that begin with these tokens."""
        node: Node | None = self.root
        for token in tokens:
            node = node and self.child(node, token)
        return node

    def following(self, node: Node) -> NDArray[np.int64]:
        """The tokens that can come next, in order."""
        first, last = self._branches(node)
        return np.concatenate((np.array(tokens_of(node.tail[:1]), np.int64), self._token_array[first:last]))

    def child(self, node: Node, token: int) -> Node | None:
        first, last = self._branches(node)
        if node.tail[:1] == chr(token + 1):
            return Node(node.depth + 1, node.start, self._rows[first] if first < last else node.end, node.tail[1:])
        at = bisect_left(self._tokens, token, first, last)
        if at == last or self._tokens[at] != token:
            return None
        row = self._rows[at]
        return Node(node.depth + 1, row, self._rows[at + 1] if at + 1 < last else node.end, self._tail(row))

    def _branches(self, node: Node) -> tuple[int, int]:
        """Where the rows that branch off at this node are listed."""
        depth, start, end, _ = node
        if depth and end - start == 1:
            return 0, 0
        first = bisect_left(self._rows, start, self._depths[depth], self._depths[depth + 1])
        return first, bisect_left(self._rows, end, first, min(first + end - start, self._depths[depth + 1]))

    def _tail(self, row: int) -> str:
        number, at = divmod(row, BLOCK)
        held, tails = self._block
        try:
            if held != number:
                tails = unpack(zlib.decompress(self._data[self._offsets[number] : self._offsets[number + 1]]))
                self._block = number, tails
            return tails[at]
        except (zlib.error, IndexError):
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        return InputError(f"{self._name} is damaged or cut short. Build it again.")
