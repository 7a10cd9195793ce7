"""Facts as sorted arrays, which load in one piece. A node is the hash of its name, so tables need no merging."""

import hashlib
import io
import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbale.core.words import words_of

Nodes = NDArray[np.int64]

_QUALIFIER = re.compile(r"(?: \([^()]*\))+$")  # what tells namesakes apart


def hashes(texts: Iterable[str]) -> Nodes:
    return np.frombuffer(b"".join([hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts]), "<i8")


def key_of(name: str) -> str:
    """A name as a question may have it: with no letter case, accents or punctuation."""
    return " ".join(words_of(name))


def ranges(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.intp]:
    """All the numbers of each range, in turn."""
    sizes = ends - starts
    return np.asarray(np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes))


class FactTable(NamedTuple):
    """`strings` has the names of the `nodes` and then of the relations, each between two `cuts`. The facts are in the
    order of relation, subject and object, each relation's between two `bounds`. `keys` lead to the `keyed` nodes."""

    strings: NDArray[np.uint8]
    cuts: NDArray[np.int64]
    nodes: Nodes
    keys: Nodes
    keyed: Nodes
    bounds: NDArray[np.int64]
    subjects: Nodes
    objects: Nodes
    origins: NDArray[np.uint32]

    @classmethod
    def of(cls, facts: Iterable[tuple[str, str, str, int]], aliases: Mapping[str, Sequence[str]] = {}) -> "FactTable":
        """From each subject, relation, object and origin, such as a line. Of equal facts, the first counts."""
        names: dict[str, int] = {}
        relations: dict[str, int] = {}
        numbers = array("I")
        for subject, relation, object, origin in facts:
            ends = names.setdefault(subject, len(names)), names.setdefault(object, len(names))
            numbers.extend((relations.setdefault(relation, len(relations)), *ends, origin))
        rows, nodes = np.asarray(numbers, np.uint32).reshape(-1, 4), hashes(names)
        rows = rows[np.lexsort((nodes[rows[:, 2]], nodes[rows[:, 1]], rows[:, 0]))]
        rows = rows[is_first(*rows[:, :3].T)]

        others = [(short, at) for name, at in names.items() if (short := _QUALIFIER.sub("", name)) != name]
        others += [(alias, names[name]) for name, some in aliases.items() if name in names for alias in some]
        keys = hashes(map(key_of, [*names, *(name for name, _ in others)]))
        keyed = np.append(nodes, nodes[[at for _, at in others]])
        by_key, by_node, listed = np.argsort(keys), np.argsort(nodes), list(names)
        encoded = [text.encode() for text in (*map(listed.__getitem__, by_node.tolist()), *relations)]
        return cls(
            np.frombuffer(b"".join(encoded), np.uint8),
            np.cumsum([0, *map(len, encoded)]),
            nodes[by_node],
            keys[by_key],
            keyed[by_key],
            np.searchsorted(rows[:, 0], np.arange(len(relations) + 1)),
            nodes[rows[:, 1]],
            nodes[rows[:, 2]],
            rows[:, 3].copy(),
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> "FactTable":
        stream = io.BytesIO(content)
        return cls._make(np.load(stream) for _ in cls._fields)

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        for part in self:
            np.save(stream, part)
        return stream.getvalue()

    @property
    def relations(self) -> list[str]:
        return self.texts(np.arange(len(self.nodes), len(self.cuts) - 1))

    def texts(self, places: NDArray[np.intp]) -> list[str]:
        strings, cuts = self.strings.data, zip(self.cuts[places].tolist(), self.cuts[places + 1].tolist(), strict=True)
        return [str(strings[start:end], "utf-8") for start, end in cuts]


def is_first(*columns: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Which rows differ from the row before."""
    first = np.ones(len(columns[0]), bool)
    first[1:] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return first
