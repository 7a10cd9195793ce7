"""The columns and rows that SQL and search read. They follow from states, in the transaction that saves those."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from verbale.core.chats import is_in_chat
from verbale.core.words import words_of
from verbale.store import postings, tables
from verbale.store.chats import messages, participants
from verbale.store.database import Database, chunks
from verbale.store.incidents import following
from verbale.store.incidents.summaries import event_value_rows
from verbale.store.layers import ANNOTATIONS, annotations_of
from verbale.store.limits import to_json
from verbale.store.records import MAIN
from verbale.store.reviewing import queue
from verbale.store.subjects import Delta, State, Subject
from verbale.store.triaging import standing

Saved = Sequence[tuple[Subject, Delta]]

FACET_PARTS = 4  # each part of a document's facets is saved by itself
_OF_DOCUMENT, _OF_ANNOTATIONS, _OF_INCIDENTS, _OF_TRIAGE = range(FACET_PARTS)
_NOT_FACETS = {"title", "date", "date_text", "sha256", "line", "row", "item"}
_NOT_OF_MESSAGES = _NOT_FACETS | {"time", "time_text", "edited", "reply_to", "message", "attachments", "names", "to"}
_IDS, _FACET_LENGTH = ("collection", "entity", "incident"), 200
_DATE = re.compile(r"\d{4}(-\d\d(-\d\d)?)?(?=$|[T ])", re.ASCII)


def columns(table: sa.Table, state: State) -> dict[str, Any]:
    if table is tables.documents:
        title, date, lang = (
            None if state.get(name) is None else str(state[name]) for name in ("title", "date", "lang")
        )
        day = _DATE.match(date or "")
        return {"title": title, "date": day and day[0], "lang": lang}
    if table is tables.sets:
        return {"present": bool(state), "reviewed": "reviewed" in state}
    if table is tables.reviews:
        return {"pending": state.get("pending", False)}
    if table is tables.entities:
        names = [state.get("name", ""), *state.get("aliases", [])]
        return {name: state.get(name) for name in ("name", "type", "description")} | {
            "aliases": "; ".join(names[1:]),
            "meta": to_json(state.get("meta", {})),
            "spellings": "".join(f" {word}" for name in names for word in words_of(name)),
        }
    return {}


def follow(database: Database, table: sa.Table, saved: Saved) -> None:
    queue.follow(database, table, saved)
    if table is tables.sets:
        _save_annotations(database, saved)
    _save_incident_facets(database, following.follow(database, table, saved))
    if table is tables.documents:
        save_facets(
            database, _OF_DOCUMENT, [(each.key, each.version == 1, _document_facets(each)) for each, _ in saved]
        )
        edited = [each.key for each, delta in saved if each.version > 1 and {"title", "lang"} & set(delta.keys())]
        postings.reindex(database, edited)
        messages.follow(database, [each for each, _ in saved])
    elif table is tables.sets:
        participants.follow(database, [each for each, _ in saved if each["name"] == participants.SET])
        main = [
            (each["document"], each.version == 1 and not delta.replaced, _set_facets(each.state))
            for each, delta in saved
            if each["name"] == MAIN
        ]
        save_facets(database, _OF_ANNOTATIONS, main)
        follow_triage(database, [each["document"] for each, delta in saved if "reviewed" in delta.keys()])  # noqa: SIM118
    elif table is tables.verdicts:
        follow_triage(database, [each["document"] for each, _ in saved if each["kind"] == standing.TRIAGE])


def follow_triage(database: Database, documents: Iterable[int], changed: bool = False) -> None:
    for keys in chunks(documents):
        follow_standing(database, standing.settle(database, keys, keys if changed else ()))


def follow_standing(database: Database, keys: list[int]) -> None:
    """Of documents that were set aside or brought back, or found to be copies or not."""
    marks = {"set aside": standing.aside_among(database, keys), "copy": standing.originals_of(database, keys)}
    lines = [(key, False, [("triage", mark) for mark, marked in marks.items() if key in marked]) for key in keys]
    save_facets(database, _OF_TRIAGE, lines)
    queue.recheck(database, keys)
    _save_incident_facets(database, following.follow_documents(database, keys))


def _save_incident_facets(database: Database, found: following.Faceted) -> None:
    save_facets(database, _OF_INCIDENTS, [(key, False, [("incident", id) for id in ids]) for key, ids in found.items()])


def _save_annotations(database: Database, saved: Saved) -> None:
    """Only the rows of the annotations that changed are replaced."""
    gone, spans, events, fillers, values = [], [], [], list[tuple[Any, ...]](), list[tuple[Any, ...]]()
    for subject, delta in saved:
        for key in delta.keys():  # noqa: SIM118
            kind, _, id = key.partition(":")
            if kind in ANNOTATIONS and key in delta.replaced:
                gone.append({"owner": subject.key, "annotation": id})
            if kind not in ANNOTATIONS or (item := subject.state.get(key)) is None:
                continue
            meta = to_json(item["meta"]) if "meta" in item else None
            if kind == "event":
                events.append((subject.key, id, item["type"], item.get("incident"), meta, item.get("modality")))
                values += event_value_rows(subject.key, item)
                fillers += _filler_rows(subject.key, id, item)
            else:
                value = (own["value"], to_json(own)) if (own := item.get("normalised")) else (None, None)
                spans.append((subject.key, id, kind, item["type"], *_span(item), item.get("entity"), meta, *value))
    made = (tables.spans, spans), (tables.events, events), (tables.fillers, fillers), (tables.event_values, values)
    for table, rows in made:
        same = (table.c.set == sa.bindparam("owner")) & (table.c.id == sa.bindparam("annotation"))
        database.execute(table.delete().where(same), gone)
        database.insert(table, rows)


def _span(span: State) -> tuple[Any, ...]:
    return span["start"], span["end"], span["text"], span.get("score")


def _filler_rows(set_key: int, id: str, event: State) -> Iterator[tuple[Any, ...]]:
    for role, fillers in event.get("roles", {}).items():
        if fillers:
            cell = "; ".join([" | ".join([span["text"] for span in filler]) for filler in fillers])
            spans = [(number, span) for number, filler in enumerate(fillers, 1) for span in filler]
            for position, (number, span) in enumerate(spans):
                yield set_key, id, role, position, number, *_span(span), None if position else cell


Facets = list[tuple[str, str]]


def _document_facets(document: Subject) -> Facets:
    facets = [("collection", document["collection"]), ("date", document["date"] or "")]
    skipped = _NOT_OF_MESSAGES if document["parent"] and is_in_chat(document.state) else _NOT_FACETS
    for name, given in document.state.items():
        if name not in skipped:
            for value in given if isinstance(given, list) else [given]:
                if isinstance(value, str | int | float):
                    facets.append((f"meta.{name}", value if isinstance(value, str) else to_json(value)))
    return facets


def _set_facets(state: State) -> Facets:
    facets = [("reviewed_by", state["reviewed"]["by"])] if "reviewed" in state else []
    for kind, item in annotations_of(state):
        type = item["type"]
        facets.append(("type", type))
        if kind == "mention":
            facets += (f"mention.{type}", item["text"]), ("entity", item.get("entity", ""))
        for role, fillers in item.get("roles", {}).items():
            facets += [(f"{type}.{role}", span["text"]) for filler in fillers for span in filler]
    return facets


def save_facets(database: Database, part: int, saved: list[tuple[int, bool, Facets]]) -> None:
    """Each facet is a line: its field, a tab, its value."""
    if not saved:
        return
    table, clock = tables.facets, database.advance("clock")
    for keys in chunks(document for document, is_new, _ in saved if not is_new):
        database.execute(table.delete().where(table.c.document.in_(keys), table.c.part == part))
    database.insert(table, [(document, part, clock, _lines(facets)) for document, _, facets in saved])


def facet_key(line: str) -> str:
    """Values count as one whatever their letter case, unless they are ids."""
    field, _, value = line.partition("\t")
    return line if field in _IDS else f"{field}\t{value.casefold()}"


@lru_cache(maxsize=2**16)
def _line(field: str, value: str) -> tuple[str, str]:
    line = f"{' '.join(field.split())}\t{' '.join(value.split())}"
    return facet_key(line), line


def _lines(facets: Facets) -> str:
    kept = [_line(field, value) for field, value in facets if value and (len(value) <= _FACET_LENGTH or field in _IDS)]
    return "\n".join(dict(reversed(kept)).values())
