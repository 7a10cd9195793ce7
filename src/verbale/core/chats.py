"""How documents make up a chat.

A chat is a document whose `meta.kind` is `chat`. Its messages and attachments are its children. A message's id is
the chat's id, a slash and a mark, which follows from what it says and when, and so is the same in every export.
"""

from collections.abc import Mapping
from typing import Any

CHAT, MESSAGE, SYSTEM, ATTACHMENT = "chat", "message", "system", "attachment"


def is_chat(meta: Mapping[str, Any]) -> bool:
    return meta.get("kind") == CHAT and isinstance(meta.get("participants"), list)


def is_in_chat(meta: Mapping[str, Any]) -> bool:
    """Whether it says that it is a message or an attachment. It is one if its parent is a chat."""
    return meta.get("kind") in (MESSAGE, SYSTEM, ATTACHMENT)


def is_for_file(meta: Mapping[str, Any]) -> bool:
    """Whether it is a message that stands for a photo, a voice note or another file."""
    return meta.get("kind") == MESSAGE and "attachments" in meta


def mark_of(id: str, chat: str) -> str:
    return id.removeprefix(f"{chat}/")
