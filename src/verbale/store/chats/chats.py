"""Listing chats, and reading one page by page."""

import builtins
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from msgspec import Struct

from verbale.core.chats import ATTACHMENT, is_chat
from verbale.core.errors import NotFoundError
from verbale.core.records import Document
from verbale.store import limits, tables
from verbale.store.changes import Part
from verbale.store.chats.messages import attachments_of, during, unindexed
from verbale.store.chats.participants import SET, WROTE, meant_by
from verbale.store.documents import annotated_documents
from verbale.store.lookup import document_named, named
from verbale.store.records import MAIN, Listing, Meta
from verbale.store.subjects import Subject, load


class Participant(Struct):
    """`uri` is that of the mention that links them to their `entity`, by which they can be split off from it."""

    uri: str
    name: str
    account: str | None
    entity: str | None
    messages: int


class Chat(Struct):
    """`first` and `last` are the times of its messages, on the clock that the export shows."""

    uri: str
    collection: str
    id: str
    title: str | None
    participants: list[Participant]
    messages: int
    first: str | None
    last: str | None
    meta: Meta


class Message(Struct):
    """`entity` is the sender's. The documents come with their annotations."""

    uri: str
    entity: str | None
    document: Document
    attachments: list[Document]


class Chats(Part):
    def list(
        self,
        collection: str | None = None,
        *,
        participant: str | None = None,
        offset: int = 0,
        limit: int = limits.PAGE_SIZE,
    ) -> Listing[Chat]:
        """In the order in which they were added. `participant` is a name, a phone number or an entity's id."""
        database, documents = self._database, tables.documents
        with database.reading():
            keys = sa.select(tables.sets.c.document).filter_by(name=SET)
            if participant:
                keys = sa.select(tables.participants.c.chat).where(meant_by(database, participant))
            query = sa.select(documents).where(documents.c.key.in_(keys)).order_by(documents.c.key)
            if collection is not None:
                query = query.where(
                    unindexed(documents.c.collection) == named(database, tables.collections, collection)["name"]
                )
            page, total = self._page(query, offset, limit)
            return Listing(self._records(load(database, page)), total, offset)

    def get(self, id: str, *, collection: str = MAIN) -> Chat:
        with self._database.reading():
            return self._records([self._chat(collection, id)])[0]

    def messages(
        self,
        id: str,
        *,
        collection: str = MAIN,
        sender: str | None = None,
        since: str | None = None,
        until: str | None = None,
        around: str | None = None,
        offset: int = 0,
        limit: int = limits.PAGE_SIZE,
    ) -> Listing[Message]:
        """In the order in which they were sent. `around` is the id of a message or attachment to centre the page on."""
        database, messages = self._database, tables.messages
        with database.reading():
            chat, order = self._chat(collection, id).key, (messages.c.instant, messages.c.document)
            where = [messages.c.chat == chat, messages.c.instant.is_not(None), *during(messages.c.time, since, until)]
            if sender:
                senders = sa.select(tables.participants.c.id).filter_by(chat=chat).where(meant_by(database, sender))
                where.append(messages.c.sender.in_(database.column(senders)))
            if around:
                found = document_named(database, collection, around)
                if found.state.get("kind") == ATTACHMENT:
                    found = document_named(database, collection, str(found.state.get("message")))
                if not (place := database.rows(sa.select(*order).filter_by(chat=chat, document=found.key))):
                    raise NotFoundError(f"{around} is not in the chat {id}.")
                offset = max(0, database.count(messages, *where, sa.tuple_(*order) < tuple(place[0])) - limit // 2)
            page, total = self._page(sa.select(messages.c.document).where(*where).order_by(*order), offset, limit)
            keys = database.column(page)
            senders = sa.select(messages.c.document, tables.participants.c.entity).where(WROTE)
            entities = database.pairs(senders.where(messages.c.document.in_(keys)))
            said = annotated_documents(database, keys)
            attached = defaultdict(builtins.list)
            files = attachments_of(database, collection, [each.id for each in said.values()])
            for each in annotated_documents(database, files).values():
                attached[each.meta["message"]].append(each)
        items = [
            Message(self._uris.document(collection, said[key].id), entities.get(key), said[key], attached[said[key].id])
            for key in keys
        ]
        return Listing(items, total, offset)

    def _chat(self, collection: str, id: str) -> Subject:
        if not is_chat((found := document_named(self._database, collection, id)).state):
            raise NotFoundError(f"The document {id} is not a chat. `verbale chats` lists them.")
        return found

    def _records(self, chats: Sequence[Subject]) -> builtins.list[Chat]:
        messages, keys = tables.messages.c, [chat.key for chat in chats]
        totals = sa.func.count(), sa.func.min(messages.time), sa.func.max(messages.time)
        query = sa.select(messages.chat, messages.sender, *totals).group_by(messages.chat, messages.sender)
        written: dict[int, dict[str | None, Any]] = defaultdict(dict)
        for key, sender, *row in self._database.rows(query.where(messages.chat.in_(keys), messages.kind != ATTACHMENT)):
            written[key][sender] = row
        people, table = defaultdict(builtins.list), tables.participants
        for person in self._database.rows(sa.select(table).where(table.c.chat.in_(keys))):
            people[person.chat].append(person)
        return [self._record(chat, people[chat.key], written[chat.key]) for chat in chats]

    def _record(self, chat: Subject, people: Sequence[Any], written: dict[str | None, Any]) -> Chat:
        place = chat["collection"], chat["id"]
        own, times = self._uris.set(*place, SET), [time for _, *both in written.values() for time in both if time]
        participants = [
            Participant(self._uris.annotation(own, id), name, account, entity, written.get(id, [0])[0])
            for _, id, name, account, _, entity, _ in people
        ]
        participants.sort(key=lambda person: (-person.messages, person.name))
        count, period = sum(own[0] for own in written.values()), (min(times, default=None), max(times, default=None))
        return Chat(self._uris.document(*place), *place, chat["title"], participants, count, *period, chat.state)
