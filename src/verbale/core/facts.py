"""A fact, and the one way in which a language model reads and writes it."""

import re
import unicodedata
from typing import NamedTuple

INVERSE = " (inverse)"

_ESCAPES = str.maketrans({"\\": "\\\\", "<": "\\<", ">": "\\>", "\n": "\\n", "\r": "\\r"})
_ESCAPED = re.compile(r"\\(.)")
_BREAKS = {"n": "\n", "r": "\r"}
_LABEL = r"<((?:[^\\<>\n]|\\.)*)>"
_TEXT = re.compile(rf"{_LABEL} {_LABEL} {_LABEL} \.")
_SPECIAL = re.compile(r"[\\<>\n\r]")


class Fact(NamedTuple):
    subject: str
    relation: str
    object: str

    @property
    def text(self) -> str:
        """`<subject> <relation> <object> .` Brackets in labels are escaped, so no fact is the start of another."""
        subject, relation, object = self
        joined = f"{subject} {relation} {object}"
        if _SPECIAL.search(joined) or not unicodedata.is_normalized("NFC", joined):
            subject, relation, object = (unicodedata.normalize("NFC", label).translate(_ESCAPES) for label in self)
        return f"<{subject}> <{relation}> <{object}> ."

    @classmethod
    def parse(cls, text: str) -> "Fact | None":
        """The fact with which `text` begins, after any spaces."""
        return cls(*labels_in(found[0])) if (found := _TEXT.match(text.lstrip())) else None

    def inverted(self) -> "Fact":
        """The same fact, read from its object to its subject."""
        subject, relation, object = self
        return Fact(
            object, relation.removesuffix(INVERSE) if relation.endswith(INVERSE) else relation + INVERSE, subject
        )

    def stated(self) -> "Fact":
        """The fact in the direction in which it was given."""
        return self.inverted() if self.relation.endswith(INVERSE) else self


def labels_in(text: str) -> list[str]:
    """Whatever stands in angle brackets, unescaped."""
    return [_ESCAPED.sub(lambda found: _BREAKS.get(found[1], found[1]), label) for label in re.findall(_LABEL, text)]
