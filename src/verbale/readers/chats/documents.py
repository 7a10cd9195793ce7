"""Chats to documents: the chat, its messages, and then their attachments, which are slow to read."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from verbale.core.chats import CHAT, MESSAGE, SYSTEM
from verbale.core.records import Document
from verbale.readers.chats.attachments import Attachments
from verbale.readers.chats.people import Roster, without_marks
from verbale.readers.chats.records import Chat, Message
from verbale.readers.chats.times import Calendar, days_of, is_ambiguous, minute_of, order_of
from verbale.readers.source import DateOrder, Source, distinct

EMPTY = "[empty]"


def documents_of(
    source: Source, chats: Sequence[Chat], unit: str, implied: DateOrder | None = None
) -> Iterator[Document]:
    """All the chats of one file, whose positions count in `unit`. `implied` is an order that its layout shows."""
    columns, taken, met = source.reading.columns, set[str](), source.reading.chats
    days = {message.moment.day for chat in chats for message in chat.messages if message.moment}
    order = order_of(days) or columns.date_order or implied or (None if any(map(is_ambiguous, days)) else "dmy")
    for chat in chats:
        marks = _marks(chat.messages)
        id = distinct(_id_of(chat, marks), taken)
        met[id] += 1
        id += f"~{met[id]}" if met[id] > 1 else ""  # each file keeps its own documents; a project joins them
        yield from _Writer(source, chat, id, marks, Calendar(order, columns)).documents(unit)


def _marks(messages: Sequence[Message]) -> list[str]:
    """Neither the sender's name nor a placeholder counts, as those differ between exports. Repeats are numbered."""
    marks, seen = [], dict[str, int]()
    for message in messages:
        said = message.text if message.caption is None else f"\0{message.caption}"
        mark = _digest(minute_of(message.moment), " ".join(without_marks(said).split()))
        seen[mark] = count = seen.get(mark, 0) + 1
        marks.append(mark if count == 1 else f"{mark}-{count}")
    return marks


def _id_of(chat: Chat, marks: list[str]) -> str:
    """With no identifier, a chat is known by its opening, down to the first reply: one message may be sent to many."""
    opening, senders = [], set()
    for message, mark in zip([] if chat.identifier else chat.messages, marks, strict=False):
        sender = message.sender and (message.sender.account or message.sender.name)
        opening += [mark, sender or ""]
        senders |= {sender} - {None}
        if len(senders) == 2:
            break
    else:
        opening += [chat.identifier] if chat.identifier else [chat.title or "", *sorted(map(str, chat.members))]
    app = re.sub(r"[\W_]+", "-", chat.app or "").strip("-").lower()[:30]
    return f"{app or CHAT}-{_digest(*opening)[:12]}"


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\n".join(parts).encode(), digest_size=8).hexdigest()


class _Writer:
    def __init__(self, source: Source, chat: Chat, id: str, marks: list[str], calendar: Calendar) -> None:
        self._source, self._chat, self._id, self._calendar = source, chat, id, calendar
        self._messages = [(f"{id}/{mark}", message) for mark, message in zip(marks, chat.messages, strict=True)]
        self._numbered = {each.number: (id, each) for id, each in self._messages if each.number is not None}
        writers = (person for message in chat.messages for person in (message.sender, message.to) if person)
        self._roster = Roster([*writers, *chat.members])
        self._attachments = Attachments(source, chat)

    def documents(self, unit: str) -> Iterator[Document]:
        place, with_files = self._source.place, []
        where = place.meta | ({"sheet": self._chat.meta["sheet"]} if "sheet" in self._chat.meta else {})
        yield place.admit(self._cover())
        for id, message in self._messages:
            sent = self._sent(message)
            document = self._message(id, message, where | {unit: message.position} | sent)
            if message.attachments:
                with_files.append((message, document, sent))
            yield document
        for each in with_files:
            yield from map(self._with_names, self._attachments.of(*each))

    def _cover(self) -> Document:
        chat, people = self._chat, self._roster.participants
        moments = [message.moment for message in chat.messages if message.moment]
        days = {moment.day: self._calendar.day(moment) for moment in {each.day: each for each in moments}.values()}
        stated = {
            "app": chat.app,
            "title": chat.title or ", ".join(person.name for person in people[:5]),
            "accounts": {name: account for name, account in people if account},
            "group": chat.group or len(people) > 2,
            "identifier": chat.identifier,
            "date": min((day.isoformat() for day in days.values() if day), default=None),
            "time_zone": self._calendar.zone(moments),
        }
        meta = self._source.place.meta | {"kind": CHAT, "participants": [person.name for person in people]}
        meta |= {name: value for name, value in (stated | chat.meta).items() if value}
        undated = Counter(moment.day for moment in moments if not days[moment.day])
        warnings = [*chat.warnings, *_about_dates(undated), *self._attachments.warnings]
        if not any(message.sender for message in chat.messages):
            warnings.append("The chat has no message from any person.")
        return Document(self._id, f"{chat.app} chat" if chat.app else "Chat", meta, warnings=warnings)

    def _sent(self, message: Message) -> dict[str, Any]:
        """By whom, and when."""
        meta = self._calendar.meta(message.moment)
        if message.sender:
            meta["sender"], account = self._roster.person[message.sender]
            if account:
                meta["account"] = account
        return meta

    def _message(self, id: str, message: Message, meta: dict[str, Any]) -> Document:
        meta["kind"], to = MESSAGE if message.sender else SYSTEM, message.to
        if answered := self._numbered.get(message.reply_to):
            meta["reply_to"], to = answered[0], answered[1].sender
        if to and message.sender and (recipient := self._roster.person[to]).name != meta["sender"]:
            meta["to"] = recipient.account or recipient.name
        if message.caption is not None:
            meta["attachments"] = list(message.attachments)
        is_empty = not message.text.strip()
        if is_empty or message.caption == "":
            meta["placeholder"] = True
        document = Document(id, EMPTY if is_empty else message.text, meta | (message.meta or {}), parent=self._id)
        return self._with_names(document)

    def _with_names(self, document: Document) -> Document:
        if names := self._roster.named_in(document.text):
            document.meta["names"] = names
        return document


def _about_dates(undated: Counter[str]) -> Iterator[str]:
    if unsure := [day for day in undated if is_ambiguous(day)]:
        either = " or ".join(map(str, days_of(unsure[0]).values()))
        yield (
            f"The date `{unsure[0]}` is ambiguous: it may be {either}, and the other dates do not settle it. "
            "The messages have no time until you give --date-order dmy or --date-order mdy."
        )
    if unknown := [day for day in undated if not days_of(day)]:
        count = sum(undated[day] for day in unknown)
        yield f"`{unknown[0]:.80}` was not understood as a date. Messages left with no time: {count:,}."
