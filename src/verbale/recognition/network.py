"""Names, by the built-in network or by a token-classification model from the hub."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import tokenizers
from numpy.typing import NDArray

from verbale.core.errors import InputError
from verbale.core.extractor import done
from verbale.core.records import Document, Record
from verbale.core.schema import EntityType, Schema
from verbale.extraction.scanner import Candidate, Part, Scanner
from verbale.extraction.values import Decider
from verbale.models.folder import TOKENIZER
from verbale.models.manifest import Decisions, Geometry
from verbale.models.runtime import Runtime, cores
from verbale.models.tokens import Tokenizer

DESCRIPTION = "recogniser.json"
_SYNONYMS = {"PERSON": "PER", "LOCATION": "LOC", "GPE": "LOC", "ORGANIZATION": "ORG", "ORGANISATION": "ORG"}
_TAG = re.compile(r"(?:([BIESLU])[-_])?(.+)", re.DOTALL)
_THRESHOLD = 0.35  # a doubtful name shares its chance with rival types and edges


class Description(Record):
    """A network scores either spans, for each of its `labels`, or tokens, for each of its `tags` such as `B-PER`."""

    geometry: Geometry
    labels: list[str] = []
    tags: list[str] = []


class NetworkRecogniser:
    """It finds those of the `wanted` entity types that the network in `folder` knows."""

    def __init__(self, name: str, folder: Path, wanted: Schema, threads: int | None = None) -> None:
        described = msgspec.json.decode((folder / DESCRIPTION).read_bytes(), type=Description)
        tags = [_split(tag) for tag in described.tags]
        labels = described.labels or list(dict.fromkeys(label for _, label in tags if label))
        headings = [_heading(label, wanted) for label in labels]
        self.name = name
        self.schema = Schema(name, entities={h: wanted.entities.get(h, EntityType()) for h in headings if h})
        if not self.schema.entities:
            raise InputError(f"{name} finds {', '.join(labels)}, and the schema {wanted.name} has none of them.")
        self._indexes = {at: list(self.schema.entities).index(h) for at, h in enumerate(headings) if h}
        tokenizer = Tokenizer(tokenizers.Tokenizer.from_file(str(folder / TOKENIZER)))
        parts = tokenizer, Runtime(folder), described.geometry, threads or cores()
        numbered = [(edge, labels.index(label) if label else None) for edge, label in tags]
        self._scanner = _TagScanner(*parts, numbered) if tags else Scanner(*parts)
        self._decider = Decider(self.schema, Decisions(1, 0, 0 if tags else _THRESHOLD, {}, {}, flat_entities=True))

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document, found in self._scanner.scan(documents):
            own = (each._replace(label=self._indexes[each.label]) for each in found if each.label in self._indexes)
            yield document if document.failed else done(self._decider.annotate(document, own), self)


@dataclass(frozen=True)
class _TagScanner(Scanner):
    """A word takes the tag of its first token. `tags` has each tag's letter, and its label's number."""

    tags: list[tuple[str, int | None]]

    def candidates(self, scores: NDArray[np.float32], part: Part) -> list[Candidate]:
        _, tokens, window = part
        firsts = np.flatnonzero(tokens.opens[window.start : window.end])
        lasts = np.append(firsts[1:], window.end - window.start) - 1
        runs: list[tuple[int, list[int]]] = []
        open_label = None
        for word, tag in enumerate(scores[:, firsts].argmax(0)):
            edge, label = self.tags[tag]
            if label is not None and (label != open_label or edge in ("B", "S", "U")):
                runs.append((label, []))
            if label is not None:
                runs[-1][1].append(word)
            open_label = None if edge in ("E", "L", "S", "U") else label
        found = []
        for label, words in runs:
            first, last = firsts[words[0]] + window.start, lasts[words[-1]] + window.start
            if window.own_start <= first < window.own_end:
                chance = min(float(scores[:, firsts[words]].max(0).mean()), 0.999)
                found.append(
                    Candidate(
                        math.log(chance / (1 - chance)), label, *map(int, (tokens.starts[first], tokens.ends[last]))
                    )
                )
        return found


def _split(tag: str) -> tuple[str, str | None]:
    match = _TAG.fullmatch(tag)
    return (match[1] or "I", match[2]) if match and tag != "O" else ("O", None)


def _heading(label: str, wanted: Schema) -> str | None:
    heading = wanted.heading(label) or wanted.heading(_SYNONYMS.get(label.upper(), ""))
    return heading if heading in wanted.entities else None
