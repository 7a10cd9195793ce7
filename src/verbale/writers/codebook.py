"""The codebook of a frozen data set: what its labels and columns mean, and how much there is of each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from verbale.core.records import Document
from verbale.core.schema import EntityType, Schema
from verbale.core.text import printable

_MARKUP = re.compile(r"[\\`*\[\]<>|&#~]|(?<![^\W_])_|_(?![^\W_])")
_ISO_DATE = re.compile(r"\d{4}(-\d\d){0,2}(?=$|[T ])")
_LABEL_COLUMNS = ("Label", "Definition", "Guidelines", "Excluded", "Documents", "Values")
_FILES = {
    "documents.jsonl": "One document a line, with its text and labels. Offsets count code points from 0, end excluded.",
    "schema.yaml": "The labels, in the form that Verbale reads.",
    "CITATION.cff": "How to cite this data set.",
    "SHA256SUMS": "A checksum for each file; sha256sum -c SHA256SUMS verifies them.",
}


class Codebook:
    def __init__(self, documents: Iterable[Document], schema: Schema) -> None:
        self.documents = self._failed = self._labelled = 0
        self._schema = schema
        self._dates: set[str] = set()
        self._languages: Counter[str] = Counter()
        self._events: Counter[str] = Counter()
        self._values: Counter[str] = Counter()
        self._holders: Counter[str] = Counter()
        self._headings: dict[tuple[str, ...], str] = {}
        self._files = {name: text for name, text in _FILES.items() if name != "schema.yaml" or schema.labels()}
        self._tables: list[str] = []
        for document in documents:
            self._count(document)

    def add_table(self, file: str, description: str, rows: int, columns: Sequence[tuple[str, str]]) -> None:
        self._files[file] = f"{description} Rows: {rows:,}."
        self._tables += [f"### {_text(file)}", _table(("Column", "Meaning"), columns)]

    def markdown(self, title: str, authors: Sequence[str], version: str, provenance: Sequence[str]) -> str:
        facts = {
            "Authors": "; ".join(authors),
            "Version": version,
            "Documents": f"{self.documents:,}, of which {self._labelled:,} labelled and {self._failed:,} failed",
            "Dates": f"{min(self._dates)} to {max(self._dates)}" if self._dates else "not stated",
            "Languages": ", ".join(f"{name} ({count:,})" for name, count in self._languages.most_common()),
        }
        parts = [f"# {_text(title)}", _list(f"{name}: {value}" for name, value in facts.items())]
        parts += ["## Provenance", _list(provenance)] if provenance else []
        parts += [*self._labels(), "## Files", _table(("File", "Content"), self._files.items())]
        if self._tables:
            parts += [
                "CSV files are UTF-8. A text that a spreadsheet would take for a formula has an apostrophe in front."
            ]
        return "\n\n".join([*parts, *self._tables]) + "\n"

    def _count(self, document: Document) -> None:
        self.documents += 1
        self._failed += document.failed
        self._labelled += document.labelled
        self._languages[str(document.meta.get("lang") or "not stated")] += 1
        if date := _ISO_DATE.match(str(document.meta.get("date"))):
            self._dates.add(date[0])
        values = Counter(self._heading(mention.type) for mention in document.own_mentions)
        for event in document.events or []:
            self._events[event.type] += 1
            for role, fillers in event.roles.items():
                values[self._heading(f"{event.type}.{role}", role)] += len(fillers)
        for name, items in ({} if document.events or document.mentions else document.annotation or {}).items():
            one = (label := self._schema.labels().get(self._heading(name))) and label.fillers == "one"
            values[self._heading(name)] += min(1, len(items)) if one else len(items)
        self._values += values
        self._holders.update(list(+values))

    def _heading(self, *spellings: str) -> str:
        if spellings not in self._headings:
            self._headings[spellings] = next(filter(None, map(self._schema.heading, spellings)), spellings[0])
        return self._headings[spellings]

    def _labels(self) -> Iterator[str]:
        schema = self._schema
        headings = {(label.event, label.name): heading for heading, label in schema.labels().items()}
        if headings or self._values:
            yield "## Labels"
            yield "Values counts the mentions of an entity type, and the fillers of a role: one for each thing named."
        if schema.entities:
            yield "### Entity types"
            yield _table(_LABEL_COLUMNS, (self._row(headings[None, n], kind) for n, kind in schema.entities.items()))
        for name, event in schema.events.items():
            yield f"### Event type {_text(name)}"
            about = {"Definition": event.definition, "Guidelines": event.guidelines, "Events": self._events[name]}
            yield _list(f"{what}: {value}" for what, value in about.items() if value != "")
            rows = ([*self._row(headings[name, n], role), role.fillers, role.spans] for n, role in event.roles.items())
            yield _table((*_LABEL_COLUMNS, "Fillers", "Spans per filler"), rows)
        if others := sorted(set(self._values) - set(headings.values())):
            yield "### Labels that the schema lacks"
            yield _table(_LABEL_COLUMNS, (self._row(heading, EntityType()) for heading in others))

    def _row(self, heading: str, label: EntityType) -> list[str]:
        counts = f"{self._holders[heading]:,}", f"{self._values[heading]:,}"
        return [heading, label.definition, label.guidelines, ", ".join(label.exclude), *counts]


def _text(text: str) -> str:
    """Markdown for exactly these words."""
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {_text(item)}" for item in items)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(map(_text, row))} |" for row in (header, ["---"] * len(header), *rows))
