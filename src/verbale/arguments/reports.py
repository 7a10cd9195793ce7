"""A row of a table, or a flat JSON object, as a report with its source."""

import re

from msgspec.structs import replace

from verbale.core.records import Document

OF_SOURCE = "#source"

_YES, _NO = ("true", "yes", "y", "1", "sì", "si", "vero"), ("false", "no", "n", "0", "falso")
_VERDICTS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_FEWEST_WORDS = 6
_FILE_NAME = re.compile(r"\.\w{2,5}\Z")


def as_report(document: Document) -> Document:
    """A field `source` is a text unless it is short, as a publisher's name is, or names the file that was read."""
    meta = dict(document.meta)
    given = meta.get("source")
    if isinstance(given, dict):
        text = given.get("text") if given.keys() <= {"text", "meta"} else None
    else:
        is_own = isinstance(given, str) and ("file" in meta or not _FILE_NAME.search(given))
        text = given if is_own and len(str(given).split(maxsplit=_FEWEST_WORDS)) >= _FEWEST_WORDS else None
    if document.source or not isinstance(text, str):
        return with_verdict(document)
    del meta["source"]
    source = Document(document.id + OF_SOURCE, text, given.get("meta", {}) if isinstance(given, dict) else {})
    return with_verdict(replace(document, meta=meta, source=source))


def with_verdict(document: Document) -> Document:
    """With a cell such as "yes" in its `same_event`."""
    meta = dict(document.meta)
    verdict = _VERDICTS.get(str(meta.pop("same_event", "")).strip().lower())
    return document if verdict is None else replace(document, meta=meta, same_event=verdict)
