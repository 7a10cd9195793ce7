"""The one step between what a model says and what becomes a value."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from verbale.core.labels import new_event, with_labels
from verbale.core.language import detect_language
from verbale.core.records import Document, Filler, Reject, Span
from verbale.core.schema import Role, Schema
from verbale.core.text import Range, fold
from verbale.grounding.accounts import Account, Found, Strings, narrowed
from verbale.grounding.conventions import Convention
from verbale.grounding.habits import learn_habits
from verbale.grounding.locator import Located, Locator, Ranker
from verbale.grounding.merging import merged
from verbale.grounding.occurrences import place_all

_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d)|[;()]")


@dataclass
class Findings:
    """What has been found in a document so far. `known` has the place of each string among the `fillers`.

    Events that are told apart have their own findings, with the `quotes` that tell of them.
    """

    fillers: dict[str, list[Filler]] = field(default_factory=lambda: defaultdict(list))
    rejects: list[Reject] = field(default_factory=list)
    known: dict[str, Range] = field(default_factory=dict)
    events: list[tuple[str, "Findings"]] = field(default_factory=list)
    quotes: list[Span] = field(default_factory=list)

    def places(self) -> set[Range]:
        spans = [span for fillers in self.fillers.values() for filler in fillers for span in filler]
        return {(span.start, span.end) for span in spans or self.quotes}

    def absorb(self, other: "Findings") -> None:
        self.quotes += other.quotes
        for heading, fillers in other.fillers.items():
            self.fillers[heading] += fillers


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
        locator = self._locator(document, part)
        self._place(findings, document, self._located(findings, document, strings, locator, part[0]), locator.language)

    def add_events(self, findings: Findings, document: Document, accounts: Sequence[Account], part: Range) -> None:
        """An event that shares a value's place with one from an earlier part is that one, told of again."""
        locator, earlier = self._locator(document, part), len(findings.events)
        for kind, strings, quotes, _ in accounts:
            own = Findings(rejects=findings.rejects)
            quoted = [(a + part[0], b + part[0]) for quote in quotes for a, b in locator.locate(quote).places[:1]]
            own.quotes = [document.span(*at) for at in quoted]
            located = self._located(own, document, strings, locator, part[0])
            self._place(own, document, narrowed(document.text, located, quoted), locator.language)
            if not (places := own.places()):
                findings.rejects.append(Reject(kind, " ".join(quotes), "an event with nothing that is in the text"))
                continue
            is_single = self.schema.events[kind].per_document == "one"
            same = (
                other
                for number, (name, other) in enumerate(findings.events)
                if name == kind
                and (is_single or places == other.places() or (number < earlier and places & other.places()))
            )
            if told := next(same, None):
                told.absorb(own)
            else:
                findings.events.append((kind, own))

    def annotate(self, document: Document, findings: Findings) -> Document:
        rejects = list(findings.rejects)
        fillers = self._merged(findings, rejects)
        events = [
            replace(new_event(kind, self.schema, self._merged(own, rejects)), passages=own.quotes)
            for kind, own in findings.events
        ]
        annotated = with_labels(document, self.schema, fillers, events or None)
        return replace(annotated, rejects=list({(reject.label, reject.text): reject for reject in rejects}.values()))

    def _locator(self, document: Document, part: Range) -> Locator:
        return Locator(document.text[slice(*part)], detect_language(document.text) or self.schema.language, self._rank)

    def _located(self, findings: Findings, document: Document, strings: Strings, locator: Locator, start: int) -> Found:
        located: dict[str, list[list[Located]]] = defaultdict(list)
        for heading, fillers in strings.items():
            for filler in dict.fromkeys(map(tuple, fillers)):
                values = []
                for string, value in (pair for whole in dict.fromkeys(filler) for pair in _locate(locator, whole)):
                    if value.places:
                        values.append(value._replace(places=[(a + start, b + start) for a, b in value.places]))
                    elif at := findings.known.get(fold(string)):
                        values.append(Located([at], "exact" if document.text[slice(*at)] == string else "normalised"))
                    else:
                        findings.rejects.append(Reject(heading, string, value.reason))
                located[heading] += [values] if values else []
        return located

    def _place(self, findings: Findings, document: Document, located: Found, language: str | None) -> None:
        conventions = self._conventions(language)
        for given, placed in place_all(document, self._labels, located).items():
            for spans in placed:
                is_group = given in self._groups and any(map(conventions[given].counts_several, spans))
                heading = self._groups[given] if is_group else given
                fitted = [(span, conventions[heading].fit(document, span)) for span in spans]
                findings.rejects += [Reject(given, s.text, "excluded by the schema") for s, kept in fitted if not kept]
                if pieces := [piece for _, kept in fitted for piece in kept]:
                    findings.fillers[heading] += conventions[heading].separate(document.text, pieces)
                    findings.known |= {fold(piece.text): (piece.start, piece.end) for piece in pieces}

    def _merged(self, findings: Findings, rejects: list[Reject]) -> dict[str, list[Filler]]:
        fillers = {}
        for heading, found in findings.fillers.items():
            fillers[heading], surplus = merged(found, self._labels[heading])
            rejects += [Reject(heading, span.text, "one value too many for its role", span) for span in surplus]
        return fillers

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
