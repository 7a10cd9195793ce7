"""Tells a table of messages from any other, by its header."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timezone
from itertools import islice

from verbale.readers import exports
from verbale.readers.chats.people import party
from verbale.readers.chats.times import zone_in
from verbale.readers.fields import key
from verbale.readers.source import Reading
from verbale.readers.tables import Row

HEADER_ROWS = 40
_NAMES = {  # the likeliest first
    "chat": "chat #, chat id, id chat, chat number, n. chat, numero chat, chat identifier, chat, conversation id, "
    "id conversazione, conversation, conversazione, thread id, thread",
    "title": "chat name, nome chat, chat title, conversation name, group name, nome gruppo, name, nome",
    "identifier": "identifier, identificativo, identificatore",
    "members": "participants, partecipanti, members, membri",
    "app": "app, application, applicazione, source, origine, sorgente, platform, piattaforma",
    "owner": "account",
    "sender": "from, sender, da, mittente, sender name, from name, nome mittente, author, autore",
    "number": "sender phone, sender number, from number, from phone, numero mittente, telefono mittente, sender id, "
    "phone number, phone, numero di telefono, telefono",
    "to": "to, a, recipient, recipients, receiver, destinatario, destinatari",
    "text": "body, corpo, message, messaggio, message body, message text, testo messaggio, text, testo, content, "
    "contenuto",
    "time": "timestamp: time, timestamp: ora, marca temporale: ora, data e ora: ora, timestamp, marca temporale, "
    "date/time, date and time, data e ora, data/ora, message sent date/time, message date/time, sent at, time, ora",
    "day": "timestamp: date, timestamp: data, marca temporale: data, data e ora: data, date, data",
    "deleted": "deleted - instant message, eliminato - messaggio istantaneo, deleted, eliminato, cancellato",
    "count": "instant message #, messaggio istantaneo #",
    "subject": "subject, oggetto, title, titolo",
}
OF_CHAT = ("chat", "title", "identifier", "members", "app", "owner")
_ATTACHMENT = re.compile(r"(?:attachments?|allegat[oi]|attachmentname|media(?:file)?)#?\d*")
_NOTE = re.compile(r"\s*(?:-\s*)?(?:\(.*\)|UTC\S*)\s*$")  # such as a zone


@dataclass(frozen=True)
class Layout:
    """`columns` gives the place of each field that the table has. `zone` is one that the time's heading states."""

    header: Row
    columns: dict[str, int]
    attachments: list[int]
    zone: timezone | None


def layout_of(rows: Iterable[Row], reading: Reading) -> Layout | None:
    """None for an ordinary table, and for any whose text column or labels the user has named."""
    top = [] if reading.columns.text else list(islice(rows, HEADER_ROWS))
    for at, row in enumerate(top):
        names = [_key(_NOTE.sub("", cell[:100])) for cell in row.cells]
        columns = {
            field: found[0] for field in _KEYS if (found := [names.index(k) for k in _KEYS[field] if k in names])
        }
        if "text" not in columns or not {"time", "day"} & columns.keys() or not {"sender", "number"} & columns.keys():
            continue
        is_labelled = reading.schema and any(map(reading.schema.heading, set(row.cells) - _cells(row, columns)))
        if is_labelled or exports.own_columns(row.cells) or not _is_talk(columns, names, top[at + 1 :]):
            return None
        attachments = [place for place, name in enumerate(names) if _ATTACHMENT.fullmatch(name)]
        heading = row.cells[columns["time"]] if "time" in columns else ""
        return Layout(row, columns, attachments, zone_in(heading.partition(")")[0]))
    return None


def _key(name: str) -> str:
    return key(name).replace("/", "")


_KEYS = {field: [_key(name) for name in names.split(",")] for field, names in _NAMES.items()}


def _cells(row: Row, columns: dict[str, int]) -> set[str]:
    return {row.cells[place] for place in columns.values()}


def _is_talk(columns: dict[str, int], names: Sequence[str], body: Sequence[Row]) -> bool:
    """Articles, posts and e-mail have an author, a text and a time too."""
    sender = columns.get("sender", columns.get("number", 0))
    if any("chat" in names[columns[field]] for field in ("chat", "title") if field in columns):
        return True
    if "sender" not in columns or names[sender] in ("author", "autore"):
        return False
    if {"chat", "members"} & columns.keys() and "subject" not in columns:
        return True
    senders = [party(row.cells[sender], None, None).account or "" for row in body if row.cells[sender:]]
    return "to" in columns and sum(account.lstrip("+").isdigit() for account in senders) * 2 > len(senders)
