"""Turning a linked data set into one that tests how new entities are discovered."""

import random
import statistics
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from verbale.core.entries import Entry
from verbale.core.errors import InputError
from verbale.core.records import Document


def hide_entities(
    documents: Sequence[Document], entries: Sequence[Entry], batches: int, share: float, seed: int
) -> tuple[list[Document], list[Entry]]:
    """An entity is left out with probability `share` ** (its mentions / the median's), so rare ones go first."""
    if batches < 1 or not 0 <= share <= 1:
        raise InputError(f"Ask for 1 batch or more and a share from 0 to 1, not {batches} and {share}.")
    known = {entry.id for entry in entries}
    counts = Counter(m.entity for document in documents for m in document.mentions or [] if m.entity in known)
    if not counts:
        raise InputError("No mention links to the knowledge base, so there is no entity to hide.")
    median, chance = statistics.median(counts.values()), random.Random(seed).random
    hidden = {id for id, count in counts.items() if chance() < share ** (count / median)}
    numbered = [replace(d, meta=d.meta | {"batch": at * batches // len(documents)}) for at, d in enumerate(documents)]
    return numbered, [entry for entry in entries if entry.id not in hidden]
