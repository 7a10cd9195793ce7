"""Hands each source to the reader of its format, and lets it fail alone."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, cast

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.readers import limits, ocr
from verbale.readers.pairs import paired
from verbale.readers.source import NONE, Blank, Columns, OptionNeeded, Source
from verbale.readers.suffixes import READERS


class File(NamedTuple):
    """A file on disk, under the name that its documents' ids derive from."""

    path: Path
    name: str
    documents: Iterator[Document]


def files_of(items: Iterable[Source | Document]) -> Iterator[File]:
    """A document among `items` is the failure to open a file or folder."""
    for item in items:
        if isinstance(item, Document):
            yield File(Path(item.meta["source"]), item.id, iter([item]))
        elif source := paired(item):
            yield File(cast(Path, source.content), source.place.id, documents_in(source))


def documents_in(source: Source) -> Iterator[Document]:
    for item in _contents(source):
        yield from documents_in(item) if isinstance(item, Source) else [item]


def why_unread(suffix: str, columns: Columns) -> str | None:
    """What keeps every file of a kind from being read."""
    if suffix not in READERS:
        return f"{suffix} files are not read" if suffix else "files with no extension are not read"
    if READERS[suffix] == "audio" and columns.speech_model == NONE:
        return "transcription is turned off"
    return ocr.obstacle(columns) if READERS[suffix] == "images" else None


def _contents(source: Source) -> Iterator[Source | Document]:
    place = source.place
    if source.suffix not in READERS:
        cause = why_unread(source.suffix, source.reading.columns)
        yield place.failure(f"{cause}. Convert it to one of: {' '.join(READERS)}.")
        return
    if source.depth > limits.NESTING:
        yield place.failure(
            f"it lies in more than {limits.NESTING} messages, archives or envelopes. Save it as a file."
        )
        return
    items = import_module(f"{__package__}.{READERS['.ann' if source.standoff else source.suffix]}").read(source)
    try:
        if not source.size:
            raise InputError("the file is empty.")
        if (first := next(items, None)) is None:
            raise InputError("it holds no documents.")
        yield first
        yield from items
    except InputError as error:
        if isinstance(error, OptionNeeded) and source.direct:
            raise InputError(f"{place}: {error}") from None
        if not (isinstance(error, Blank) and source.attached):  # most photos in a chat have no writing
            yield place.failure(error)
    except Exception as error:  # parsers raise all sorts of errors on damaged files
        if isinstance(error, OSError) and error.strerror:
            yield place.failure(f"it cannot be opened ({error.strerror}).")
        else:
            yield place.failure(f"it is damaged, or not a {source.suffix} file ({error!s:.200}). Save it again.")
