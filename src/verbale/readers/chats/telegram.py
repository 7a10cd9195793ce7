"""Telegram Desktop's JSON export, of one chat or of a whole account."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from verbale.core.records import Document
from verbale.readers.chats.documents import documents_of
from verbale.readers.chats.people import contact, party
from verbale.readers.chats.records import Chat, Message, Person
from verbale.readers.chats.times import Moment
from verbale.readers.source import Source

Item = dict[str, Any]

_DIRECT = ("personal_chat", "bot_chat", "saved_messages", "replies", "verification_codes")
_KEPT = ("forwarded_from", "edited", "duration_seconds", "via_bot")
_DETAILS = ("title", "members", "poll", "contact_information", "location_information", "place_name", "address")


def read(source: Source, value: Any) -> Iterator[Document] | None:
    """None for JSON that is no export."""
    if not isinstance(value, dict):
        return None
    listed = (value[name].get("list") for name in ("chats", "left_chats") if isinstance(value.get(name), dict))
    chats = [chat for some in listed if isinstance(some, list) for chat in some] or [value]
    if not all(isinstance(chat, dict) and isinstance(chat.get("messages", []), list) for chat in chats):
        return None
    if not any(map(_is_chat, chats)):
        return None
    for item in (item for chat in chats for item in chat.get("messages", [])):
        if source.shelf and "thumbnail" in item:  # it is no document of its own
            source.shelf.claim(str(item["thumbnail"]))
    phones = _phones(value)
    return documents_of(source, [_chat(chat, phones) for chat in chats], "item")


def _is_chat(chat: Item) -> bool:
    if not chat.get("messages"):
        return "messages" in chat and str(chat.get("type")).endswith((*_DIRECT, "group", "_channel")) and "id" in chat
    return any(
        isinstance(item, dict)
        and item.get("type") in ("message", "service")
        and "text" in item
        and {"date", "date_unixtime"} & item.keys()
        and {"from", "from_id", "actor", "action"} & item.keys()
        for item in chat["messages"][:20]
    )


def _phones(export: Item) -> dict[str, str | None]:
    """The numbers that an account's export gives, by user id. Most contacts come with no id."""
    people = [export.get("personal_information") or {}, *(export.get("contacts") or {}).get("list", [])]
    known = [person for person in people if person.get("user_id") and person.get("phone_number")]
    return {_user(person["user_id"]): party(person["phone_number"], None, None).account for person in known}


def _chat(item: Item, phones: dict[str, str | None]) -> Chat:
    messages = [_message(number, each, phones) for number, each in enumerate(item.get("messages", []), 1)]
    type, id, name = str(item.get("type", "")), item.get("id"), item.get("name")
    chat = Chat("Telegram", messages, name, group=bool(type) and type not in _DIRECT)
    if type in _DIRECT[:2] and (other := _person(name, id, phones)):
        chat.members.append(other)
    if id and chat.group:
        chat.identifier = f"{(type.endswith(('supergroup', 'channel')) and 'channel') or 'group'}:{id}"
    elif id and len(users := {_user(id)} | {_user(each.get("from_id")) for each in item["messages"]} - {""}) == 2:
        chat.identifier = "+".join(sorted(users))  # its own id is the other person's, whoever exported it
    return chat


def _message(position: int, item: Item, phones: dict[str, str | None]) -> Message:
    text, file = _text(item.get("text")), str(item.get("file") or item.get("photo") or "")
    details = ", ".join(filter(None, (_flat(item.get(name)) for name in _DETAILS)))
    meta = {name: item[name] for name in _KEPT if item.get(name)}
    sender = _person(item.get("from"), item.get("from_id"), phones)
    message = Message(position, _moment(item), sender, text, number=item.get("id"), meta=meta)
    if item.get("type") == "service":
        action = str(item.get("action", "service")).replace("_", " ")
        message.text = " ".join(filter(None, (item.get("actor"), f"[{action}]", details, text)))
    elif file or item.get("media_type"):
        kind = str(item.get("media_type") or ("photo" if "photo" in item else "file")).replace("_", " ")
        message.text, message.caption = text or f"[{kind}] {item.get('sticker_emoji', '')}".strip(), text
    elif details:
        message.text = f"{text}\n{details}".strip()
    if file and not file.startswith("("):  # "(File not included. ...)"
        message.attachments = (file,)
    if "reply_to_peer_id" not in item:
        message.reply_to = item.get("reply_to_message_id")
    return message


def _user(id: Any) -> str:
    return str(id or "").removeprefix("user").removesuffix(".0")


def _person(name: Any, id: Any, phones: dict[str, str | None]) -> Person | None:
    """A deleted account has no name."""
    named = contact(str(name or ""), None)
    account = phones.get(_user(id)) or f"telegram:{_user(id)}" if id else named.account
    return Person(named.name, account) if named.name or account else None


def _text(text: Any) -> str:
    """Formatted text is a list of strings and objects. A link's address may differ from its words."""
    if isinstance(text, list):
        return "".join(map(_text, text))
    if isinstance(text, dict):
        return _text(text.get("text")) + (f" ({text['href']})" if text.get("href") else "")
    return "" if text is None else str(text)


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        value = [item for name, item in value.items() if name not in ("voters", "total_voters", "closed", "chosen")]
    return ", ".join(filter(None, map(_flat, value))) if isinstance(value, list) else _text(value)


def _moment(item: Item) -> Moment | None:
    """`date` is in the zone of the computer that exported, which its distance from the Unix time reveals."""
    local = instant = None
    with suppress(KeyError, TypeError, ValueError):
        local = datetime.fromisoformat(item["date"])
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        instant = datetime.fromtimestamp(int(item["date_unixtime"]), UTC)
    if local and instant and abs(offset := local.replace(tzinfo=UTC) - instant) < timedelta(hours=15):
        instant = instant.astimezone(timezone(offset))
    if found := instant or local:
        return Moment.of(found)
    return Moment(str(item["date"]), None) if item.get("date") else None
