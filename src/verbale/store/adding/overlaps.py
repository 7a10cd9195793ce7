"""Recognises another export of a chat that a collection has, by the messages that the two share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from verbale.core.chats import ATTACHMENT, MESSAGE, is_chat, is_in_chat, mark_of
from verbale.core.records import Document
from verbale.core.text import text_digest
from verbale.store import tables
from verbale.store.adding.intake import Entry
from verbale.store.chats.messages import sender_of
from verbale.store.database import Database, Row, chunks
from verbale.store.subjects import Subject, find

_CONVINCING = 10  # shared messages that show one chat, even if some of its people have other names now
_CANDIDATES = 20
_REPEAT = re.compile(r"~\d+$")  # what a reader adds to the id of a chat that an earlier file had too


class Overlaps:
    def __init__(self, database: Database, collection: str) -> None:
        self._database, self._collection = database, collection
        self._ids: dict[str, str] = {}  # of the chats that continue another, to that one's
        self._sources: dict[str, str] = {}  # the file that each chat last came in
        self._files: set[str] = set()
        self._was_empty = not database.rows(sa.select(tables.messages.c.document).limit(1))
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
        said = {mark_of(each.id, chat.id): each for each in messages if each.meta["kind"] == MESSAGE}
        if any(self._unsaved[mark] != source for mark in self._unsaved.keys() & said.keys()):
            yield None
        self._files.add(source)
        if not self._was_empty or len(self._files) > 1:  # a file's own chats are all different
            id, rows = self._match(chat, id, said, source)
            if formerly := len(rows) >= _CONVINCING and _renamed(rows, said):
                entries[0] = replace(chat, meta=chat.meta | {"formerly": formerly}), entries[0][1]
        self._sources[id] = source
        self._ids.pop(chat.id, None)
        if id != chat.id:
            self._ids[chat.id] = id
        yield from map(self._moved, entries) if self._ids else entries
        self._unsaved |= dict.fromkeys(said, source)

    def _match(self, chat: Document, id: str, said: dict[str, Document], source: str) -> tuple[str, list[Row]]:
        """The chat's id in the collection, and the rows of those of its messages that are there."""
        database, messages, identifier = self._database, tables.messages.c, chat.meta.get("identifier")
        query = sa.select(messages.chat, messages.mark, messages.sender, messages.instant, messages.document)

        def shared(*where: Any) -> dict[int, list[Row]]:
            found = defaultdict(list)
            for marks in chunks(said):
                for row in database.rows(query.where(messages.mark.in_(marks), *where).limit(_CANDIDATES * len(marks))):
                    found[row.chat].append(row)
            return found

        if own := find(database, tables.documents, collection=self._collection, id=id):
            rows = shared(messages.chat + 0 == own.key)[own.key]  # found by their marks, not by their chat
            if identifier or not rows or self._continues(own, chat, rows, said):
                return id, rows
        for key, rows in sorted(shared().items(), key=lambda found: -len(found[1]))[:_CANDIDATES]:
            old = find(database, tables.documents, collection=self._collection, key=key)
            if not old or self._sources.get(old["id"]) == source or old.state.get("app") != chat.meta.get("app"):
                continue
            is_another = identifier and old.state.get("identifier") not in (None, identifier)
            if not is_another and self._continues(old, chat, rows, said):
                return old["id"], rows
        return f"{id}-{text_digest(' '.join(said))[:6]}" if own else id, []

    def _continues(self, old: Subject, chat: Document, rows: list[Row], said: dict[str, Document]) -> bool:
        """One message may be sent to many chats. So the people must agree, and so must most of the common stretch."""
        agreeing = {row.sender for row in rows if row.sender == sender_of(said[row.mark].meta)}
        people = set(map(str, chat.meta["participants"]))
        if not (
            len(agreeing) > 1
            or (agreeing and len(rows) >= _CONVINCING and len({row.sender for row in rows}) > 1)
            or (len(people) > 1 and people == set(map(str, old.state["participants"])))
            or (agreeing and old["title"] == chat.meta.get("title"))
        ):
            return False
        messages, marks = tables.messages, {row.mark for row in rows}
        order, places = sa.tuple_(messages.c.instant, messages.c.document), sorted(row[-2:] for row in rows)

        def count(*where: Any) -> int:
            return self._database.count(messages, messages.c.chat == old.key, messages.c.kind == MESSAGE, *where)

        before, after = count(order < places[0]), count(order > places[-1])
        first, *_, last = [at for at, mark in enumerate(said) if mark in marks] * 2
        within = (last - first + 1) + (count() - before - after) - 2 * len(rows)
        return 2 * (min(first, before) + within + min(len(said) - 1 - last, after)) < len(rows)

    def _moved(self, entry: Entry) -> Entry:
        document, source = entry

        def moved(id: str) -> str:
            chat, slash, rest = id.partition("/")
            return self._ids.get(chat, chat) + slash + rest

        id, parent = moved(document.id), document.parent and moved(document.parent)
        if (id, parent) == (document.id, document.parent):
            return entry
        links = {name: moved(str(document.meta[name])) for name in ("reply_to", "message") if name in document.meta}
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
