"""Records, as JSON Lines or as one JSON list."""

import json
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

import msgspec

# Legal inside a JSON string, but `str.splitlines` and many editors end a line there.
_LINE_BREAKS = [(char.encode(), f"\\u{ord(char):04x}".encode()) for char in "\x85\u2028\u2029"]
_SURROGATE = re.compile("[\ud800-\udfff]")


def _plain(value: Any) -> Any:
    """NumPy values become Python's, and any other unknown type its text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


_ENCODER = msgspec.json.Encoder(enc_hook=_plain)


def encode(record: object) -> bytes:
    try:
        line = _ENCODER.encode(record)
    except UnicodeEncodeError:  # UTF-8 has no lone surrogates; one U+FFFD for each keeps the offsets
        text = json.dumps(msgspec.to_builtins(record, enc_hook=_plain), ensure_ascii=False, separators=(",", ":"))
        line = _SURROGATE.sub("\ufffd", text).encode()
    for raw, escaped in _LINE_BREAKS:
        if raw[-1] in line:  # looking for one byte is many times faster than for three
            line = line.replace(raw, escaped)
    return line


def write_jsonl(records: Iterable[object], file: BinaryIO) -> None:
    file.writelines(encode(record) + b"\n" for record in records)


def write_json(records: Iterable[object], file: BinaryIO) -> None:
    file.write(b"[")
    file.writelines((b",\n" if number else b"\n") + encode(record) for number, record in enumerate(records))
    file.write(b"\n]\n")
