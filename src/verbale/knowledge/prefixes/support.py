"""Accepting an answer only if facts lead to it from the question."""

import re
from collections.abc import Iterable, Sequence

from verbale.core.facts import Fact
from verbale.core.records import Record
from verbale.core.text import Finder, fold

_DISTINCTION = re.compile(r" \(.*\)$")


class FactAnswer(Record):
    """`answers` is empty for "I don't know", with the `reason`. `evidence` leads from the question to each answer.

    `facts` are all that the model wrote, `unsupported` the answers that were refused, and `text` its whole reply.
    """

    question: str
    answers: list[str]
    evidence: list[Fact]
    facts: list[Fact]
    unsupported: list[str]
    text: str
    reason: str


def checked(question: str, claims: Sequence[str], facts: Sequence[Fact], text: str) -> FactAnswer:
    """Keeps the claims that name the end of a chain of the facts, whose other end the question names.

    Whether the chain's relations are those that the question asks about is left to the model, and to the reader.
    """
    chains, supported, unsupported = _chains(question, facts), dict[str, list[Fact]](), []
    for claim in claims:
        if found := _named(claim, chains):
            supported |= {label: chains[label] for label in found}
        else:
            unsupported.append(claim)
    evidence = dict.fromkeys(fact.stated() for chain in supported.values() for fact in chain)
    reason = "The facts that the model quoted do not lead to its answer." if claims else "The model found no answer."
    return FactAnswer(
        question, list(supported), list(evidence), list(facts), unsupported, text, "" if supported else reason
    )


def _chains(question: str, facts: Sequence[Fact]) -> dict[str, list[Fact]]:
    """For each label, the shortest chain that reaches it from another label, one that the question names."""
    links: dict[str, list[Fact]] = {}
    for fact in (*facts, *map(Fact.inverted, facts)):
        links.setdefault(fact.subject, []).append(fact)
    finder, best = Finder(question), dict[str, list[Fact]]()
    for start in (label for label in links if finder.find(_name(label))):
        chains, queue = {start: list[Fact]()}, [start]
        for label in queue:
            for fact in links[label]:
                if (end := fact.object) not in chains:
                    chains[end] = [*chains[label], fact]
                    best[end] = min(best.get(end, chains[end]), chains[end], key=len)
                    queue.append(end)
    return best


def _named(claim: str, labels: Iterable[str]) -> list[str]:
    """The labels that a claim spells: whole, or else without what tells them from their namesakes."""
    wanted = _plain(claim)
    whole = [label for label in labels if _plain(label) == wanted]
    return whole or [label for label in labels if _plain(_name(label)) == wanted]


def _name(label: str) -> str:
    return _DISTINCTION.sub("", label)


def _plain(text: str) -> str:
    return fold(text.replace("_", " ")).rstrip(".") or text
