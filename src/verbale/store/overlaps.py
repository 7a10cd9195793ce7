"""Recognises another export of a chat that a collection has, by the messages that the two share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from verbale.core.chats import ATTACHMENT, MESSAGE, is_chat, is_in_chat, mark_of
from verbale.core.records import Document
from verbale.store import tables
from verbale.store.database import Database, Row, chunks
from verbale.store.intake import Entry
from verbale.store.messages import sender_of
from verbale.store.subjects import Subject, find

_CONVINCING = 10  # shared messages that show one chat, even if its people have other names now
_REPEAT = re.compile(r"~\d+$")  # what a reader adds to the id of a chat that an earlier file had too


class Overlaps:
    def __init__(self, database: Database, collection: str) -> None:
        self._database, self._collection = database, collection
        self._ids: dict[str, str] = {}  # of the chats that continue another, to that one's
        self._sources: dict[str, str] = {}  # the file that each chat last came in
        self._unsaved: dict[str, str] = {}  # the marks in the batch that is being gathered, to their file

    def resolved(self, entries: Iterable[Entry]) -> Iterator[Entry | None]:
        """The entries, each chat under the id that the collection has for it. At None, save all that came before."""
        held: list[Entry] = []
        for entry in entries:
            document = entry[0]
            if held and not (document.parent == held[0][0].id and _is_message(document)):
                yield from self._placed(held)
                held = []
            if held or is_chat(document.meta):
                held.append(entry)
            else:
                yield self._moved(entry) if self._ids else entry
        yield from self._placed(held) if held else ()

    def saved(self) -> None:
        self._unsaved.clear()

    def _placed(self, entries: list[Entry]) -> Iterator[Entry | None]:
        chat, *messages = (document for document, _ in entries)
        id, source = _REPEAT.sub("", chat.id), str(chat.meta.get("source"))
        if not chat.meta.get("identifier"):
            said = {mark_of(each.id, chat.id): each for each in messages if each.meta["kind"] == MESSAGE}
            if any(self._unsaved[mark] != source for mark in self._unsaved.keys() & said.keys()):
                yield None
            id, formerly = self._match(chat, id, said, source)
            if formerly:
                entries[0] = replace(chat, meta=chat.meta | {"formerly": formerly}), entries[0][1]
        else:
            said = {}
        self._sources[id] = source
        self._ids.pop(chat.id, None)
        if id != chat.id:
            self._ids[chat.id] = id
        yield from map(self._moved, entries) if self._ids else entries
        self._unsaved |= dict.fromkeys(said, source)

    def _match(self, chat: Document, id: str, said: dict[str, Document], source: str) -> tuple[str, dict[str, str]]:
        """The chat's id in the collection, and the ids there of the participants who have been renamed since."""
        messages, shared = tables.messages.c, defaultdict(list)
        query = sa.select(messages.chat, messages.mark, messages.sender, messages.instant, messages.document)
        for marks in chunks(said):
            for row in self._database.rows(query.where(messages.mark.in_(marks), messages.kind == MESSAGE)):
                shared[row.chat].append(row)
        own = find(self._database, tables.documents, collection=self._collection, id=id) if shared else None
        for key in [own.key] if own else sorted(shared, key=lambda key: -len(shared[key]))[:5]:
            old, rows = own or find(self._database, tables.documents, collection=self._collection, key=key), shared[key]
            if not old or old.state.get("app") != chat.meta.get("app"):
                continue
            if own or (self._sources.get(old["id"]) != source and self._continues(old, chat, rows, said)):
                return old["id"], _renamed(rows, said) if len(rows) >= _CONVINCING else {}
        return id, {}

    def _continues(self, old: Subject, chat: Document, rows: list[Row], said: dict[str, Document]) -> bool:
        """One message may be sent to many chats. So the people must agree, and so must most of the common stretch."""
        agreeing = {row.sender for row in rows if row.sender == sender_of(said[row.mark].meta)}
        people = set(map(str, chat.meta["participants"]))
        if not (
            len(agreeing) > 1
            or (len(rows) >= _CONVINCING and len({row.sender for row in rows}) > 1)
            or (len(people) > 1 and people == set(map(str, old.state["participants"])))
            or old["title"] == chat.meta.get("title")
        ):
            return False
        messages, marks = tables.messages, {row.mark for row in rows}
        order, places = sa.tuple_(messages.c.instant, messages.c.document), sorted(row[-2:] for row in rows)

        def count(*where: Any) -> int:
            return self._database.count(messages, messages.c.chat == old.key, messages.c.kind == MESSAGE, *where)

        before, after = count(order < places[0]), count(order > places[-1])
        first, *_, last = [at for at, mark in enumerate(said) if mark in marks] * 2
        within = (last - first + 1) + (count() - before - after) - 2 * len(rows)
        return min(first, before) + within + min(len(said) - 1 - last, after) <= len(rows)

    def _moved(self, entry: Entry) -> Entry:
        document, source = entry

        def moved(id: str) -> str:
            chat, slash, rest = id.partition("/")
            return self._ids.get(chat, chat) + slash + rest

        if (id := moved(document.id)) == document.id:
            return entry
        links = {name: moved(str(document.meta[name])) for name in ("reply_to", "message") if name in document.meta}
        parent = document.parent and moved(document.parent)
        return replace(document, id=id, parent=parent, meta=document.meta | links), source


def _is_message(document: Document) -> bool:
    return is_in_chat(document.meta) and document.meta["kind"] != ATTACHMENT


def _renamed(rows: list[Row], said: dict[str, Document]) -> dict[str, str]:
    """For each name in the new export, who wrote most of its shared messages in the old one, if that is another."""
    writers: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for row in rows:
        meta = said[row.mark].meta
        writers[str(meta.get("sender")), sender_of(meta)][row.sender] += 1
    likeliest = ((name, id, *old.most_common(1)[0]) for (name, id), old in writers.items())
    return {name: was for name, id, was, count in likeliest if was != id and count > 1}
