"""Plain text and Markdown, kept character for character, unless it is a chat."""

import re
from collections.abc import Iterator

from verbale.core.records import Document
from verbale.readers.chats import whatsapp
from verbale.readers.decoding import decode
from verbale.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    text = decode(source.read())
    if source.suffix == ".txt" and (chat := whatsapp.read(source, text)):
        yield from chat
        return
    heading = source.suffix != ".txt" and re.match(r"\s*# +([^\r\n]+)", text)
    yield source.document(text, {"title": heading and heading[1].strip()})
