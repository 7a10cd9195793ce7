"""E-mail: the message is a document, and each attachment a child of it."""

import mimetypes
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import cast

from verbale.core.records import Document
from verbale.readers.decoding import decode
from verbale.readers.source import Source, distinct

_TRANSPORT = {"smime.p7s", "signature.asc", "daticert.xml"}  # signatures, and the receipt of certified mail (PEC)


def read(source: Source) -> Iterator[Document | Source]:
    message = message_from_bytes(source.read(), policy=policy.default)
    texts, attachments, warnings = [], [], []
    names: set[str] = set()
    for part in _leaves(message):
        name = part.get_filename()
        if part.get_content_type() in ("text/plain", "text/html") and not name and not part.is_attachment():
            texts.append(_text(part))
        elif name in _TRANSPORT or (part.get_content_maintype() == "image" and not part.is_attachment()):
            warnings.append(f"The part {name or part.get_content_type()} was not read.")
        else:
            attachments.append(source.attachment(_file_name(part, names), _content(part)))
    meta = {header: _header(message, header) for header in ("subject", "from", "to", "cc")}
    sent = getattr(message["date"], "datetime", None)
    meta |= {"title": meta["subject"], "date": sent.date().isoformat() if sent else ""}
    yield source.document("\n\n".join(filter(None, texts)) or meta["subject"], meta, warnings=warnings)
    yield from attachments


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """The parts that hold something. Of the versions of one body, only the plainest that is not blank."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    leaves = [leaf for child in part.iter_parts() for leaf in _leaves(cast(EmailMessage, child))]
    if part.get_content_subtype() == "alternative":
        bodies = [leaf for leaf in leaves if leaf.get_content_maintype() == "text" and not leaf.get_filename()]
        plain = [leaf for leaf in bodies if leaf.get_content_subtype() == "plain" and _content(leaf).strip()]
        leaves = [leaf for leaf in leaves if leaf in plain or not plain or leaf not in bodies]
    yield from leaves


def _header(message: EmailMessage, name: str) -> str:
    """Bytes that a sender left unencoded come from the parser as surrogates, which JSON cannot carry."""
    return str(message[name] or "").encode(errors="surrogateescape").decode(errors="replace").strip()


def _text(part: EmailMessage) -> str:
    text: str = part.get_content() if part.get_content_charset() else decode(_content(part))
    if part.get_content_subtype() == "html":
        from verbale.readers.web import whole_text

        return whole_text(text)
    return text.replace("\r\n", "\n").strip()


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():  # a message within the message, written back with its headers as they were
        return cast(EmailMessage, part.get_payload(0)).as_bytes(policy=policy.default.clone(refold_source="none"))
    return cast(bytes, part.get_payload(decode=True))


def _file_name(part: EmailMessage, taken: set[str]) -> str:
    """The attachment's name, with an extension, and numbered where two have the same."""
    name = (part.get_filename() or "attachment").strip()
    if part.get_content_type() == "message/rfc822":
        name = f"{name.removesuffix('.eml')}.eml"
    elif "." not in name:
        name += mimetypes.guess_extension(part.get_content_type()) or ""
    number = distinct(name, taken).removeprefix(name)
    stem, dot, suffixes = name.partition(".")
    return stem + number + dot + suffixes
