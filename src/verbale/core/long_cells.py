"""How a text too long for an Excel cell is marked, for the writer that cuts it and the reader that joins it again.

The note holds a key made from the text, not a cell address, so rows can be sorted and deleted.
"""

import hashlib
import re

SHEET = "Long cells"
NOTE = re.compile(rf" \[… continued on the sheet {SHEET} as (k[0-9a-f]{{12}})\]\Z")


def key_of(text: str) -> str:
    return f"k{hashlib.sha256(text.encode()).hexdigest()[:12]}"


def note(key: str) -> str:
    return f" [… continued on the sheet {SHEET} as {key}]"
