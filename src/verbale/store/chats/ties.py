"""What ties the graph together. Each tie is one message or one mention, and an edge is all those between two nodes."""

from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from verbale.core.chats import MESSAGE
from verbale.store import tables
from verbale.store.chats.participants import IN_BASE, WROTE
from verbale.store.records import MAIN

Kind = Literal["wrote to", "wrote in", "member of", "mentioned", "mentioned in", "appears with"]
APPEARS_WITH: Kind = "appears with"  # has no ties: see `company`
NO_SPAN = (sa.cast(sa.null(), sa.Integer),) * 2


class Tie(NamedTuple):
    """The rows of one sort of tie. `source` is an entity's id, and `target` another's or else a document's key.

    `evidence` is a document's key. Each has `tables.collections` among its `rows`.
    """

    kind: Kind
    rows: sa.FromClause
    where: tuple[Any, ...]
    source: Any
    target: Any
    evidence: Any
    time: Any
    span: tuple[Any, Any] = NO_SPAN

    @property
    def ends_in_entity(self) -> bool:
        return self.kind in ("wrote to", "mentioned")

    def select(self, *columns: Any) -> sa.Select[Any]:
        ends = self.source.is_not(None), self.target.is_not(None)
        return sa.select(*columns).select_from(self.rows).where(*self.where, *ends)


def _ties() -> list[Tie]:
    messages, sender, spans, documents = tables.messages, tables.participants, tables.spans, tables.documents
    written, is_message, in_group = IN_BASE.join(messages, WROTE), messages.c.kind == MESSAGE, sender.c.other.is_(None)
    sent = messages.c.document, messages.c.time
    recipient = sender.alias("recipient")
    answered = written.join(recipient, (recipient.c.chat == messages.c.chat) & (recipient.c.id == messages.c.recipient))
    to_all, is_silent = messages.c.recipient.is_(None), ~sa.exists().where(WROTE).correlate(sender)
    timeless = sender.c.chat, sa.cast(sa.null(), sa.Text)

    mentions = spans.join(tables.sets).join(documents).join(tables.collections)
    is_main, span = tables.sets.c.name == MAIN, (spans.c.start, spans.c.end)
    in_chat = mentions.join(messages, messages.c.document == documents.c.key)
    elsewhere = is_main, ~sa.exists().where(messages.c.document == documents.c.key).correlate(documents)
    by_others = is_main, sender.c.entity != spans.c.entity
    whole = documents.c.key, documents.c.key, documents.c.date
    return [
        Tie("wrote to", written, (is_message,), sender.c.entity, sender.c.other, *sent),
        Tie("wrote to", answered, (is_message, in_group), sender.c.entity, recipient.c.entity, *sent),
        Tie("wrote in", written, (is_message, in_group, to_all), sender.c.entity, sender.c.chat, *sent),
        Tie("member of", IN_BASE, (in_group, is_silent), sender.c.entity, sender.c.chat, *timeless),
        Tie("mentioned", in_chat.join(sender, WROTE), by_others, sender.c.entity, spans.c.entity, *sent, span),
        Tie("mentioned in", in_chat, (is_main,), spans.c.entity, messages.c.chat, *sent, span),
        Tie("mentioned in", mentions, elsewhere, spans.c.entity, *whole, span),
    ]


TIES = _ties()
