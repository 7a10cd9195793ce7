"""Documents in the formats of other annotation tools."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Literal

from verbale.core.errors import InputError
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.interchange import doccano
from verbale.interchange.conll import to_conll
from verbale.interchange.gate import to_gate
from verbale.interchange.offsets import OffsetType
from verbale.interchange.spans import Flattener, relation_ends
from verbale.writers.jsonl import write_jsonl
from verbale.writers.whole import STANDARD_OUTPUT, whole_file, whole_folder

Format = Literal["gatenlp", "doccano", "doccano-relations", "conll"]

_TARGETS = {
    "gatenlp": ((".bdocjs", ".jsonl", ""), "a .jsonl file, a new folder, or a .bdocjs file for one document"),
    "doccano": ((".jsonl",), "a .jsonl file"),
    "conll": ((".conll", ".txt", ".tsv"), "a .conll, .txt or .tsv file"),
}
_UNSAFE = re.compile(r"[^A-Za-z0-9_-]+")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # names that Windows reserves


def write_for_tool(
    documents: Iterable[Document],
    path: str | Path,
    suffix: str,
    format: Format,
    schema: Schema | None,
    offsets: OffsetType | None,
) -> None:
    """With no `offsets`, they are counted as the tool itself counts them."""
    suffixes, wanted = _TARGETS[format.removesuffix("-relations")]
    if suffix not in suffixes and str(path) != STANDARD_OUTPUT:
        raise InputError(f"Cannot write the format {format} to {path}. Name {wanted}.")
    if format == "gatenlp":
        return _write_gate(documents, path, suffix, offsets or "p")
    lost: Counter[str] = Counter()
    flattener, relations = Flattener(schema), format == "doccano-relations"
    kept = _tallied(documents, lost, relations)
    with whole_file(path) as file:
        if format == "conll":
            _write_conll(kept, file, flattener, lost)
        else:
            write_jsonl((doccano.from_document(d, flattener, offsets or "j", relations=relations) for d in kept), file)
    if lost := +lost:
        listed = "; ".join(f"{what}: {count:,}" for what, count in lost.items())
        log.warning("The format %s has no place for some of the data (%s). GateNLP's keeps it all.", format, listed)


def _write_gate(documents: Iterable[Document], path: str | Path, suffix: str, offsets: OffsetType) -> None:
    gates = (to_gate(document, offsets) for document in documents)
    if not suffix:
        with whole_folder(path) as folder:
            taken: Counter[str] = Counter()
            for gate in gates:
                with (folder / _file_name(gate.name or "", taken)).open("xb") as part:
                    write_jsonl([gate], part)
        return
    with whole_file(path) as file:
        chosen: Iterable[Any] = gates
        if suffix == ".bdocjs" and len(chosen := list(islice(gates, 2))) != 1:
            raise InputError(
                f"{path} must hold exactly one document. Give --format gatenlp, and a .jsonl file or a new folder."
            )
        write_jsonl(chosen, file)


def _file_name(id: str, taken: Counter[str]) -> str:
    """One that is safe, and differs from the others, on any file system."""
    stem = _UNSAFE.sub("_", id)[:100].lstrip("-")
    stem = f"_{stem}" if not stem or _DEVICE.fullmatch(stem) else stem
    taken[stem.lower()] += 1
    return f"{stem}.bdocjs" if taken[stem.lower()] == 1 else f"{stem}.{taken[stem.lower()]}.bdocjs"


def _write_conll(documents: Iterable[Document], file: BinaryIO, flattener: Flattener, lost: Counter[str]) -> None:
    for document in documents:
        lines, left_out = to_conll(document.text, flattener.spans(document))
        lost["overlapping or blank spans"] += left_out
        file.write(lines.encode(errors="replace"))


def _tallied(documents: Iterable[Document], lost: Counter[str], relations: bool) -> Iterator[Document]:
    """The documents that have a text, with a count of what plain typed spans cannot say."""
    for document in documents:
        links = sum(bool(relation_ends(event)) for event in document.events or [])
        lost["failed documents"] += document.failed
        lost["events, written as the spans of their roles"] += len(document.events or []) - links
        lost["relations"] += 0 if relations else links
        lost["links to entities"] += sum(bool(mention.entity) for mention in document.mentions or [])
        lost["empty mentions"] += sum(not mention.text for mention in document.mentions or [])
        lost["sections"] += len(document.sections)
        lost["further annotation sets"] += len(document.sets)
        if not document.failed:
            yield document
