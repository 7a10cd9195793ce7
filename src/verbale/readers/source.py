"""What every reader is given (a source), and the checks that each of its documents passes."""

import hashlib
import io
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO, Literal
from zoneinfo import available_timezones

from verbale.core.errors import InputError
from verbale.core.labels import missing_strings
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.readers import limits
from verbale.readers.shelves import Shelf

DateOrder = Literal["dmy", "mdy"]
NONE = "none"  # in place of a model or of languages


@dataclass(frozen=True)
class Columns:
    """Where a table keeps what, and what else a file may leave unsaid. Whatever is None is worked out from the file.

    `country` is that of phone numbers with no prefix. `ocr` names Tesseract's languages, as in `ita+eng`. It and
    `speech_model` may be `none`.
    """

    text: str | None = None
    id: str | None = None
    title: str | None = None
    date: str | None = None
    date_order: DateOrder | None = None
    sheet: str | None = None
    time_zone: str | None = None
    country: str | None = None
    speech_model: str | None = None
    speech_language: str | None = None
    ocr: str | None = None

    def __post_init__(self) -> None:
        if self.time_zone and self.time_zone not in _time_zones():
            raise InputError(f"There is no time zone `{self.time_zone}`. Name one such as Europe/Rome or UTC.")
        if self.country:
            from phonenumbers import SUPPORTED_REGIONS

            if self.country.upper() not in SUPPORTED_REGIONS:
                raise InputError(f"There is no country `{self.country}`. Give its two letters, such as IT.")


_time_zones = cache(available_timezones)


class OptionNeeded(InputError):
    """The file cannot be read until the user gives, or corrects, an option."""


class Blank(InputError):
    """A picture has no writing in it, or a recording no speech."""


@dataclass
class Reading:
    """What all the sources of one call share."""

    columns: Columns
    schema: Schema | None
    examples: bool
    seen: dict[int, int] = field(default_factory=dict)  # the hash of each id, to the hash of its text
    paired: set[str] = field(default_factory=set)  # the .ann files that have been read
    chats: Counter[str] = field(default_factory=Counter)  # how many files have had each chat
    claimed: set[str] = field(default_factory=set)  # the real paths of the files that chats have as attachments
    recall: Callable[[str], Document | None] | None = None  # what OCR or Whisper once made of a file, by its hash


@dataclass(slots=True)
class Place:
    """Where a document comes from: a whole file, or a row or line of it."""

    reading: Reading
    id: str  # for a document that gives none
    meta: dict[str, Any]
    parent: str | None = None

    def __str__(self) -> str:
        return ", ".join(value if key == "source" else f"{key} {value}" for key, value in self.meta.items())

    def at(self, **position: int | str) -> "Place":
        id = f"{self.id}#{'!'.join(map(str, position.values()))}"
        return Place(self.reading, id, self.meta | position, self.parent)

    def around(self, meta: dict[str, Any]) -> dict[str, Any]:
        """A row's own fields with this place added. Where the row has a `source`, the file's name goes in `file`."""
        return self.meta | ({"file": self.meta["source"]} if "source" in meta else {}) | meta

    def failure(self, cause: object, id: str | None = None) -> Document:
        """A failure never takes the id of a document that was read, lest it overwrite that one."""
        free = next((name for name in (id, self.id) if name and hash(name) not in self.reading.seen), None)
        document = Document.failure(free or f"{self.id} (failed)", f"{self}: {cause}", dict(self.meta))
        document.parent = self.parent
        return document

    def admit(self, document: Document) -> Document:
        """The document with its missing strings listed, or the failure that takes its place."""
        if document.failed:
            document.error = document.error or f"{self}: it is marked as failed."
            return document
        if not document.text or document.text.isspace():
            return self.failure("the text is empty.", document.id)
        digest = hash(document.text)
        if self.reading.seen.setdefault(hash(document.id), digest) != digest:
            return self.failure(
                f"the id `{document.id}` already belongs to another text. "
                "Give each document its own id, or choose another column with --id-column."
            )
        document.parent = document.parent or self.parent
        document.rejects += [reject for reject in missing_strings(document) if reject not in document.rejects]
        return document


@dataclass(frozen=True)
class Source:
    """A file on disk, or one that was inside another."""

    place: Place
    name: str
    content: Path | bytes
    direct: bool = False  # the user named it, and so can be asked for an option
    depth: int = 0
    sha256: str | None = None  # of the outermost envelope, if it came in one
    standoff: Path | None = None  # brat's annotations of this text
    shelf: Shelf | None = None
    attached: bool = False  # to a chat's message
    allowance: limits.Allowance | None = None  # of the outermost archive that it is in

    @property
    def reading(self) -> Reading:
        return self.place.reading

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    def open(self) -> BinaryIO:
        return io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")

    def read(self) -> bytes:
        limits.check_size(self.size)
        return self.content if isinstance(self.content, bytes) else self.content.read_bytes()

    def digest(self) -> str:
        return self.sha256 or hashlib.sha256(self.read()).hexdigest()

    def document(self, text: str, meta: dict[str, Any] | None = None, **fields: Any) -> Document:
        """The one document that this whole file is."""
        stated = {key: value for key, value in (meta or {}).items() if value}
        meta = self.place.meta | {"sha256": self.digest()} | stated
        return self.place.admit(Document(self.place.id, text, meta, **fields))

    def unwrapped(self, name: str, content: bytes) -> "Source":
        """The file in this envelope, which takes its place."""
        return replace(self, name=name, content=content, depth=self.depth + 1, sha256=self.digest())

    def attachment(self, name: str, content: bytes) -> "Source":
        id = self.place.id
        place = Place(self.reading, f"{id}/{name}", {"source": f"{self.place.meta['source']}/{name}"}, parent=id)
        return self.inner(place, name, content)

    def inner(self, place: Place, name: str, content: Path | bytes) -> "Source":
        return Source(place, name, content, depth=self.depth + 1, allowance=self.allowance)

    def recalled(self) -> Document | None:
        """This file as a machine has read it before."""
        if not (self.reading.recall and (known := self.reading.recall(self.digest()))):
            return None
        return self.document(known.text, known.meta, pages=known.pages, cues=known.cues, warnings=known.warnings)


def distinct(name: str, taken: set[str]) -> str:
    """`name`, numbered if it is in `taken`; the result is added to `taken`."""
    unique, number = name, 1
    while unique in taken:
        number += 1
        unique = f"{name} ({number})"
    taken.add(unique)
    return unique
