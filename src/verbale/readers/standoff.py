"""A text with brat's annotations."""

from collections.abc import Iterator
from dataclasses import replace

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.interchange.brat import read_standoff
from verbale.readers.decoding import decode
from verbale.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    if not source.standoff:
        raise InputError("brat's annotations need their text. Put the .txt file of the same name beside them.")
    text, lines = decode(source.read()), replace(source, content=source.standoff).read()
    try:
        layer = read_standoff(text, decode(lines))
    except InputError as error:
        raise InputError(f"in {source.standoff.name}, {error}") from None
    yield source.document(text, mentions=layer.mentions, events=layer.events or None)
