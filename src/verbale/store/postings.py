"""The keyword index: where each word stands, filed under its stem.

It lives in the project's own tables, so it is saved and erased with the documents and ranks alike on both databases.
A segment covers documents of one language and never changes; small ones are replaced by a larger one as they pile up.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from verbale.core.words import LANGUAGES, MAX_LENGTH, rough_words, stems_of, words_of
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
    segments = tables.segments
    covered = database.column(segments.delete().where(segments.c.key.in_(keys)).returning(segments.c.lengths))
    database.execute(tables.postings.delete().where(tables.postings.c.segment.in_(keys)))
    return texts_of(database, chain.from_iterable(lengths_of(lengths)[0].tolist() for lengths in covered))


def texts_of(database: Database, keys: Iterable[int]) -> Iterator[Text]:
    documents = tables.documents
    query = sa.select(documents.c.key, documents.c.lang, documents.c.title, tables.texts.c.text).join(tables.texts)
    for some in chunks(keys):
        yield from (Text(*row) for row in database.rows(query.where(documents.c.key.in_(some))))


def _numbered(texts: list[Text]) -> tuple[dict[str, int], NDArray[np.intp], NDArray[np.intp]]:
    """A number for each word; all the texts' words, as numbers; and where each text ends among those.

    Only pieces that are new are taken apart with care. An empty word lies before a title, so no phrase runs into it.
    """
    pieces: dict[bytes, int] = defaultdict(count().__next__)
    sequence, ends = array("I"), []
    for text in texts:
        own = rough_words(text.text) + ([b"", *rough_words(text.title)] if text.title else [])
        sequence.fromlist(list(map(pieces.__getitem__, own)))
        ends.append(len(sequence))
    parts = [[piece[:MAX_LENGTH].decode()] if piece.isascii() else words_of(piece.decode()) for piece in pieces]
    words: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(words.__getitem__, chain.from_iterable(parts)), np.intp)
    sizes, used = np.fromiter(map(len, parts), np.intp), np.asarray(sequence)
    reached = np.append(0, sizes[used].cumsum())
    shifts = np.repeat((sizes.cumsum() - sizes)[used] - reached[:-1], sizes[used])
    return words, numbers[np.arange(reached[-1]) + shifts], reached[ends]


def _write_segment(database: Database, language: str | None, texts: list[Text]) -> None:
    words, word_of, ends = _numbered(texts)
    order = np.sort(word_of << 32 | np.arange(len(word_of))) & 0xFFFFFFFF  # by word, and then by place
    keys, lengths = np.array([text.document for text in texts], NUMBER), np.diff(ends, prepend=0)
    documents = np.repeat(keys, lengths)[order].tobytes()
    places = (order - np.repeat(ends - lengths, lengths)[order]).astype(NUMBER).tobytes()
    cuts = [0, *(np.bincount(word_of, minlength=len(words)).cumsum() * NUMBER.itemsize).tolist()]
    entries = {pair for stems in stems_of(list(words), language) for pair in zip(stems, words, strict=True) if pair[1]}
    segment = database.advance(tables.segments.name)
    database.insert(tables.segments, [(segment, language, len(order), np.array([keys, lengths], NUMBER).tobytes())])
    ranges = ((stem, word, cuts[words[word]], cuts[words[word] + 1]) for stem, word in sorted(entries))
    database.insert(
        tables.postings, ((segment, stem, word, documents[a:b], places[a:b]) for stem, word, a, b in ranges)
    )
