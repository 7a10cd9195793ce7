"""What the stages and the store share about incidents: their ids, and why a report is in one."""

from collections.abc import Callable
from typing import NamedTuple

from verbale.core.chats import is_chat, is_in_chat
from verbale.core.records import Document
from verbale.core.text import text_digest


class Explanation(NamedTuple):
    """How likely two groups of reports are to be one incident, and what each reason adds to the log-odds."""

    probability: float
    reasons: dict[str, float]


def new_incident(seed: str, is_taken: Callable[[str], object] = lambda _: False) -> str:
    """An id that follows from `seed`. So it is the same in every run, and ids that were made apart do not clash."""
    while is_taken(id := f"i-{text_digest(seed)[:10]}"):
        seed = id
    return id


def seed_of(document: Document, number: int) -> str:
    """For the incident whose first report is the one with this number in a document."""
    return text_digest(f"{document.id}\n{number}\n{document.text}")


def is_chatter(document: Document) -> bool:
    """A chat or a message is no account of a happening, unless an event was found in it."""
    return (is_chat(document.meta) or is_in_chat(document.meta)) and not document.events


def gold_incidents(document: Document) -> list[str]:
    """Those of a document that people have grouped: its `incidents`, its events', or else `meta.incident_id`."""
    given = [*document.incidents, *(event.incident for event in document.events or [])]
    ids = given if any(given) else [document.meta.get("incident_id")]
    return list(dict.fromkeys(str(id) for id in ids if id not in (None, "")))
