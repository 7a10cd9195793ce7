"""Documents with a pseudonym for each person. Only what is known to be harmless is carried over."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from verbale.core.records import Document, Event, Mention, Span
from verbale.writers.pseudonyms.people import Cut, People

S = TypeVar("S", bound=Span)

_HARMLESS = ("date", "time", "time_zone", "lang", "kind")


def with_title(document: Document) -> str:
    """The text in which people are looked for."""
    return f"{document.text}\n{document.meta.get('title', '')}"


def pseudonymised(document: Document, scope: str, found: Sequence[Mention], people: People) -> Document:
    """`found` has the people and identifiers in `with_title(document)`. Ids hold within their `scope`."""
    known, length = people.in_document(document, found), len(document.text)
    cuts = people.cuts(with_title(document), known, found)
    text = _Rewritten(document.text, [cut for cut in cuts if cut.start < length])
    title = [
        cut._replace(start=max(0, cut.start - length - 1), end=cut.end - length - 1)
        for cut in cuts
        if cut.end > length + 1
    ]

    def scrubbed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(scrubbed, value))
        if isinstance(value, str):
            return _Rewritten(value, people.cuts(value, known)).text
        return None if isinstance(value, dict) else value

    def mention(old: Mention) -> Mention:
        new, entity = text.span(old), old.entity and people.alias("entity", old.entity)
        normalised = old.normalised if new.text == old.text else None
        return replace(new, id=None, meta={}, entity=entity, normalised=normalised and replace(normalised, evidence=[]))

    def event(old: Event) -> Event:
        return Event(
            old.type,
            roles={role: [list(map(text.span, each)) for each in fillers] for role, fillers in old.roles.items()},
            values={name: scrubbed(value) for name, value in old.values.items()},
            evidence={name: list(map(text.span, spans)) for name, spans in old.evidence.items()},
            trigger=old.trigger and text.span(old.trigger),
            passages=list(map(text.span, old.passages)),
            incident=old.incident and people.alias("incident", old.incident),
            modality=old.modality,
            details={name: replace(detail, by=None) for name, detail in old.details.items()},
        )

    meta = {name: scrubbed(document.meta[name]) for name in _HARMLESS if name in document.meta}
    if "title" in document.meta:
        meta["title"] = _Rewritten(str(document.meta["title"]), title).text
    if "sender" in document.meta:
        meta["sender"] = people.named(str(document.meta["sender"]))
    if isinstance(participants := document.meta.get("participants"), list):
        meta["participants"] = [people.named(str(name)) for name in participants]
    return Document(
        people.alias("document", (scope, document.id)),
        text.text,
        meta,
        document.status,
        parent=document.parent and people.alias("document", (scope, document.parent)),
        mentions=document.mentions and list(map(mention, document.mentions)),
        events=document.events and list(map(event, document.events)),
        incidents=[people.alias("incident", id) for id in document.incidents],
        sections=[replace(text.span(section), id=None, meta={}) for section in document.sections],
        unchecked=document.unchecked,
        made_by=document.made_by and ["model"],
    )


class _Rewritten:
    """A text with cuts made, in order, and where its spans have gone. One that reaches into a cut covers all of it."""

    def __init__(self, original: str, cuts: Sequence[Cut]) -> None:
        self._cuts, self._placed = cuts, list[tuple[int, int]]()
        parts, done, length = list[str](), 0, 0
        for cut in cuts:
            parts += original[done : cut.start], cut.pseudonym
            start = length + cut.start - done
            done, length = cut.end, start + len(cut.pseudonym)
            self._placed.append((start, length))
        self.text = "".join([*parts, original[done:]])

    def span(self, old: S) -> S:
        start = self._moved(old.start, bisect_right(self._cuts, old.start, key=lambda cut: cut.start) - 1, 0)
        end = max(start, self._moved(old.end, bisect_left(self._cuts, old.end, key=lambda cut: cut.start) - 1, 1))
        return replace(old, text=self.text[start:end], start=start, end=end, votes=[])

    def _moved(self, offset: int, last: int, side: int) -> int:
        if last < 0:
            return offset
        beyond = offset - self._cuts[last].end
        return self._placed[last][1] + beyond if beyond >= 0 else self._placed[last][side]
