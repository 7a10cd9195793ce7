"""The named values in text that was meant to be JSON.

It reads from key to key, so a bracket too many or too few spoils no other value, and a text that stops in the middle
of a value is known to be cut off. General repair libraries complete such a text into valid, wrong data.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

_END = r"(?=[ \t]*(?:[,:\]}\r\n\"]|//|\*\*|\Z))"  # a quote that is followed by anything else is part of its string
_TOKEN = re.compile(
    rf"""(?:\s|\*\*|//[^\n]*|/\*[^*]*\*/)*+(?:
        (?P<mark>[\[\]{{}},]|\Z)
      | (?: "(?P<double>(?:\\.|[^"\\])*+|(?:\\.|[^\\\n]){{0,300}}?)"{_END}
          | '(?P<single>(?:\\.|[^\\\n]){{0,300}}?)'{_END}
          | “(?P<curly>[^\n”]{{0,300}})”
          | (?P<bare>[^\[\]{{}},:\n]++|:)
        )(?P<key>(?:\*\*)?\s*:)?
    )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r'\\([^"\\/bfnrtu])|\\.|"')
_OPENING = re.compile(r"[\[{]")
_DEEPEST = 20


class Fields(list["Value"]):
    """The values of an object. `names` has the key of each, by its position."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}

    def pairs(self) -> list[tuple[str, "Value"]]:
        return [(self.names.get(at, ""), value) for at, value in enumerate(self)]

    def has(self, name: str) -> bool:
        return name in self.names.values()


Value = str | list["Value"]


class _Token(NamedTuple):
    kind: str  # a bracket or a comma; `key`, `string` or `bare`; or empty at the end
    text: str
    end: int
    quoted: bool = False


@dataclass
class Pairs:
    """`closed` says that the last value was followed by a brace, and `dangling` by the promise of more."""

    items: list[tuple[str, Value]] = field(default_factory=list)
    closed: bool = False
    dangling: bool = False
    cut_off: bool = False


def read_objects(text: str, start: int, is_label: Callable[[str], bool]) -> Iterator[Pairs]:
    """Each stretch of JSON, from `start` on. Prose between them is skipped."""
    while start >= 0:
        pairs, token = Pairs(), _next(text, start)
        while token.kind and not _is_prose(text, token, is_label):
            if token.kind == "key":
                value, after, pairs.cut_off = _value(text, token.end, is_label)
                pairs.items.append((token.text, value))
                pairs.closed, pairs.dangling, token = False, False, after
            else:
                pairs.closed |= token.kind == "}"
                pairs.dangling = token.kind in (",", "string") and not pairs.closed
                pairs.cut_off, token = token.kind == "{", _next(text, token.end)
        pairs.dangling |= token.text.startswith('"') and not pairs.closed
        yield pairs
        start = text.find("{", token.end) if token.kind else -1


def read_value(text: str) -> Value | None:
    """The first value, or None if it is cut off."""
    value, _, cut_off = _value(text, 0, lambda _: False)
    return None if cut_off else value


def read_values(text: str) -> Iterator[Value | None]:
    """Each list or object, with None for one that is cut off."""
    at = 0
    while opening := _OPENING.search(text, at):
        value, after, cut_off = _value(text, opening.start(), lambda _: False)
        yield None if cut_off else value
        at = after.end - (after.kind in ("[", "{"))


def _is_prose(text: str, token: _Token, is_label: Callable[[str], bool]) -> bool:
    """Words where a key should be, among them the likes of `Note: ...`."""
    if token.kind != "key" or token.quoted or is_label(token.text):
        return token.kind == "bare"
    return _next(text, token.end).kind not in ("[", "{", "string")


def _value(text: str, start: int, is_label: Callable[[str], bool]) -> tuple[Value, _Token, bool]:
    """A value, the token after it, and whether the text ended first. A label's key ends it too."""
    token, previous = _next(text, start), "key"
    if token.kind in ("string", "bare"):
        after = _next(text, token.end)
        return token.text, after, token.kind == "bare" and not after.kind
    stack: list[list[Value]] = [[]]
    while token.kind:
        top = stack[-1]
        if token.kind in ("[", "{") and len(stack) < _DEEPEST:
            stack.append([] if token.kind == "[" else Fields())
            top.append(stack[-1])
        elif token.kind == "key":
            is_field = isinstance(top, Fields) and previous not in ("]", "}") and not isinstance(stack[1], Fields)
            if len(stack) == 1 or (is_label(token.text) and not is_field):
                break
            if isinstance(top, Fields):
                top.names[len(top)] = token.text
        elif len(stack) == 1 or (token.kind == "}" and not any(isinstance(inner, Fields) for inner in stack)):
            break
        elif token.kind in ("]", "}"):
            while isinstance(stack.pop(), Fields) != (token.kind == "}") and len(stack) > 1:
                pass
        elif token.kind in ("string", "bare"):
            top.append(token.text)
        previous, token = previous if token.kind == "," else token.kind, _next(text, token.end)
        if len(stack) == 1:
            break
    return stack[0][0] if stack[0] else "", token, not token.kind and (len(stack) > 1 or not stack[0])


def _next(text: str, at: int) -> _Token:
    match = _TOKEN.match(text, at)
    assert match
    if match["mark"] is not None:
        return _Token(match["mark"], "", match.end())
    if (string := match["bare"]) is not None:
        return _Token("key" if match["key"] else "bare", string.partition(" //")[0].strip(), match.end())
    string = match["double"] or match["single"] or match["curly"] or ""
    if "\\" in string:
        with suppress(ValueError):
            string = json.loads(f'"{_ESCAPE.sub(_unescape, string)}"', strict=False).encode(errors="replace").decode()
    return _Token("key" if match["key"] else "string", string.strip(), match.end(), True)


def _unescape(match: re.Match[str]) -> str:
    """A needless backslash goes, and a bare quote gets one."""
    return match[1] or ('\\"' if match[0] == '"' else match[0])
