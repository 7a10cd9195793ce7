"""The one step between what a model says and what becomes a value."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from verbale.core.labels import with_labels
from verbale.core.language import detect_language
from verbale.core.records import Document, Filler, Reject
from verbale.core.schema import Role, Schema
from verbale.core.text import Range, fold
from verbale.grounding.conventions import Convention
from verbale.grounding.habits import learn_habits
from verbale.grounding.locator import Located, Locator, Ranker
from verbale.grounding.merging import merged
from verbale.grounding.occurrences import place_all

Strings = Mapping[str, list[list[str]]]
"""Under each heading, its fillers as strings."""

_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d)|[;()]")


@dataclass
class Findings:
    """What has been found in a document so far. `known` has the place of each string among the `fillers`."""

    fillers: dict[str, list[Filler]] = field(default_factory=lambda: defaultdict(list))
    rejects: list[Reject] = field(default_factory=list)
    known: dict[str, Range] = field(default_factory=dict)


class Grounder:
    def __init__(self, schema: Schema, examples: Sequence[Document] = (), rank: Ranker | None = None) -> None:
        self.schema, self._examples, self._rank, self._labels = schema, examples, rank, schema.labels()
        self._by_language: dict[str | None, dict[str, Convention]] = {}
        headings = {(label.event, label.name): heading for heading, label in self._labels.items()}
        self._groups = {
            heading: headings[label.event, details.group]
            for heading, label in self._labels.items()
            if isinstance(details := schema.describe(label), Role) and details.group
        }

    def __call__(self, document: Document, strings: Strings) -> Document:
        """The document with these strings as its labels, and with rejects for those that cannot be."""
        findings = Findings()
        self.add(findings, document, strings, (0, len(document.text)))
        return self.annotate(document, findings)

    def add(self, findings: Findings, document: Document, strings: Strings, part: Range) -> None:
        """Ground what was said about a part of the text. It may also name what was found in earlier parts."""
        language = detect_language(document.text) or self.schema.language
        locator, conventions = Locator(document.text[slice(*part)], language, self._rank), self._conventions(language)
        located: dict[str, list[list[Located]]] = defaultdict(list)
        for heading, fillers in strings.items():
            for filler in dict.fromkeys(map(tuple, fillers)):
                values = []
                for string, value in (pair for whole in dict.fromkeys(filler) for pair in _locate(locator, whole)):
                    if value.places:
                        values.append(value._replace(places=[(a + part[0], b + part[0]) for a, b in value.places]))
                    elif at := findings.known.get(fold(string)):
                        values.append(Located([at], "exact" if document.text[slice(*at)] == string else "normalised"))
                    else:
                        findings.rejects.append(Reject(heading, string, value.reason))
                located[heading] += [values] if values else []
        for given, placed in place_all(document, self._labels, located).items():
            for spans in placed:
                is_group = given in self._groups and any(map(conventions[given].counts_several, spans))
                heading = self._groups[given] if is_group else given
                fitted = [(span, conventions[heading].fit(document, span)) for span in spans]
                findings.rejects += [Reject(given, s.text, "excluded by the schema") for s, kept in fitted if not kept]
                if pieces := [piece for _, kept in fitted for piece in kept]:
                    findings.fillers[heading] += conventions[heading].separate(document.text, pieces)
                    findings.known |= {fold(piece.text): (piece.start, piece.end) for piece in pieces}

    def annotate(self, document: Document, findings: Findings) -> Document:
        fillers, rejects = {}, list(findings.rejects)
        for heading, found in findings.fillers.items():
            fillers[heading], surplus = merged(found, self._labels[heading])
            rejects += [Reject(heading, span.text, "one value too many for its role", span) for span in surplus]
        distinct = {(reject.label, reject.text): reject for reject in rejects}
        return replace(with_labels(document, self.schema, fillers), rejects=list(distinct.values()))

    def _conventions(self, language: str | None) -> dict[str, Convention]:
        if language not in self._by_language:
            habits = learn_habits(self._examples, self.schema, language)
            self._by_language[language] = {
                heading: Convention(label, self.schema.describe(label), habits[heading], language)
                for heading, label in self._labels.items()
            }
        return self._by_language[language]


def _locate(locator: Locator, string: str) -> Iterator[tuple[str, Located]]:
    """A string that is not in the text may be a list of strings that all are."""
    if not (whole := locator.literal(string)).places:
        items = [(item, locator.literal(item)) for item in filter(None, map(str.strip, _SEPARATOR.split(string)))]
        if len(items) > 1 and all(found.places for _, found in items):
            yield from items
            return
        whole = locator.locate(string)
    yield string, whole
