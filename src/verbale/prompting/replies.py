"""Extraction from replies that were made elsewhere: lines of `id` and `completion`, or a vendor's batch results."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from verbale.core.errors import InputError
from verbale.core.extractor import failed
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.text import printable
from verbale.grounding import Grounder
from verbale.models.llm import NoAnswer
from verbale.models.llm.client import read_reply
from verbale.models.llm.dialects import anthropic_reply, openai_reply, reply_of
from verbale.models.llm.exchange import Reply
from verbale.prompting.answers import Reading
from verbale.prompting.events import reader_of
from verbale.prompting.prompts import Prompts

Replies = dict[str, Reply | str]
"""By document id: the reply, or why there is none. A reply about a document's source is under `ID#source`."""


class ReplyExtractor:
    def __init__(self, name: str, replies: Replies, grounder: Grounder) -> None:
        self.name, self.schema, self._replies, self._grounder = name, grounder.schema, replies, grounder
        self._shape, self._read = Prompts(self.schema).shape, reader_of(self.schema)

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        return (document if document.failed else self._annotate(document) for document in documents)

    def _annotate(self, document: Document) -> Document:
        reply = self._replies.get(document.id, "there is no reply with its id")
        if isinstance(reply, str):
            return failed(document, self, reply)
        try:
            answer = read_reply(reply, self._shape, self._read)
        except NoAnswer as error:
            return failed(document, self, str(error))
        except ValueError as error:
            return failed(document, self, f"the reply cannot be used, because {error}")
        reading = Reading(document, self._grounder)
        reading.add(answer, (0, len(document.text)))
        return reading.result(self)


def parse_replies(content: str, path: Path) -> Replies:
    """Of several replies with one id the last counts, as a retry would. A broken line costs only its own document."""
    replies: Replies = {}
    unusable = []
    for number, item in enumerate(_items(content), 1):
        is_reply = isinstance(item, dict) and not item.keys().isdisjoint(("completion", "raw", "custom_id"))
        id = item.get("custom_id", item.get("id")) if is_reply else None
        if not isinstance(id, str | int):
            unusable += [number] if item != "" else []
            continue
        key = f"{id}#source" if item.get("context") == "source" else str(id)
        try:
            replies[key] = _reply(item)
        except NoAnswer as error:
            replies.setdefault(key, str(error))
        except (LookupError, TypeError, AttributeError, ValueError):
            replies.setdefault(key, f"its line has no reply: {printable(json.dumps(item))[:200]}")
    if not replies:
        raise InputError('it has none. Each line must be like {"id": "a1", "completion": "..."}.')
    if unusable:
        log.warning("%s: %d lines are not replies, the first being line %d.", path, len(unusable), unusable[0])
    return replies


def _items(content: str) -> Iterator[Any]:
    with suppress(ValueError, RecursionError):
        whole = json.loads(content, strict=False)
        yield from whole if isinstance(whole, list) else [whole]
        return
    for line in content.split("\n"):
        try:
            yield json.loads(line.strip("\ufeff"), strict=False) if line.strip() else ""
        except (ValueError, RecursionError):
            yield None


def _reply(item: dict[str, Any]) -> Reply:
    if "custom_id" in item and "result" in item:
        return anthropic_reply(item["result"]["message"])
    if "custom_id" in item and "response" in item:
        return openai_reply(item["response"]["body"])
    given = item["completion"] if "completion" in item else item["raw"]
    text = json.dumps(given) if isinstance(given, dict | list) else given
    return reply_of(text, item.get("finish_reason") or item.get("stop_reason"))
