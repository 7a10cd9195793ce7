"""Names, by the built-in network or by a token-classification model from the hub."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import tee
from pathlib import Path
from statistics import fmean

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from verbale.core.errors import InputError
from verbale.core.extractor import done
from verbale.core.records import Document, Record
from verbale.core.schema import EntityType, Schema
from verbale.core.text import Range
from verbale.extraction.scanner import Candidate, Part, Scanner
from verbale.extraction.values import Decider, sigmoid
from verbale.models.folder import load_tokenizer
from verbale.models.manifest import Decisions, Geometry
from verbale.models.runtime import Runtime, cores
from verbale.recognition.line_ends import Stopped

DESCRIPTION = "recogniser.json"
_SYNONYMS = {"PERSON": "PER", "LOCATION": "LOC", "GPE": "LOC", "ORGANIZATION": "ORG", "ORGANISATION": "ORG"}
_TAG = re.compile(r"(?:([BIESLU])[-_])?(.+)", re.DOTALL)
_STRAY = re.compile(r"\s*(?:[,;:]|(?<=\d)\.|(?<=[a-zà-ù]{4})\.)\Z")  # at the end of a span, and no abbreviation's
_TITLE = re.compile(r"(?i)(?:(?:mrs?|(?<=mr\s)justice|dott(?:\.ssa)?|avv|sig(?:\.ra)?|prof)(?:\.\s*|\s+)(?=\w))+")
_THRESHOLD = 0.4  # a doubtful name shares its chance with rival edges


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
        tokenizer = load_tokenizer(folder)
        parts = tokenizer, Runtime(folder), described.geometry, threads or cores()
        numbered = [(edge, labels.index(label) if label else None) for edge, label in tags]
        self._scanner = _TagScanner(*parts, numbered) if tags else Scanner(*parts)
        self._scores_spans = not tags
        self._decider = Decider(self.schema, Decisions(1, 0, 0 if tags else _THRESHOLD, {}, {}, flat_entities=True))

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        ours, theirs = tee((document, Stopped(document.text)) for document in documents)
        scanned = self._scanner.scan(replace(document, text=stopped.text) for document, stopped in theirs)
        for (document, stopped), (_, candidates) in zip(ours, scanned, strict=True):
            found = stopped.restored(candidates)
            own = [each._replace(label=self._indexes[each.label]) for each in found if each.label in self._indexes]
            if self._scores_spans:
                own = _pooled(document.text, own)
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
                odds = _odds(float(scores[:, firsts[words]].max(0).mean()))
                found.append(Candidate(odds, label, int(tokens.starts[first]), int(tokens.ends[last])))
        return found


def _pooled(text: str, candidates: list[Candidate]) -> list[Candidate]:
    """One candidate for each place, with its likeliest type and the chance that it has any.

    A string mostly means one thing in one document, so each occurrence meets the average of them all halfway.
    """
    chances: dict[str, dict[Range, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
    for odds, label, start, end in candidates:
        start = title.end() if (title := _TITLE.match(text, start, end)) else start
        end -= len(stray[0]) if (stray := _STRAY.search(text, start + 1, end)) else 0
        own = chances[" ".join(text[start:end].lower().split())][start, end]
        own[label] = max(own.get(label, 0), sigmoid(odds))
    pooled = []
    for places in chances.values():
        labels = {label for own in places.values() for label in own}
        averages = {label: fmean(own.get(label, 0) for own in places.values()) for label in labels}
        for at, own in places.items():
            halfway = {label: (own.get(label, 0) + average) / 2 for label, average in averages.items()}
            pooled.append(Candidate(_odds(sum(halfway.values())), max(halfway, key=halfway.__getitem__), *at))
    return pooled


def _odds(chance: float) -> float:
    return -math.log(max(1 / max(chance, 1e-6) - 1, 1e-6))


def _split(tag: str) -> tuple[str, str | None]:
    match = _TAG.fullmatch(tag)
    return (match[1] or "I", match[2]) if match and tag != "O" else ("O", None)


def _heading(label: str, wanted: Schema) -> str | None:
    def usual(name: str) -> str:
        return _SYNONYMS.get(name.upper(), name.upper())

    return label if label in wanted.entities else next((n for n in wanted.entities if usual(n) == usual(label)), None)
