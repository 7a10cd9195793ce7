"""The files that messages name, read as children of their chat."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from verbale.core.chats import ATTACHMENT, is_chat
from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers.chats.records import Chat, Message
from verbale.readers.formats import documents_in, why_unread
from verbale.readers.source import Place, Source


class Attachments:
    """A file that is missing or not read is no failure: its message still names it, and `warnings` sums them up."""

    def __init__(self, source: Source, chat: Chat) -> None:
        self._source, self._paths = source, dict[str, str]()
        unread: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys(name for message in chat.messages for name in message.attachments):
            if not (path := source.shelf and source.shelf.claim(name)):
                unread["not with the export"].append(name)
            elif cause := why_unread(PurePosixPath(path).suffix.lower(), source.reading.columns):
                unread[cause].append(name)
            else:
                self._paths[name] = path
        self.warnings = [
            f"Attachments not read ({cause}): {len(names):,}, such as {names[0]}." for cause, names in unread.items()
        ]

    def of(self, message: Message, document: Document, sent: dict[str, Any]) -> Iterator[Document]:
        source, shelf = self._source, self._source.shelf
        for path in filter(None, map(self._paths.get, message.attachments)):
            assert shelf
            name = PurePosixPath(path).name
            place = Place(source.reading, f"{document.id}/{name}", {"source": shelf.label(path)}, document.parent)
            try:
                file = replace(source.inner(place, name, shelf.content(path)), attached=True)
            except InputError as error:
                yield place.failure(error)
                continue
            for found in documents_in(file):
                if found.parent == document.parent and not is_chat(found.meta):
                    found.meta |= sent | {"kind": ATTACHMENT, "message": document.id}
                yield found
