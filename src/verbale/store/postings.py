"""The keyword index: where each word stands, filed under its stem.

It lives in the project's own tables, so it is saved and erased with the documents and ranks alike on both databases.
A segment covers documents of one language and never changes; small ones are replaced by a larger one as they pile up.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from verbale.core.words import LANGUAGES, WORD, plain, stems_of
from verbale.store import tables
from verbale.store.database import Database, chunks

NUMBER = np.dtype("<u4")
_FULL, _FAN_IN = 250_000, 8  # words in a segment that is left alone; and how many of one size are joined


class Text(NamedTuple):
    document: int
    lang: str | None
    title: str | None
    text: str


def lengths_of(segment: bytes) -> NDArray[np.uint32]:
    """Two rows: a segment's documents, and the number of words in each."""
    return np.frombuffer(segment, NUMBER).reshape(2, -1)


def index(database: Database, texts: Iterable[Text]) -> None:
    by_language: dict[str | None, list[Text]] = defaultdict(list)
    for text in texts:
        by_language[text.lang if text.lang in LANGUAGES else None].append(text)
    for language, same in by_language.items():
        _write_segment(database, language, same)
    if not by_language:
        return
    segments, tiers = tables.segments, defaultdict(list)
    small = sa.select(segments.c.key, segments.c.lang, segments.c.size).where(segments.c.size < _FULL)
    for key, language, size in database.rows(small):
        tiers[language, int(math.log(size + 1, _FAN_IN))].append(key)
    if crowded := next((keys for keys in tiers.values() if len(keys) >= _FAN_IN), None):
        index(database, _take_apart(database, crowded))


def reindex(database: Database, documents: Collection[int]) -> None:
    """Bring the index up to date with documents that were retitled or deleted."""
    if documents:
        wanted, segments = np.array(list(documents)), tables.segments
        everything = database.rows(sa.select(segments.c.key, segments.c.lengths))
        for key in [key for key, lengths in everything if np.isin(lengths_of(lengths)[0], wanted).any()]:
            index(database, _take_apart(database, [key]))


def _take_apart(database: Database, keys: list[int]) -> Iterator[Text]:
    """Delete segments, and give the documents that they covered."""
    segments, documents = tables.segments, tables.documents
    covered = database.column(segments.delete().where(segments.c.key.in_(keys)).returning(segments.c.lengths))
    database.execute(tables.postings.delete().where(tables.postings.c.segment.in_(keys)))
    query = sa.select(documents.c.key, documents.c.lang, documents.c.title, tables.texts.c.text).join(tables.texts)
    for some in chunks(chain.from_iterable(lengths_of(lengths)[0].tolist() for lengths in covered)):
        yield from (Text(*row) for row in database.rows(query.where(documents.c.key.in_(some))))


def _write_segment(database: Database, language: str | None, texts: list[Text]) -> None:
    spellings: dict[str, int] = defaultdict(count().__next__)
    gap = spellings[""]  # between text and title, so that no phrase runs across
    sequence: list[int] = []
    ends = []
    for text in texts:
        sequence += map(spellings.__getitem__, WORD.findall(text.text))
        if text.title:
            sequence += gap, *map(spellings.__getitem__, WORD.findall(text.title))
        ends.append(len(sequence))
    words: dict[str, int] = defaultdict(count().__next__)
    word_of = np.fromiter(map(words.__getitem__, map(plain, spellings)), np.uint64)[np.fromiter(sequence, np.intp)]
    order = np.sort(word_of << 32 | np.arange(len(word_of), dtype=np.uint64)).astype(np.uint32)  # by word, then place

    keys, lengths = np.array([text.document for text in texts], NUMBER), np.diff(ends, prepend=0)
    documents = np.repeat(keys, lengths)[order].tobytes()
    places = (order - np.repeat(np.subtract(ends, lengths), lengths)[order]).astype(NUMBER).tobytes()
    cuts = [0, *(np.bincount(word_of.astype(np.intp), minlength=len(words)).cumsum() * NUMBER.itemsize).tolist()]
    entries = {pair for stems in stems_of(list(words), language) for pair in zip(stems, words, strict=True) if pair[1]}
    segment = database.advance(tables.segments.name)
    database.insert(tables.segments, [(segment, language, len(order), np.array([keys, lengths], NUMBER).tobytes())])
    ranges = ((stem, word, cuts[words[word]], cuts[words[word] + 1]) for stem, word in sorted(entries))
    database.insert(
        tables.postings, ((segment, stem, word, documents[a:b], places[a:b]) for stem, word, a, b in ranges)
    )
