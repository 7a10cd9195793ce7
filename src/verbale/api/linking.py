"""Linking the mentions in files to entities."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from verbale.api.files import Inputs, SchemaSource, read, stream
from verbale.core.entries import Entry
from verbale.core.errors import InputError
from verbale.core.progress import log, progress_bar
from verbale.core.records import Document
from verbale.core.schema_file import load_schema
from verbale.linking import Linker, StreamLinker
from verbale.readers import Columns, check_paths
from verbale.readers.entries import read_entries
from verbale.scoring.incremental import hide_entities
from verbale.writers.jsonl import write_jsonl
from verbale.writers.whole import whole_file

Entries = str | Path | Iterable[str | Path | Entry]
"""A knowledge base: one file, or any number of files and entries."""

LANGUAGES = ("it", "en")


def link(
    inputs: Inputs,
    kb: Entries = (),
    *,
    keep_links: bool = False,
    save_new: str | Path | None = None,
    schema: SchemaSource | None = None,
    languages: Sequence[str] = LANGUAGES,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
) -> Iterator[Document]:
    """Stream documents with `entity` filled on their mentions, in order. What `kb` lacks is discovered.

    Links that the mentions come with are replaced unseen, unless `keep_links` says that they are people's decisions.
    After the last document, `save_new` gets the discovered entities, as a knowledge base for the next batch.
    """
    if save_new is not None and Path(save_new).suffix.lower() != ".jsonl":
        raise InputError(f"The new entities are saved as JSON Lines, so end the name {save_new} with .jsonl.")
    kb = _several(kb)
    own = [each for each in (*kb, save_new) if isinstance(each, str | PathLike)]
    documents = stream(inputs, None, columns, [*skip, *own], examples=False)
    loaded = None if schema is None else load_schema(schema)
    return _linked(documents, StreamLinker(Linker(entries_in(kb, languages), loaded), keep_links), save_new)


def entries_in(kb: Entries, languages: Sequence[str] = LANGUAGES) -> Iterator[Entry]:
    parts = _several(kb)
    check_paths(part for part in parts if not isinstance(part, Entry))
    each = (e for part in parts for e in ([part] if isinstance(part, Entry) else read_entries(Path(part), languages)))
    return iter(progress_bar(iterable=each, desc="Reading the knowledge base", unit=" entities"))


def _several(kb: Entries) -> list[str | Path | Entry]:
    return [kb] if isinstance(kb, str | PathLike) else list(kb)


def _linked(documents: Iterator[Document], linker: StreamLinker, save_new: str | Path | None) -> Iterator[Document]:
    mentions = 0
    for document in map(linker, documents):
        mentions += len(document.mentions or ())
        yield document
    if not mentions:
        log.warning(
            "The documents have no mentions to link. Find them first, with `verbale extract --schema entities`."
        )
    if save_new is not None:
        with whole_file(save_new) as file:
            write_jsonl(linker.discovered(), file)


def make_incremental(
    inputs: Inputs, kb: Entries, *, batches: int = 10, share: float = 0.1, seed: int = 0
) -> tuple[list[Document], list[Entry]]:
    """Linked documents numbered by `meta.batch`, and a knowledge base that lacks some of their entities.

    `share` is the chance of being left out for an entity with the median number of mentions; rarer ones go first.
    """
    return hide_entities(list(read(inputs)), list(entries_in(kb)), batches, share, seed)
