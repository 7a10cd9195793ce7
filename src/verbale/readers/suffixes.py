"""Which module reads which kind of file, and which files are read first."""

import re
from pathlib import PurePosixPath

# Each of these modules has `read(source)`, which yields documents, and sources for the files inside the file.
_MODULES = {
    "plain": (".txt", ".md", ".markdown"),
    "pdf": (".pdf",),
    "word": (".docx",),
    "rtf": (".rtf",),
    "mail": (".eml",),
    "envelope": (".p7m",),
    "web": (".html", ".htm", ".xhtml"),
    "delimited": (".csv", ".tsv"),
    "workbook": (".xlsx", ".xlsm"),
    "json_files": (".json", ".jsonl", ".ndjson", ".bdocjs"),
    "standoff": (".ann",),
    "archive": (".zip",),
    "images": (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp"),
    "audio": (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".amr", ".caf", ".wma"),
}
READERS = {suffix: module for module, suffixes in _MODULES.items() for suffix in suffixes}

FIRST, IN_TURN, LAST = range(3)
_EXPORT = re.compile(r"(?i)(?:_chat|.*whatsapp).*\.txt|result\.json")
_MEDIA = {*_MODULES["images"], *_MODULES["audio"], ".mp4", ".mov", ".3gp", ".webm", ".gif", ".tgs", ".vcf"}


def reading_order(name: str) -> int:
    """Chats come before the files that they may have as attachments, so that those are read once."""
    return FIRST if _EXPORT.fullmatch(name) else LAST if PurePosixPath(name).suffix.lower() in _MEDIA else IN_TURN
