"""WhatsApp's export, from Android (`12/06/24, 21:35 - Mario: ciao`) or iOS (`[12/06/24, 21:35:10] Mario: ciao`)."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import PurePosixPath

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers.chats import whatsapp_words as words
from verbale.readers.chats.documents import documents_of
from verbale.readers.chats.people import contact, without_marks
from verbale.readers.chats.records import Chat, Message
from verbale.readers.chats.times import Moment, clock_of, days_of, order_in_time
from verbale.readers.chats.whatsapp_lines import Entry, entries_of, layout_of
from verbale.readers.source import DateOrder, Source

_MARK = "\u200e"  # iOS begins its own words with it, though it turns up in people's too
_SAMPLE = 200


def read(source: Source, text: str) -> Iterator[Document] | None:
    """None for a text that is no export."""
    title = words.title_of(PurePosixPath(source.name).stem)
    if title == "":  # iOS names the archive, and so the folder, instead
        title = words.title_of(PurePosixPath(source.place.meta["source"]).parent.name.removesuffix(".zip")) or ""
    is_named = title is not None
    layout = layout_of(text, _SAMPLE if is_named else 1)
    if not layout and is_named:
        raise InputError(
            "it is named as a WhatsApp export, but no line begins with a date and a time, so it has no messages. "
            "Export the chat again, or rename the file to read it as plain text."
        )
    if not layout or not (is_named or _is_talk(list(islice(entries_of(text, layout), _SAMPLE)))):
        return None
    chat = _chat(list(entries_of(text, layout)), title or None, source.reading.columns.country)
    return documents_of(source, [chat], "line", _implied_order(chat.messages))


def _is_talk(entries: list[Entry]) -> bool:
    """Logs and diaries begin their lines with a time too."""
    senders = [entry.sender for entry in entries if entry.sender]
    if any(entry.text.startswith(_MARK) or words.is_notice(entry.text) for entry in entries[:3]):
        return True
    if len(entries) == 1 and "\n" in entries[0].text:
        return False
    has_seconds = len(re.findall(r"\d+", entries[0].clock)) == 3
    if has_seconds and "-" in entries[0].day and all(sender[0].islower() for sender in senders):
        return False
    return len(senders) * 2 >= len(entries) and sum(map(words.is_label, senders)) * 4 < len(senders)


def _chat(entries: list[Entry], title: str | None, country: str | None) -> Chat:
    first, senders = entries[0], Counter(entry.sender for entry in entries if entry.sender)
    chat, group = Chat("WhatsApp", [], title), None
    if first.sender and words.is_notice(first.text):  # on iOS, the app's lines bear the name of the chat
        chat.title = contact(first.sender, country).name
        own = [entry.text for entry in entries if entry.sender == first.sender]
        is_silent = all(words.is_notice(text) or (text[:1] == _MARK and not words.media_in(text)) for text in own)
        if is_silent and (len(senders) > 2 or any(map(words.is_about_group, own))):
            group, chat.group = first.sender, True
        else:
            chat.members.append(contact(first.sender, country))
    for line, day, clock, sender, text in entries:
        if not sender and (name := text.partition(":")[0]) in senders:  # with no space after the colon
            sender, text = name, text[len(name) + 1 :]
        person, is_marked = contact(sender, country) if sender else None, text.startswith(_MARK)
        media = words.media_in(text) if person else None
        text = text.lstrip(_MARK)
        if person and not media:
            is_about_sender = is_marked and person.name in without_marks(text) and len(text) < len(person.name) + 80
            if sender == group or is_about_sender or (line == first.line and words.is_notice(text)):
                person = None
        chat.group |= not person and words.is_about_group(text)
        moment = Moment(day, clock_of(clock)[0]) if day else None
        chat.messages.append(Message(line, moment, person if person and person.name else None, text, *(media or ())))
    if title and len(senders) == 1 and not (chat.group or chat.members):  # someone who never replied
        chat.members.append(contact(title, country))
    return chat


def _implied_order(messages: list[Message]) -> DateOrder | None:
    """No locale puts the month first with dots; and WhatsApp names a photo or a voice note after its day."""
    days = [day for day, _ in groupby(message.moment.day for message in messages if message.moment)]
    if all("." in day for day in days):
        return "dmy"
    named: set[DateOrder] = set()
    for message in messages:
        if message.moment and message.attachments:
            digits = re.sub(r"\D", "", message.attachments[0])
            orders = [order for order, day in days_of(message.moment.day).items() if f"{day:%Y%m%d}" in digits]
            named.update(orders if len(orders) == 1 else ())
    return named.pop() if len(named) == 1 else order_in_time(days)
