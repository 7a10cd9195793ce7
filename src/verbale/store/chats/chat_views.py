"""The SQL views of chats and of the graph."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from verbale.store import tables
from verbale.store.chats.participants import IN_BASE, WROTE
from verbale.store.chats.ties import TIES, Tie

Definition = tuple[str, str, sa.FromClause, dict[str, tuple[Any, str]]]
"""A view's name, description and rows, and each column with its description."""

_ENDS = {
    "knowledge_base": "The knowledge base of its entities.",
    "kind": "`wrote to`, `wrote in`, `member of`, `mentioned` or `mentioned in`.",
    "source": "The id of the entity that wrote, or that is mentioned in the target.",
    "source_name": "Its name.",
    "target": "The id of an entity for `wrote to` and `mentioned`; else that of a chat or another document.",
    "target_name": "Its name or title.",
}
_EVIDENCE = {
    "collection": "The collection of the document that shows it.",
    "document": "That document's id.",
    "time": "The message's time, or the document's date.",
    "start": "Where the mention starts, if it is one.",
    "end": "Where it ends.",
}


def _views() -> Iterator[Definition]:
    documents, messages, people = tables.documents.c, tables.messages.c, tables.participants.c
    chat = tables.documents.alias("chat")
    rows = tables.messages.join(tables.documents, messages.document == documents.key)
    text = sa.select(tables.texts.c.text).where(tables.texts.c.document == documents.key).scalar_subquery()
    rows = rows.join(chat, chat.c.key == messages.chat).outerjoin(tables.participants, WROTE)
    yield "messages", "One row for each message, system line and attachment of a chat.", rows, {
        "collection": (documents.collection, "Its collection."),
        "chat": (documents.parent, "The id of its chat."),
        "chat_title": (chat.c.title, "The chat's title."),
        "id": (documents.id, "Its id as a document."),
        "kind": (messages.kind, "`message`, `system` or `attachment`."),
        "time": (messages.time, "As the export shows it: YYYY-MM-DDTHH:MM:SS."),
        "sender": (people.name, "The sender's name in this chat."),
        "entity": (people.entity, "The id of the sender's entity."),
        "text": (text, "Its text."),
    }  # fmt: skip
    yield "participants", "One row for each participant of each chat.", IN_BASE, {
        "collection": (documents.collection, "The chat's collection."),
        "chat": (documents.id, "The chat's id."),
        "chat_title": (documents.title, "The chat's title."),
        "name": (people.name, "Their name in this chat."),
        "account": (people.account, "Their phone number, or the app's id for them."),
        "knowledge_base": (tables.collections.c.knowledge_base, "The knowledge base of the chat's collection."),
        "entity": (people.entity, "The id of their entity."),
    }  # fmt: skip
    ties = sa.union_all(*map(_named, TIES)).subquery("tie")
    described = {name: (ties.c[name], about) for name, about in (_ENDS | _EVIDENCE).items()}
    yield "ties", "One row for each message or mention behind an edge of the graph.", ties, described
    ends = [ties.c[name] for name in _ENDS]
    totals = (
        sa.func.count().label("ties"),
        sa.func.min(ties.c.time).label("since"),
        sa.func.max(ties.c.time).label("until"),
    )
    edges = sa.select(*ends, *totals).group_by(*ends).subquery("edge")
    counted = {"ties": "How many messages or mentions.", "since": "The time of the first.", "until": "And of the last."}
    described = {name: (edges.c[name], about) for name, about in (_ENDS | counted).items()}
    yield "edges", "One row for each edge of the graph, over all time.", edges, described


def _named(tie: Tie) -> sa.Select[Any]:
    base, shown = tables.collections.c.knowledge_base, tables.documents.alias("shown")

    def entity_name(id: Any) -> Any:
        entity = tables.entities.alias("entity")
        return sa.select(entity.c.name).where(entity.c.knowledge_base == base, entity.c.id == id).scalar_subquery()

    def of_target(name: str) -> Any:
        target = tables.documents.alias("target")
        return sa.select(target.c[name]).where(target.c.key == tie.target).scalar_subquery()

    target = (tie.target, entity_name(tie.target)) if tie.ends_in_entity else (of_target("id"), of_target("title"))
    ends = base, sa.literal(tie.kind), tie.source, entity_name(tie.source), *target
    columns = zip((*ends, shown.c.collection, shown.c.id, tie.time, *tie.span), _ENDS | _EVIDENCE, strict=True)
    return tie.select(*(column.label(name) for column, name in columns)).join(shown, shown.c.key == tie.evidence)


CHAT_VIEWS = list(_views())
