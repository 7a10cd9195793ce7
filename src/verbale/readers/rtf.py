"""Rich Text Format."""

from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers.decoding import decode
from verbale.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    markup = decode(source.read())
    if not markup.lstrip().startswith("{\\rtf"):
        raise InputError("it is not an RTF file. Give it the extension of its real format.")
    # RTF spells an emoji as two UTF-16 halves, which have to be joined.
    text = rtf_to_text(markup, errors="replace").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    yield source.document(text.strip())
