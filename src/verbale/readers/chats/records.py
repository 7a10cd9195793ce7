"""What an export says, whatever its format."""

from typing import Any, NamedTuple

from msgspec import Struct

from verbale.readers.chats.times import Moment


class Person(NamedTuple):
    """`account` is a phone number such as `+393331234567`, or an app's own id such as `telegram:700`."""

    name: str
    account: str | None = None


class Message(Struct, gc=False):
    """A line of the app's own has no `sender`. Where a message stands for a file, `caption` is what was typed.

    `position` is its line, row or item in the file. `number` is the app's id for it, as `reply_to` gives it.
    """

    position: int
    moment: Moment | None
    sender: Person | None
    text: str
    caption: str | None = None
    attachments: tuple[str, ...] = ()
    to: Person | None = None
    number: Any = None
    reply_to: Any = None
    meta: dict[str, Any] | None = None


class Chat(Struct):
    """`identifier` tells it from every other chat of any account, in every export. `members` may never have written."""

    app: str | None
    messages: list[Message]
    title: str | None = None
    members: list[Person] = []
    identifier: str | None = None
    group: bool = False
    meta: dict[str, Any] = {}
    warnings: list[str] = []
