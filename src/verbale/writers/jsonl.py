"""The record format, as JSON Lines or as one JSON list."""

import json
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

import msgspec

from verbale.core.records import Document

# Legal inside a JSON string, but `str.splitlines` and many editors end a line there.
_LINE_BREAKS = [(char.encode(), f"\\u{ord(char):04x}".encode()) for char in "\x85\u2028\u2029"]
_SURROGATE = re.compile("[\ud800-\udfff]")


def _plain(value: Any) -> Any:
    """NumPy values become Python's, and any other unknown type its text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


_ENCODER = msgspec.json.Encoder(enc_hook=_plain)


def encode(document: Document) -> bytes:
    try:
        line = _ENCODER.encode(document)
    except UnicodeEncodeError:  # UTF-8 has no lone surrogates; one U+FFFD for each keeps the offsets
        text = json.dumps(msgspec.to_builtins(document, enc_hook=_plain), ensure_ascii=False, separators=(",", ":"))
        line = _SURROGATE.sub("\ufffd", text).encode()
    for raw, escaped in _LINE_BREAKS:
        if raw[-1] in line:  # looking for one byte is many times faster than for three
            line = line.replace(raw, escaped)
    return line


def write_jsonl(documents: Iterable[Document], file: BinaryIO) -> None:
    file.writelines(encode(document) + b"\n" for document in documents)


def write_json(documents: Iterable[Document], file: BinaryIO) -> None:
    file.write(b"[")
    file.writelines((b",\n" if number else b"\n") + encode(document) for number, document in enumerate(documents))
    file.write(b"\n]\n")
