"""One document of the HTML report: its text with highlights, beside its table of values."""

from functools import cached_property
from textwrap import shorten

from verbale.core.labels import Labels, Value, value_text
from verbale.core.records import Document, Span
from verbale.core.text import Finder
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
            told = self._passages(event.passages, caption) if event else ""
            tables += [self._table("Entities", entities), self._table(caption, roles, told)]
        return "".join(tables)

    def _passages(self, passages: list[Span], caption: str) -> str:
        """A row of links to where an event is told of."""
        links = []
        for passage in (span for span in passages if self._is_exact(span)):
            anchor = f"{self._anchor}s{len(self._highlights)}"
            self._highlights.append(Highlight(passage.start, passage.end, anchor, caption, "passage"))
            preview = escape(shorten(passage.text[: 2 * _PREVIEW], _PREVIEW, placeholder="…"))
            links.append(f'<li><a href="#{anchor}" dir="auto">{preview}</a></li>')
        row = f'<tr class="passage"><th scope="row"><span>Told in</span></th>\n<td><ul>{"".join(links)}</ul></td></tr>'
        return row if links else ""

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
