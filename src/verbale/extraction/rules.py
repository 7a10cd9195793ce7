"""Extraction by word lists and regular expressions, from a YAML file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import yaml
from msgspec.structs import replace

from verbale.core.errors import InputError
from verbale.core.extractor import done
from verbale.core.labels import with_labels
from verbale.core.records import Document, Record, Span
from verbale.core.schema import Schema
from verbale.core.text import Range, fold
from verbale.grounding.merging import merged
from verbale.grounding.words import words_of


class Rule(Record, forbid_unknown_fields=True):
    """`words` match whole, in any letter case. A pattern with a group named `value` gives only that group."""

    words: list[str] = []
    patterns: list[str] = []


class Rules:
    """Labels that have no rule are left `unchecked`, so rules do not vote against them in a committee."""

    def __init__(self, path: Path, schema: Schema) -> None:
        self.name, self.schema, self._labels = path.stem, schema, schema.labels()
        self.words: dict[str, list[str]] = defaultdict(list)
        self._patterns: dict[str, list[re.Pattern[str]]] = {}
        self._phrases: dict[str, set[str]] = defaultdict(set)
        self._lengths: dict[str, set[int]] = defaultdict(set)  # in words, by a phrase's first word
        try:
            rules = msgspec.convert(yaml.load(path.read_bytes(), yaml.BaseLoader), dict[str, Rule])
            for name, rule in rules.items():
                self._add(name, rule)
        except (yaml.YAMLError, msgspec.ValidationError, re.error, RecursionError, LookupError) as error:
            raise InputError(f"The rules in {path} cannot be used: {' '.join(str(error).split())}.") from None

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        return (document if document.failed else self._annotate(document) for document in documents)

    def _add(self, name: str, rule: Rule) -> None:
        if (heading := self.schema.heading(name)) is None:
            raise LookupError(f"the schema has no label {name}; it has {', '.join(self._labels)}")
        self._patterns.setdefault(heading, []).extend(map(re.compile, rule.patterns))
        self.words[heading] += rule.words
        for phrase in rule.words:
            if words := words_of(phrase, None):
                self._phrases[fold(phrase[words[0].start : words[-1].end])].add(heading)
                self._lengths[words[0].key].add(len(words))

    def _annotate(self, document: Document) -> Document:
        places: dict[str, list[Range]] = defaultdict(list)
        for heading, at in self._matches(document.text):
            places[heading].append(at)
        found = {}
        for heading, matches in places.items():
            label = self._labels[heading]
            excluded = set(map(fold, label.exclude))
            spans = [span for span in _longest(document, matches) if fold(span.text) not in excluded]
            found[heading], _ = merged([[span] for span in spans], label)
        annotated = replace(with_labels(document, self.schema, found), rejects=[])
        return done(annotated, self, (heading for heading in self._labels if heading not in self._patterns))

    def _matches(self, text: str) -> Iterator[tuple[str, Range]]:
        for heading, patterns in self._patterns.items():
            for pattern in patterns:
                group = "value" if "value" in pattern.groupindex else 0
                yield from ((heading, m.span(group)) for m in pattern.finditer(text) if (m[group] or "").strip())
        words = words_of(text, None) if self._phrases else []
        for index, first in enumerate(words):
            for length in self._lengths.get(first.key, ()):
                end = words[min(index + length, len(words)) - 1].end
                yield from ((name, (first.start, end)) for name in self._phrases.get(fold(text[first.start : end]), ()))


def _longest(document: Document, places: list[Range]) -> Iterator[Span]:
    """Of matches that overlap, the first, and of those that start together, the longest."""
    reached = 0
    for start, end in sorted(places, key=lambda at: (at[0], -at[1])):
        if start >= reached:
            reached = end
            yield document.span(start, end)
