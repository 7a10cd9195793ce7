"""Asking for an answer that rests on facts, and reading the reply. The examples are invented."""

import re

from verbale.core.facts import Fact, labels_in
from verbale.core.text import fold, printable
from verbale.knowledge.prefixes.constraint import TRIGGER
from verbale.models.llm import Message

OPENING = "I need"
"""Every reply is begun for the model, which would otherwise often answer from memory at once."""

_INSTRUCTIONS = (
    "You answer questions from a database of facts, never from memory. First say what you need to find. Then look up "
    f"each fact on a line of its own that starts with `{TRIGGER}`. End with a line that starts with `Answer:` and "
    "has each answer in angle brackets. If the facts that you found do not give the answer, end with `Answer: I don't "
    "know`."
)
_EXAMPLES = {
    "Where was the author of Salt Roads born?": (
        "I need the author of Salt Roads and her place of birth.\n"
        "Fact: <Salt Roads> <author> <Ines Varga> .\n"
        "Fact: <Ines Varga> <place of birth> <Trieste> .\n"
        "Answer: <Trieste>"
    ),
    "Which films did Otto Brill direct?": (
        "I need the films whose director is Otto Brill.\n"
        "Fact: <Otto Brill> <director (inverse)> <The Glass Harbour> .\n"
        "Fact: <Otto Brill> <director (inverse)> <Nine Winters> .\n"
        "Answer: <The Glass Harbour>, <Nine Winters>"
    ),
}
_ANSWER = re.compile(r"^\W*Answer:\**(.*)", re.MULTILINE)
_UNKNOWN = re.compile(r"i (?:do not|don't) know|non lo so")


def messages_for(question: str) -> list[Message]:
    messages = [Message("system", _INSTRUCTIONS)]
    for asked, reply in _EXAMPLES.items():
        messages += [Message("user", asked), Message("assistant", reply)]
    return [*messages, Message("user", printable(question))]


def claims_in(reply: str) -> list[str]:
    """The answers in the first line that gives any."""
    line = found[1].strip() if (found := _ANSWER.search(reply)) else ""
    claims = labels_in(line) or [claim.strip() for claim in line.split(";")]
    return [claim for claim in claims if claim and not _UNKNOWN.match(fold(claim))]


def facts_in(reply: str) -> list[Fact]:
    """What a reply gives as facts, be they true or not."""
    return [fact for rest in reply.split(TRIGGER)[1:] if (fact := Fact.parse(rest))]
