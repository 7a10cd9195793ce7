"""One search, from the query to a page of hits."""

import threading
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import NamedTuple, get_args

import numpy as np
import sqlalchemy as sa
from msgspec.structs import replace
from numpy.typing import NDArray

from verbale.core.chats import is_in_chat
from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.text import Range
from verbale.models.embedder import Embedder
from verbale.retrieval.chats import best_of_each, owners_of, sent
from verbale.retrieval.facets import Facets, Filters
from verbale.retrieval.keywords import Keywords, Mask, Match, Scores
from verbale.retrieval.meanings import Meanings, Vector, nearest
from verbale.retrieval.passages import to_bytes
from verbale.retrieval.query import Query
from verbale.retrieval.results import FacetValue, Hit, Mode, Results
from verbale.retrieval.snippets import snippet
from verbale.store import limits, tables
from verbale.store.database import Database
from verbale.store.lookup import document_named, with_texts
from verbale.store.records import MAIN
from verbale.store.running.progress import Task
from verbale.store.settings import load_settings
from verbale.store.subjects import load
from verbale.store.uris import Uris

MEANING = 0.8  # the weight of a cosine beside a keyword score
_NEAREST, _MIN_COSINE = 100, 0.3  # every text is near in some degree: these bound the hits that have no keyword


class Candidate(NamedTuple):
    """A document that may answer a question. `nearest` is the range of its passage that is closest in meaning."""

    collection: str
    document: Document
    score: float
    nearest: Range | None


class Searcher:
    """It keeps parts of the indexes in memory, and before each search reads what has changed, in any process."""

    def __init__(self, database: Database, uris: Uris, load_embedder: Callable[[str], Embedder]) -> None:
        self._database, self._uris, self._load_embedder = database, uris, load_embedder
        self._lock = threading.Lock()
        self._counters: dict[str, int] = {}

    def search(
        self,
        query: str = "",
        *,
        mode: Mode = "hybrid",
        where: Filters | None = None,
        facets: bool | Sequence[str] = False,
        facet_limit: int = 10,
        like: str | None = None,
        collection: str | None = None,
        sender: str | None = None,
        chat: str | None = None,
        since: str | None = None,
        until: str | None = None,
        chats: bool = False,
        offset: int = 0,
        limit: int = 10,
    ) -> Results:
        """Find documents by a query, or those `like` the document with that id. With neither, all match.

        `where` filters by facet, and `facets` asks for the counts of all fields or of the named ones. `sender`, `chat`,
        `since` and `until` filter messages. With `chats`, the hits are whole chats, judged by the messages that pass.
        """
        limits.check_page(offset, limit)
        limits.check_page(0, facet_limit)
        if mode not in get_args(Mode):
            raise InputError(f"The mode must be one of {', '.join(get_args(Mode))}, not {mode!r}.")
        if like is not None and query.strip():
            raise InputError("Give a query or a document to find the like of, not both.")
        filters = {**(where or {}), **({} if collection is None else {"collection": collection})}
        with self._lock, self._database.reading():
            self._refresh(with_meanings=mode != "keyword", with_facets=bool(filters or facets))
            if like is None:
                parsed = Query.parse(query)
                match, vector = self._keywords.match(parsed), self._vector(parsed, mode)
            else:
                parsed, match, vector = self._example(collection or MAIN, like, mode)
            passing = self._passing(filters, chats)
            if sender or chat or since or until:
                passing &= sent(self._database, self._size, sender, chat, since, until)
            allowed = match.allowed & passing
            if chats:
                whole = self._keywords.match(parsed, owners := self._owners() * passing)
                allowed = whole.allowed[owners]
            is_open = like is None and not parsed.meaning.strip()
            scores, found, unembedded = (
                (match.scores, allowed, 0) if is_open else self._rank(match, vector, allowed, mode)
            )
            if chats:
                best, found = best_of_each(owners, scores, found), np.zeros(self._size, bool)
                scores, found[best] = scores + whole.scores[owners], True
            page = _best(scores, found, offset + limit)[offset:].tolist()
            hits, total = self._hits(page, scores, match, vector), int(found.sum())
            if chats:
                hits = self._as_chats(hits, owners[page].tolist())
                found = np.isin(np.arange(self._size), owners[best])
            return Results(hits, total, offset, self._count(found, facets, facet_limit) if facets else {}, unembedded)

    def keys(self, query: str, where: Filters) -> list[int]:
        """Those of all the hits of a search."""
        with self._lock, self._database.reading():
            self._refresh(with_meanings=bool(query.strip()), with_facets=bool(where))
            match = self._keywords.match(parsed := Query.parse(query))
            found = match.allowed & self._passing(where, chats=False)
            if parsed.meaning.strip():
                _, found, _ = self._rank(match, self._vector(parsed, "hybrid"), found, "hybrid")
            return [*np.flatnonzero(found).tolist()]

    def candidates(self, query: Query, among: Collection[int] | None, count: int) -> tuple[list[Candidate], Match]:
        """The best documents, whole."""
        with self._lock, self._database.reading():
            self._refresh(with_meanings=True, with_facets=False)
            match, vector = self._keywords.match(query), self._vector(query, "hybrid")
            allowed = match.allowed if among is None else match.allowed & np.isin(np.arange(self._size), list(among))
            scores, found, _ = self._rank(match, vector, allowed, "hybrid")
            keys = _best(scores, found if allowed.sum() > count else allowed, count).tolist()
            subjects = load(self._database, sa.select(tables.documents).where(tables.documents.c.key.in_(keys)))
            passages = {} if vector is None else self._meanings.passages(keys)
            near = {
                key: own[nearest(vectors, vector)].tolist()
                for key, (own, vectors) in passages.items()
                if vector is not None
            }
            candidates = [
                Candidate(each["collection"], document, float(scores[each.key]), near.get(each.key))
                for each, document in zip(subjects, with_texts(self._database, subjects), strict=True)
            ]
            return sorted(candidates, key=lambda candidate: -candidate.score), match

    def _passing(self, filters: Filters, chats: bool) -> Mask:
        """In a search for `chats`, a message has the facets of its chat too, but for the date."""
        passing = np.ones(self._size, bool)
        for field, values in filters.items():
            having = self._facets.having(field, values, self._size)
            passing &= having | having[self._owners()] if chats and field.strip().casefold() != "date" else having
        return passing

    def _as_chats(self, hits: list[Hit], keys: list[int]) -> list[Hit]:
        table = tables.documents.c
        query = sa.select(table.key, table.id, table.title).where(table.key.in_(keys))
        named = {key: (id, title) for key, id, title in self._database.rows(query)}
        return [
            replace(hit, id=id, chat=id, title=title, uri=self._uris.document(hit.collection, id))
            for hit, (id, title) in zip(hits, map(named.__getitem__, keys), strict=True)
        ]

    def _refresh(self, with_meanings: bool, with_facets: bool) -> None:
        counters = self._database.counters()
        if counters != self._counters:
            is_new = not self._counters or counters.get("erasures") != self._counters.get("erasures")
            self._size, task = (
                counters.get(tables.documents.name, 0) + 1,
                Task(self._database, "embed", load_settings(self._database)),
            )
            if is_new:
                self._keywords, self._facets = Keywords(self._database), Facets(self._database)
            if is_new or task.recipe != self._meanings.task.recipe:
                self._meanings: Meanings = Meanings(self._database, task)
            self._keywords.refresh(self._size)
            self._owners = cache(lambda: owners_of(self._database, self._size))
            self._counters = counters
        if with_meanings:
            self._meanings.refresh(counters.get("clock", 0))
        if with_facets:
            self._facets.refresh(counters.get("clock", 0))

    def _vector(self, query: Query, mode: Mode) -> Vector | None:
        name = self._meanings.task.settings.embedder
        if mode == "keyword" or not (name and self._meanings and query.meaning.strip()):
            return None
        return to_bytes(self._load_embedder(name)([query.meaning])[0])

    def _example(self, collection: str, id: str, mode: Mode) -> tuple[Query, Match, Vector | None]:
        subject = document_named(self._database, collection, id)
        query = Query.like(with_texts(self._database, [subject])[0].text)
        match = self._keywords.match(query)
        match.allowed[subject.key] = False
        own = self._meanings.passages([subject.key]) if mode != "keyword" else {}
        if not own:
            return query, match, None
        ranges, vectors = own[subject.key]
        weights = (ranges[:, 1] - ranges[:, 0]) / np.linalg.norm(vectors.astype(np.float32), axis=1).clip(1)
        return query, match, to_bytes(weights @ vectors)

    def _rank(self, match: Match, vector: Vector | None, allowed: Mask, mode: Mode) -> tuple[Scores, Mask, int]:
        """Scores, which documents are hits, and how many could not be judged by meaning."""
        if vector is None:
            if mode == "semantic" and self._keywords.present.any():
                raise InputError("Search by meaning needs the documents' embeddings. Make them with `verbale run`.")
            is_awaited = mode == "hybrid" and self._meanings.task.recipe
            return match.scores, allowed & (match.scores > 0), int(allowed.sum()) if is_awaited else 0
        cosines = self._meanings.similarities(vector, self._size)
        unknown, near = np.isnan(cosines), np.zeros(self._size, bool)
        near[_best(cosines, allowed & (cosines > (_MIN_COSINE if mode == "hybrid" else -1)), _NEAREST)] = True
        unembedded = int((unknown & allowed).sum())
        if mode == "semantic":
            return cosines, near, unembedded
        if unembedded:  # they are taken to be as near as a good hit, or else a new document would never come first
            cosines[unknown] = cosines[near].min() if near.any() else _MIN_COSINE
        return match.scores + MEANING * cosines, near | (allowed & (match.scores > 0)), unembedded

    def _hits(self, keys: list[int], scores: Scores, match: Match, vector: Vector | None) -> list[Hit]:
        subjects = load(self._database, sa.select(tables.documents).where(tables.documents.c.key.in_(keys)))
        passages = {} if vector is None else self._meanings.passages([key for key in keys if not match.scores[key]])
        hits = {}
        for subject, document in zip(subjects, with_texts(self._database, subjects), strict=True):
            key, passage, has_keywords = subject.key, None, bool(match.scores[subject.key])
            if vector is not None and key in passages:
                ranges, vectors = passages[key]
                passage = int(ranges[nearest(vectors, vector), 0])
            place = document.id, subject["collection"], self._uris.document(subject["collection"], document.id)
            shown = snippet(document, match.words if has_keywords else {}, passage)
            hits[key] = Hit(
                *place, round(float(scores[key]), 5), has_keywords, subject["title"], subject["date"], *shown
            )
            if document.parent and is_in_chat(document.meta):
                sender, time = (document.meta.get(name) for name in ("sender", "time"))
                hits[key] = replace(hits[key], chat=document.parent, message=document.id, sender=sender, time=time)
        return [hits[key] for key in keys]

    def _count(self, found: Mask, fields: bool | Sequence[str], limit: int) -> dict[str, list[FacetValue]]:
        named = None if isinstance(fields, bool) else [fields] if isinstance(fields, str) else fields
        counts, entities = self._facets.counts(found, named, limit), tables.entities.c
        names = {}
        if ids := [id for id, _ in counts.get("entity", [])]:
            live = entities.knowledge_base.in_(sa.select(tables.knowledge_bases.c.name)), entities.name.is_not(None)
            rows = self._database.rows(sa.select(entities.id, entities.name).where(entities.id.in_(ids), *live))
            names = {("entity", id): name for id, name in rows}
        return {
            field: [FacetValue(value, names.get((field, value), value), count) for value, count in values]
            for field, values in counts.items()
        }


def _best(scores: Scores, among: Mask, count: int) -> NDArray[np.intp]:
    """The keys of the best documents. Ties go to the one added first, so that pages never overlap."""
    keys = np.flatnonzero(among)
    if len(keys) > count:
        values = scores[keys]
        last = np.partition(values, -count)[-count]
        keys = np.concatenate([keys[values > last], keys[values == last][:count]])
    return keys[np.argsort(-scores[keys], kind="stable")[:count]]
