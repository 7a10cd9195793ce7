"""Linking a stream of documents, with nothing kept but the linker's memory."""

from collections.abc import Iterator

from msgspec.structs import replace

from verbale.core.entries import LINK, NEW, Entry, Lesson, Sighting
from verbale.core.records import ROLE, Document, Mention
from verbale.core.text import text_digest
from verbale.linking.kinds import Kind
from verbale.linking.linker import Decision, Linker
from verbale.linking.roles import role_mentions
from verbale.linking.setting import Chat


class StreamLinker:
    """With `keep_links`, the links that mentions come with are people's decisions. Otherwise they go unseen."""

    def __init__(self, linker: Linker, keep_links: bool = False) -> None:
        self._linker, self._keep_links = linker, keep_links
        self._chats: dict[str, Chat] = {}

    def __call__(self, document: Document) -> Document:
        if document.failed:
            return document
        chat = self._chat_of(document)
        mentions = [each for each in map(self._blank, document.mentions or []) if each.entity or ROLE not in each.meta]
        mentions += role_mentions(replace(document, mentions=mentions), self._linker.schema)
        decisions = self._linker.link(document, mentions, chat)
        if given := [decision for decision in decisions if decision.mentions[0].entity]:
            self._learn_from(given)
        for decision in decisions:
            details = {} if decision.mentions[0].entity else {LINK: self._details(decision)}
            for mention in decision.mentions:
                mention.entity, mention.meta = decision.entity, mention.meta | details
        return replace(document, mentions=mentions or (None if document.mentions is None else []))

    def discovered(self) -> Iterator[Entry]:
        """The entities that are not a knowledge base's own, with all that a later run needs to know them again."""
        return (self._linker.memory.summary(id) for id in self._linker.memory.entries if id.startswith(NEW))

    def _blank(self, mention: Mention) -> Mention:
        meta = {key: value for key, value in mention.meta.items() if key != LINK}
        return replace(mention, entity=mention.entity if self._keep_links else None, meta=meta)

    def _learn_from(self, given: list[Decision]) -> None:
        lessons = []
        for decision in given:
            ids = [candidate.entity for candidate in decision.candidates]
            if decision.new or decision.entity in ids:
                chosen = None if decision.new else ids.index(decision.entity or "")
                lessons.append(Lesson([candidate.reasons for candidate in decision.candidates], chosen))
            self._linker.memory.decide(decision.mentions[0].text, decision.entity or "", same=True)
        self._linker.teach(lessons)

    def _chat_of(self, document: Document) -> Chat | None:
        """A chat comes before its messages. One account is one person, in every chat."""
        names, accounts = document.meta.get("participants"), document.meta.get("accounts")
        if not (isinstance(names, list) and names and all(isinstance(name, str) for name in names)):
            return self._chats.get(document.parent or "")
        accounts = accounts if isinstance(accounts, dict) else {}
        ids = {name: NEW + text_digest(repr(accounts.get(name) or (document.id, name)))[:12] for name in names}
        for name, id in ids.items():
            if id not in self._linker.memory.entries:
                self._linker.memory.add(Entry(id, name, type=Kind.PERSON.value))
            self._linker.memory.remember(id, Sighting([name], chat=document.id))
        self._chats[document.id] = Chat(document.id, ids)
        return self._chats[document.id]

    def _details(self, decision: Decision) -> dict[str, object]:
        details = {
            "probability": round(decision.probability, 3),
            "candidates": {each.entity: round(each.probability, 3) for each in decision.candidates},
            "doubts": {each.entity: self._linker.weighed(each) for each in decision.doubts},
        }
        return {name: value for name, value in details.items() if value}
