"""WhatsApp's own words, in the commonest languages. In any other, its lines are kept as ordinary messages."""

import re

from verbale.core.words import is_stop_word
from verbale.readers.chats.people import without_marks

_NAMED = re.compile(
    r"(?i)_?chat(?<=_chat)[ _]?\(?\d*\)?|(?:(?:chat|discussion|conversa)[ _](?:de |do |di )?whatsapp|whatsapp[ _-]chat)"
    r"(?:[ _](?:with|con|mit|avec|com|met|-)[ _](.+?)(?: \(\d+\))?)"
)
_NOTICE = re.compile(r"(?i)end-to-end|ende-zu-ende|de bout en bout|extremo a extremo|ponta a ponta|ponto a ponto")
_ENCRYPTED = re.compile(r"(?i)crypt|crittogra|verschlüssel|chiffr|cifrad|criptogra|versleutel")
_GROUP = re.compile(r"(?i)\b(?:group|gruppo|gruppe|groupe|grupo|groep)\b")
_CHANGED = re.compile(r" (?:changed|created|pinned|hai? (?:cambiato|modificato|creato)|a modifié|cambió|alterou) ")
_LABEL = re.compile(
    r"(?i).*(?:[\[\]=]|\b(?:trace|debug|info|notice|warn|warning|error|fatal|critical|severe)\b).*"
    r"|[a-z]\w*(?:\.\w+)+|not[ae]|oggetto|subject|update|aggiornamento|todo|stat[ou]s?|evento?|esito"
)
_FILE = r"([^<>:\n]{1,255}\.\w{2,5})"
_ATTACHED = re.compile(
    rf"(?i)(?:[^<\n]*\s)?<[^<>:\n]{{3,30}}:\s*{_FILE}\s?>"  # iOS
    rf"|{_FILE}\s[(<][^()\n]*(?:attached|allegato|angehängt|adjunto|joint|anexad|bijgevoegd)[^()\n]*[)>]"
    r"|((?:IMG|VID|PTT|AUD|DOC|STK)-\d{8}-WA\d+\.\w{2,5})\s\([^()\n]+\)"
)
_GONE = (
    r"(?:omit\w+|omess[aio]|omise?|absente?|weggelassen|ausgeschlossen|weggelaten|ocult\w+|non inclus[aio]|manquant)"
)
_MEDIA = (
    r"(?:m[eéií]di\w+|multimedia|imag\w+|immagine|bild|afbeelding|[aá]udio|v[ií]d[eé]o|sticker|figurinha|autocollant"
    r"|gif|do[ck]ument\w*|contact card)"
)
_OMITTED = re.compile(rf"(?i)<[^<>\n]{{0,30}}\b{_GONE}>|(?:.* • .*)?{_MEDIA} {_GONE}")


def title_of(file: str) -> str | None:
    """The chat that a file's name gives; empty for `_chat`, and None for a name that WhatsApp does not give."""
    found = _NAMED.fullmatch(without_marks(file))
    return (found[1] or "") if found else None


def is_notice(text: str) -> bool:
    """That messages are encrypted, with which a chat opens."""
    return len(text) < 400 and bool(_NOTICE.search(text) and _ENCRYPTED.search(text))


def is_about_group(text: str) -> bool:
    return bool(_GROUP.search(text))


def is_change(text: str) -> bool:
    return bool(_CHANGED.search(text))


def is_label(sender: str) -> bool:
    """Whether what stands before the colon is a log's level, a note's heading or a clause, and no name."""
    first, *rest = sender.split()
    is_clause = len(rest) > 1 and is_stop_word(first.lower()) and rest[-1].islower()
    return is_clause or bool(_LABEL.fullmatch(sender))


def media_in(text: str) -> tuple[str, tuple[str, ...]] | None:
    """The caption and the file's name, if the message stands for a file. The file may have been left out."""
    first, _, caption = text.partition("\n")
    if len(first) > 400:
        return None
    first = without_marks(first).strip()
    if first[-1:] in ")>" and (found := _ATTACHED.fullmatch(first)):
        name, before = found[found.lastindex or 1].strip(), first.partition("<")[0] if found[1] else ""
        caption = caption if " • " in before else before + caption  # a document comes with its name and size
        return "" if caption.strip() == name else caption.strip(), (name,)
    return (caption.strip(), ()) if _OMITTED.fullmatch(first) else None
