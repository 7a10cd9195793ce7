"""Signed .p7m envelopes (CMS). The file inside is read; the signature is not verified."""

import base64
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from asn1crypto.cms import ContentInfo

from verbale.core.errors import InputError
from verbale.readers.source import Source

_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")  # the object identifier near the start of every envelope
_ARMOURED = re.compile(rb"-----BEGIN (PKCS7|CMS)|M[IA][A-Za-z0-9+/]{38}")
_OPENINGS = {b"%PDF": ".pdf", b"{\\rtf": ".rtf", b"PK": ".docx", b"Content-Type:": ".eml", b"MIME-Version:": ".eml"}


def read(source: Source) -> Iterator[Source]:
    yield source.unwrapped(*_opened(source.name, source.read()))


def unsigned(name: str, data: bytes) -> bytes:
    """A file, out of any envelopes that it is in."""
    while name.lower().endswith(".p7m"):
        name, data = _opened(name, data)
    return data


def _opened(name: str, data: bytes) -> tuple[str, bytes]:
    if data[:1] != b"\x30":  # not binary, so PEM or bare base64
        data = base64.b64decode(re.sub(rb"-----[^-]+-----", b"", data))
    envelope = ContentInfo.load(data)
    if envelope["content_type"].native != "signed_data":
        raise InputError("it is encrypted, not just signed. Decrypt it first.")
    content = envelope["content"]["encap_content_info"]["content"].native
    if content is None:
        raise InputError("it is a detached signature, with no document inside. Give the file that it signs.")
    return _inner_name(name, content), content


def _inner_name(name: str, content: bytes) -> str:
    """The envelope's name, less `.p7m`. Signing tools drop or repeat extensions, and browsers add ` (1)` to them."""
    name = re.sub(r"(?i)(\.p7m| ?\(\d+\))+$", "", name)
    if _SIGNED_DATA in content[:20] or _ARMOURED.match(content):
        return f"{name}.p7m"
    if PurePosixPath(name).suffix[1:].isalpha():
        return name
    return name + next((suffix for opening, suffix in _OPENINGS.items() if content.startswith(opening)), "")
