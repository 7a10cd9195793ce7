"""Searching by sender, chat and time, and searching chats as wholes. Arrays are indexed by a document's key."""

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from verbale.core.errors import NotFoundError
from verbale.retrieval.keywords import Mask, Owners, Scores
from verbale.store import tables
from verbale.store.chats.messages import during
from verbale.store.chats.participants import SET, WROTE, meant_by
from verbale.store.database import Database


def sent(
    database: Database, size: int, sender: str | None, chat: str | None, since: str | None, until: str | None
) -> Mask:
    """With only a period, documents outside chats count too, by their dates."""
    messages, documents = tables.messages.c, tables.documents.c
    query = sa.select(messages.document).where(*during(messages.time, since, until))
    if sender:
        query = query.where(WROTE, meant_by(database, sender))
    if chat:
        within = documents.collection.in_(sa.select(tables.collections.c.name))
        if not (keys := database.column(sa.select(documents.key).where(within, documents.id == chat))):
            raise NotFoundError(f"There is no chat {chat[:80]!r}. `verbale chats` lists their ids.")
        query = query.where(messages.chat.in_(keys))
    mask = np.zeros(size, bool)
    mask[database.column(query)] = True
    if not (sender or chat):
        others = sa.select(documents.key).where(~sa.exists().where(messages.document == documents.key))
        mask[database.column(others.where(*during(documents.date, since, until)))] = True
    return mask


def owners_of(database: Database, size: int) -> Owners:
    """The chat of each message and attachment. A chat is its own, and any other document has 0."""
    owners, messages = np.zeros(size, np.intp), tables.messages.c
    rows = database.rows(sa.select(messages.document, messages.chat))
    owners[[key for key, _ in rows]] = [chat for _, chat in rows]
    chats = database.column(sa.select(tables.sets.c.document).filter_by(name=SET))
    owners[chats] = chats
    return owners


def best_of_each(owners: Owners, scores: Scores, found: Mask) -> NDArray[np.intp]:
    """The key of each chat's best hit."""
    keys = np.flatnonzero(found)
    keys = keys[np.argsort(-scores[keys], kind="stable")]
    return keys[np.unique(owners[keys], return_index=True)[1]]
