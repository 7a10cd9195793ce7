"""A reply, in whatever state, as the strings that it gives for each label.

The kinds of repair are those of Bonisoli, Vilares, Rollo and Po (2025), and replies in lines of `Role: span`.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from verbale.core.records import Reject
from verbale.core.schema import Label, Schema
from verbale.grounding import Account
from verbale.models.llm import TooLong
from verbale.prompting.loose_json import Fields, Value, read_objects, read_value

UNKNOWN = "under a label that the schema lacks"

_MAX_CHARACTERS = 200_000
_NULL = re.compile(r"null|none|nil|n/a|nessun[oa]|non specificat[oaie]|not (?:specified|stated|mentioned)|\W*", re.I)
_KEY = re.compile(r"""["'“]([\w .\\-]{1,200})["'”]\**\s*:|^[ \t{]*(\w[\w .-]{0,200}):[ \t]*\[""", re.MULTILINE)
_LINE = re.compile(r"(?P<bullet>\s*(?:[-*•+]|\d+[.)])\s)?[\s#*`]*+(?:(?P<name>\w[\w .-]*+)[*`]*:[*`]*)?(?P<rest>.*)")
_EMPTY = re.compile(r"(?:```\w*)?\s*(?:\[\s*\]|\{\s*\}|null)\s*(?:```)?")
_REFUSAL = re.compile(r"\b(?:can ?not|can['’]t|unable|won['’]t|sorry|non posso|dispiace|spiacente|in grado)\b", re.I)
_NOTHING = re.compile(
    r"(?:(?:there (?:is|are)|i found|(?:nel|in questo) testo|(?:the|this) (?:text|article)|(?:il|questo) testo"
    r"|l['’]articolo|has|contains|mentions),? )*(?:nothing|none|no(?! problem| text)|nessun[oa]?|nulla|niente"
    r"|does not (?:contain|mention|describe)|non (?:c['’]è|ci sono|contiene|parla|descrive|riporta|sono presenti))"
    r"\b[^.:]*\.?",
    re.IGNORECASE,
)


@dataclass
class Answer:
    """`strings` has each heading's fillers. `unread` lists the headings that the reply may have stopped short of.

    Where a document's events are told apart, their roles are in `events` instead.
    """

    strings: dict[str, list[list[str]]] = field(default_factory=dict)
    events: list[Account] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)
    repairs: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)


class ReplyReader:
    def __init__(self, schema: Schema) -> None:
        self._labels = schema.labels()
        self._headings = {plain(f"{label.event}.{label.name}"): heading for heading, label in self._labels.items()}
        self._headings |= {plain(heading): heading for heading in self._labels}
        self._names = {plain(label.name) for label in self._labels.values()} | set(self._headings)

    def __call__(self, text: str) -> Answer:
        """Raises TooLong for a reply that is cut off, and ValueError, with the cause, for one that is no answer."""
        check_size(text)
        answer, text = Answer(), text.strip()
        key = next((key for key in _KEY.finditer(text) if self._is_label(key[1] or key[2])), None)
        pairs = self._from_json(text, key.start(), answer) if key else self._from_other(text, answer)
        event = ""
        for name, value in pairs:
            if heading := self._headings.get(plain(name)) or self._headings.get(plain(f"{event}.{name}")):
                answer.strings.setdefault(heading, []).extend(fillers_in(value, self._labels[heading], answer.repairs))
            else:
                event = name
                answer.repairs.add("keys")
                answer.rejects += [Reject(name, s, UNKNOWN) for s in strings_in(value, set())]
        if len(answer.strings) < len(self._labels) and "lines" not in answer.repairs:
            answer.repairs.add("keys")
        answer.unread = [heading for heading in answer.unread if heading not in answer.strings]
        return answer

    def _is_label(self, name: str) -> bool:
        return plain(name) in self._names

    def _from_json(self, text: str, first_key: int, answer: Answer) -> list[tuple[str, Value]]:
        try:
            json.loads(text)
        except (ValueError, RecursionError):
            answer.repairs.add("syntax")
        pairs: list[tuple[str, Value]] = []
        brace, seen = text.find("{", 0, first_key + 1), set[str]()
        for found in read_objects(text, first_key if brace < 0 else brace, self._is_label):
            was_whole = len(seen) >= len(self._labels)
            names = {plain(name) for name, _ in found.items if self._is_label(name)}
            if found.cut_off or (found.dangling and len(seen | names) < len(self._labels)):
                if was_whole:  # it went on talking
                    break
                raise TooLong("the reply is cut off")
            if names:
                pairs, seen = pairs + found.items, seen | names
                answer.unread = [] if found.closed or brace < 0 else list(self._labels)
        if not pairs:
            raise ValueError("it is not JSON")
        return pairs

    def _from_other(self, text: str, answer: Answer) -> list[tuple[str, Value]]:
        if _EMPTY.fullmatch(text):
            return []
        if pairs := list(self._lines(text)):
            answer.repairs.add("lines")
            return pairs
        if opening := re.search(r"[\[{]", text):
            if (value := read_value(text[opening.start() :])) is None:
                raise TooLong("the reply is cut off")
            answer.repairs.add("objects")
            if pairs := list(self._typed_items(value)):
                return pairs
            if len(self._labels) == 1 and opening[0] == "[":
                return [(next(iter(self._labels)), value)]
            if not any(strings_in(value, set())) and not text[: opening.start()].strip("`json \n"):
                return []
            raise ValueError("it has none of the schema's labels")
        if _REFUSAL.search(text):
            raise ValueError("it is a refusal")
        if not _NOTHING.fullmatch(text):
            raise ValueError("it is not JSON" if text else "it is empty")
        answer.repairs.add("syntax")
        return []

    def _lines(self, text: str) -> Iterator[tuple[str, Value]]:
        """`Role: a | b; c`, or `Role:` above a list with bullets."""
        label = None
        for line in filter(None, map(_LINE.match, filter(str.strip, text.splitlines()))):
            if line["name"] and self._is_label(line["name"]):
                label = line["name"]
            elif not line["bullet"]:
                label = None
            if label and not line["rest"].strip():
                yield label, []
            elif label:
                yield label, [[span.strip(' \t"*') for span in filler.split("|")] for filler in line["rest"].split(";")]

    def _typed_items(self, value: Value) -> Iterator[tuple[str, Value]]:
        """Objects such as `{"type": "LOC", "text": "Carpi"}`. Numbers in them are offsets or scores."""
        if isinstance(value, str):
            return
        name = next((item for item in value if isinstance(item, str) and self._is_label(item)), None)
        if name is None:
            yield from (pair for item in value for pair in self._typed_items(item))
        else:
            rest = [item for item in value if item is not name]
            yield name, [[item for item in rest if not re.fullmatch(r"[\d.]+", str(item))] or rest[:1]]


def check_size(reply: str) -> None:
    if len(reply) > _MAX_CHARACTERS:
        raise ValueError(f"it is over {_MAX_CHARACTERS:,} characters long")


def fillers_in(value: Value, label: Label, repairs: set[str]) -> list[list[str]]:
    """A flat list is one filler in a role that has one, and otherwise a filler for each string."""
    strings = list(strings_in(value, repairs))
    if strings and _depths(value) != {2 if label.grouped else 1} and not repairs & {"lines", "objects"}:
        repairs.add("nesting")
    if label.fillers == "one":
        return [strings] if strings else []
    return list(_groups(value)) if label.grouped else [[string] for string in strings]


def _groups(value: Value) -> Iterator[list[str]]:
    is_one = isinstance(value, str) or (isinstance(value, Fields) and any(isinstance(item, str) for item in value))
    for item in [value] if is_one else value:
        if item and all(isinstance(inner, list) for inner in item):
            yield from _groups(item)
        elif strings := list(strings_in(item, set())):
            yield strings


def strings_in(value: Value, repairs: set[str]) -> Iterator[str]:
    if isinstance(value, Fields):
        repairs.add("objects")
    if not isinstance(value, str):
        yield from (string for item in value for string in strings_in(item, repairs))
    elif _NULL.fullmatch(value):
        repairs.add("nulls")
    else:
        yield value


def _depths(value: Value) -> set[int]:
    return {0} if isinstance(value, str) else {depth + 1 for item in value for depth in _depths(item)}


def plain(name: str) -> str:
    return re.sub(r"[\s_\\-]", "", name).casefold()
