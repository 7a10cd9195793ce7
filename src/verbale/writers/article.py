"""One document of the HTML report: its text with highlights, beside its table of values."""

from functools import cached_property
from textwrap import shorten

from verbale.core.labels import Labels, Value, value_text
from verbale.core.records import Document, Event, Span
from verbale.core.schema import MODALITY
from verbale.core.text import Finder
from verbale.core.variables import as_cell, is_known
from verbale.writers.highlights import Highlight, escape, marked
from verbale.writers.spool import Spool

_PREVIEW = 60  # characters of a passage


class Article:
    """`styles` gives each label its CSS classes."""

    def __init__(self, number: int, document: Document, spool: Spool, styles: dict[str, str]) -> None:
        self._anchor, self._document, self._spool, self._styles = f"d{number}", document, spool, styles
        self._highlights: list[Highlight] = []

    def html(self) -> str:
        document, meta = self._document, self._document.meta
        tables = self._tables()
        states = {
            "failed": document.failed,
            "values": tables,
            "empty": document.labelled and not (tables or document.failed),
            "warned": document.warnings or document.rejects,
        }
        title = meta.get("title") or document.id
        facts = dict.fromkeys(map(str, filter(None, [document.id, meta.get("date"), meta.get("source")])))
        aside = tables or ('<p class="quiet">Nothing found.</p>' if states["empty"] else "")
        language = f' lang="{escape(self._spool.schema.language or "")}"'
        text = f'<div class="text" dir="auto"{language}>{marked(document.text, self._highlights)}</div>'
        return (
            f'<article id="{self._anchor}" class="{" ".join(state for state, holds in states.items() if holds)}">\n'
            f'<header><h2 dir="auto">{escape(title)}</h2>\n<p class="quiet">'
            + " · ".join(f"<bdi>{escape(fact)}</bdi>" for fact in facts if fact != title)
            + f"</p></header>\n{self._notes()}\n"
            + (text if document.text else "")
            + (f'\n<div class="found">{aside}</div>' if aside else "")
            + "</article>\n"
        )

    def _notes(self) -> str:
        document = self._document
        notes = [("failure", "Failed", document.error or "no cause was given")] if document.failed else []
        notes += [("warning", "Warning", warning) for warning in document.warnings]
        notes += [("warning", "Rejected", f"{item.label} “{item.text}”: {item.reason}") for item in document.rejects]
        return "".join(f'<p class="note {kind}"><b>{name}</b> {escape(note)}</p>' for kind, name, note in notes)

    def _tables(self) -> str:
        schema, tables = self._spool.schema, []
        for number, (event, found) in enumerate(self._spool.parts(self._document), 1):
            entities = {heading: fillers for heading, fillers in found.items() if heading in schema.entities}
            roles = {heading: fillers for heading, fillers in found.items() if heading not in entities}
            several = len(self._document.events or []) > 1
            caption = "Roles" if not event else f"{event.type} {number}" if several else event.type
            told = self._derived_rows(event, caption) if event else ""
            tables += [self._table("Entities", entities), self._table(caption, roles, told)]
        return "".join(tables)

    def _derived_rows(self, event: Event, caption: str) -> str:
        """The event's typed values, each with its quotations, and where it is told of."""
        cells = {
            name: [escape(as_cell(value, event.details.get(name))), *self._quotes(event.evidence.get(name, []), name)]
            for name, value in (event.values | {MODALITY: event.modality}).items()
            if is_known(value)
        }
        cells["Told in"] = self._quotes(event.passages, caption)
        return "".join(
            f'<tr class="passage"><th scope="row"><span>{escape(name)}</span></th>\n'
            f"<td><ul><li>{' '.join(f'<span>{item}</span>' for item in items)}</li></ul></td></tr>"
            for name, items in cells.items()
            if items
        )

    def _quotes(self, spans: list[Span], label: str) -> list[str]:
        """Links to stretches of the text, which stand out only when they are followed."""
        links = []
        for span in filter(self._is_exact, spans):
            anchor = f"{self._anchor}s{len(self._highlights)}"
            self._highlights.append(Highlight(span.start, span.end, anchor, label, "passage"))
            preview = escape(shorten(span.text[: 2 * _PREVIEW], _PREVIEW, placeholder="…"))
            links.append(f'<a href="#{anchor}" dir="auto">{preview}</a>')
        return links

    def _is_exact(self, span: Span) -> bool:
        text = self._document.text
        return 0 <= span.start < span.end <= len(text) and text[span.start : span.end] == span.text

    def _table(self, caption: str, labels: Labels, last_rows: str = "") -> str:
        named = [(self._spool.names[heading], fillers) for heading, fillers in labels.items() if fillers]
        rows = "".join(
            f'<tr class="{self._styles[heading]}"><th scope="row"><span>{escape(heading)}</span></th>\n<td><ul>'
            + "".join(f"<li>{' '.join(self._value(heading, value) for value in filler)}</li>\n" for filler in fillers)
            + "</ul></td></tr>"
            for heading, fillers in named
        )
        rows += last_rows
        return rows and f"<table><caption>{escape(caption)}</caption>\n{rows}</table>"

    def _value(self, heading: str, value: Value) -> str:
        """A link to the value's highlight. A string with no offsets is highlighted wherever it occurs."""
        text, first = escape(value_text(value)), len(self._highlights)
        if isinstance(value, Span):
            ranges = [(value.start, value.end)] if self._is_exact(value) else []
        else:
            ranges = self._finder.find(value)
        self._highlights += [
            Highlight(start, end, f"{self._anchor}s{number}", heading, self._styles[heading])
            for number, (start, end) in enumerate(ranges, first)
        ]
        if not text:
            return "<span><small>empty</small></span>"
        if not ranges:
            return f"<span><bdi>{text}</bdi> <small>not found in the text</small></span>"
        details = []
        if isinstance(value, Span):
            details += [f"{value.score:.0%}"] if value.score is not None else []
            details += [f"p.&nbsp;{value.page}"] if value.page is not None else []
        small = f"&nbsp;<small>{', '.join(details)}</small>" if details else ""
        return f'<span><a href="#{self._highlights[first].anchor}" dir="auto">{text}</a>{small}</span>'

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._document.text)
