"""The table of messages, which follows from the documents that are children of a chat."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from verbale.core.chats import ATTACHMENT, is_chat, is_in_chat, mark_of
from verbale.core.errors import InputError
from verbale.store import tables
from verbale.store.database import Database, chunks
from verbale.store.subjects import State, Subject, load

_TIME = re.compile(r"\d{4}(-\d\d(-\d\d(T\d\d(:\d\d(:\d\d)?)?)?)?)?", re.ASCII)


def follow(database: Database, documents: Sequence[Subject]) -> None:
    """Of documents that were just saved."""
    table, children = tables.messages, [each for each in documents if each["parent"]]
    for keys in chunks(each.key for each in children if each.version > 1):
        database.execute(table.delete().where(table.c.document.in_(keys)))
    if not (children := [each for each in children if is_in_chat(each.state)]):
        return
    chats: dict[tuple[str, str], int] = {}
    for ids in chunks({each["parent"] for each in children}):
        within = tables.documents.c.collection.in_({each["collection"] for each in children})
        found = load(database, sa.select(tables.documents).where(within, tables.documents.c.id.in_(ids)))
        chats |= {(each["collection"], each["id"]): each.key for each in found if is_chat(each.state)}
    placed = ((each, chats.get((each["collection"], each["parent"]))) for each in children)
    database.insert(table, [_row(each, chat) for each, chat in placed if chat])


def _row(document: Subject, chat: int) -> tuple[Any, ...]:
    meta = document.state
    written = str(meta.get("time") or meta.get("date") or "")
    time = instant = found[0] if (found := _TIME.match(written)) else None
    if len(written) > len("2024-03-02T21:35:00"):
        with suppress(ValueError, OverflowError):
            if (moment := datetime.fromisoformat(written)).tzinfo:
                instant = moment.astimezone(UTC).isoformat()[:19]
    people = sender_of(meta), _text(meta.get("to"))
    if meta["kind"] == ATTACHMENT:
        return document.key, chat, ATTACHMENT, time, None, *people, None, _text(meta.get("message"))
    mark = mark_of(document["id"], document["parent"])
    return document.key, chat, meta["kind"], time, instant or "", *people, mark, None


def sender_of(meta: State) -> str | None:
    """The sender's id among the participants."""
    return _text(meta.get("account") or meta.get("sender"))


def _text(value: Any) -> str | None:
    return value[:500] if isinstance(value, str) else None


def completed(stored: State, arriving: State) -> State:
    """A document that returns brings the metadata that is missing. A chat gains participants, and a time its zone."""
    meta = arriving | stored
    if not stored:
        return meta
    if is_chat(stored) and is_chat(arriving):
        meta["participants"] = list(dict.fromkeys(map(str, stored["participants"] + arriving["participants"])))
        if isinstance(arriving.get("accounts"), dict) and isinstance(meta["accounts"], dict):
            meta["accounts"] = arriving["accounts"] | meta["accounts"]
        if arriving.get("date"):
            meta["date"] = min(meta["date"], arriving["date"], key=str)
        if stored.get("time_zone") == "unknown":
            meta["time_zone"] = arriving.get("time_zone", "unknown")
    elif is_in_chat(stored) and "time" in stored and str(arriving.get("time")).startswith(str(stored["time"])):
        meta["time"] = arriving["time"]
    return meta


def attachments_of(database: Database, collection: str, ids: Collection[str]) -> dict[int, str]:
    """The key and id of each attachment of these messages."""
    messages, documents = tables.messages.c, tables.documents.c
    query = sa.select(documents.key, documents.id).where(messages.document == documents.key)
    found = (
        query.where(unindexed(documents.collection) == collection, messages.attached_to.in_(some))
        for some in chunks(ids)
    )
    return {key: id for each in found for key, id in database.rows(each)}


def unindexed(column: Any) -> Any:
    """A text column that most rows agree in. SQLite has no statistics, and would otherwise start from its index."""
    return column + ""


def during(time: Any, since: str | None, until: str | None) -> list[Any]:
    """Conditions on a column of times. Both ends count in full: `until` 2024-03 lasts to the end of March."""
    since, until = (given and given.strip().replace(" ", "T") for given in (since, until))
    if wrong := next((given for given in (since, until) if given and not _is_time(given)), None):
        raise InputError(f"Write a time as 2024, 2024-03, 2024-03-02 or 2024-03-02T21:35; not {wrong[:80]!r}.")
    return ([time >= since] if since else []) + ([sa.func.substr(time, 1, len(until)) <= until] if until else [])


def _is_time(given: str) -> bool:
    with suppress(ValueError):
        return bool(_TIME.fullmatch(given) and datetime.fromisoformat(given + "0001-01-01"[len(given) :]))
    return False
