"""Cuts a WhatsApp export into entries. The first line settles the layout, so a quoted line in another is just text."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from verbale.readers.chats.people import without_marks
from verbale.readers.chats.times import AT, CLOCK, DAY
from verbale.readers.chats.whatsapp_words import is_change

_DAY, _CLOCK = f"(?P<day>{DAY})", f"(?P<clock>{CLOCK})"
_LAYOUTS = [
    re.compile(frame.format(stamp))
    for stamp in (_DAY + AT + _CLOCK, _CLOCK + AT + _DAY)
    for frame in (r"\[{}\]\s?", r"{}\s[-–](?:\s|$)", r"{}:\s")
]
_HEAD = 120  # characters, within which the time ends
_SENDER = re.compile(r"(.{1,100}?):(?:\s|$)")


class Entry(NamedTuple):
    """What stands above the first time has no `day`."""

    line: int
    day: str
    clock: str
    sender: str | None
    text: str


def layout_of(text: str, lines: int) -> re.Pattern[str] | None:
    """That of the first line with a time, among so many that are not blank."""
    heads = filter(None, (without_marks(line[:_HEAD]).strip() for line in _lines(text[:100_000])))
    return next((layout for head in islice(heads, lines) for layout in _LAYOUTS if layout.match(head)), None)


def entries_of(text: str, layout: re.Pattern[str]) -> Iterator[Entry]:
    entry, rest = Entry(1, "", "", None, ""), list[str]()
    for number, line in enumerate(_lines(text), 1):
        head = without_marks(line[:_HEAD])
        if not (found := layout.match(head, len(head) - len(head.lstrip(" \t")))):
            rest.append(line)
            continue
        yield from _whole(entry, rest)
        sender, said = _split(line[_place_in(line, found.end()) :])
        entry, rest = Entry(number, found["day"], found["clock"], sender, ""), [said]
    yield from _whole(entry, rest)


def _lines(text: str) -> Iterator[str]:
    return iter(io.StringIO(text, newline=None))


def _whole(entry: Entry, lines: list[str]) -> Iterator[Entry]:
    if (text := "".join(lines).strip()) or entry.day:
        yield Entry(*entry[:4], text)


def _place_in(line: str, visible: int) -> int:
    """Where the line's first so many characters end, not counting invisible marks."""
    end = visible
    while missing := visible - len(without_marks(line[:end])):
        end += missing
    return end


def _split(rest: str) -> tuple[str | None, str]:
    """The sender and the text. A colon within quotes is part of a group's name, in a line of the app's own."""
    found = _SENDER.match(rest)
    name = without_marks(found[1]).strip() if found else ""
    if not found or len(name.split()) > 8 or is_change(name) or sum(map(name.count, '"“”„«»')) % 2:
        return None, rest
    return name, rest[found.end() :] or "\n"
