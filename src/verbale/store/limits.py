"""What may be stored. The rules are those of the stricter database, so that any project can move to the other."""

import re
from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Document

NAME_LENGTH, ID_LENGTH, MESSAGE_LENGTH = 100, 500, 10_000
NESTING = 32
PAGE_SIZE, MAX_PAGE_SIZE = 50, 1_000

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NUL_IN_JSON = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


def check_name(name: str, what: str, length: int = NAME_LENGTH) -> str:
    if not name.strip() or len(name) > length or (not name.isprintable() and _CONTROL.search(name)):
        raise InputError(f"{what} must be one line of 1 to {length} characters, not {name[:80]!r}.")
    return name


def check_message(message: str) -> str:
    if len(message) > MESSAGE_LENGTH or "\0" in message:
        raise InputError(f"A message may have up to {MESSAGE_LENGTH:,} characters, and no NUL.")
    return message


def check_page(offset: int, limit: int) -> None:
    if not (0 <= offset < 2**31 and 1 <= limit <= MAX_PAGE_SIZE):
        raise InputError(
            f"The offset must be 0 or more and the limit 1 to {MAX_PAGE_SIZE:,}, not {offset} and {limit}."
        )


def check_nesting(value: Any, depth: int = 0) -> None:
    if depth > NESTING:
        raise InputError(f"Metadata may be nested {NESTING} deep at most.")
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list | tuple):
            check_nesting(item, depth + 1)


def plain_meta(meta: dict[str, Any]) -> dict[str, Any]:
    """Metadata as it will be read back."""
    check_nesting(meta)
    return msgspec.json.decode(to_json(meta), type=dict[str, Any])


def to_json(value: Any) -> str:
    text = _encoded(value)
    if "\\u0000" in text and _NUL_IN_JSON.search(text):
        raise InputError("The NUL character cannot be stored.")
    return text


def without_nul(document: Document) -> Document:
    """With U+FFFD for each NUL, which shifts no offset."""
    if "\0" not in document.text and "\\x00" not in repr(document.meta):
        return document
    return msgspec.json.decode(_NUL_IN_JSON.sub("\\1\ufffd", _encoded(document)), type=Document)


def storable(string: str) -> str:
    return _CONTROL.sub("\ufffd", string)


def _encoded(value: Any) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except (TypeError, ValueError) as error:
        raise InputError(f"Only what JSON can hold may be stored: {error}.") from None
