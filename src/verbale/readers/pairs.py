"""Finds the other half of brat's pairs of files: a text, and an .ann file of the same name."""

import os
from dataclasses import replace
from pathlib import Path
from typing import cast

from verbale.readers.source import Source

_SETTINGS = {"annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"}


def paired(source: Source) -> Source | None:
    """Either half of a pair gives its text, with `standoff` set, or None if the pair has been read.

    brat's settings give None too. Any other source comes back as it is.
    """
    path = cast(Path, source.content)
    if source.name in _SETTINGS and not source.direct:
        return None
    if source.suffix not in (".txt", ".ann") or not (other := _beside(path, source.suffix)):
        return source
    if source.suffix == ".ann":
        place, (path, other) = source.place, (other, path)
        id, given = (path.suffix.join(name.rsplit(other.suffix, 1)) for name in (place.id, place.meta["source"]))
        source = replace(source, place=replace(place, id=id, meta={"source": given}), name=path.name, content=path)
    if (real := os.path.realpath(other)) in source.reading.paired:
        return None
    source.reading.paired.add(real)
    return replace(source, standoff=other)


def _beside(path: Path, suffix: str) -> Path | None:
    other = ".ann" if suffix == ".txt" else ".txt"
    return next(filter(Path.is_file, (path.with_suffix(other), path.with_suffix(other.upper()))), None)
