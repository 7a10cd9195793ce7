"""A language model's answer from facts: in this process it can write only facts that exist, and on a server it picks
them from a list."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from verbale.asking.answers import Answer
from verbale.asking.known import Known
from verbale.core.facts import Fact
from verbale.core.text import text_digest
from verbale.knowledge.graph import Graph, Stated, Step
from verbale.knowledge.prefixes import FactIndex, fingerprint, write_index
from verbale.knowledge.prefixes.candidates import MAX_CANDIDATES, answer_from_candidates
from verbale.knowledge.questions.names import Name
from verbale.knowledge.table import Nodes, hashes
from verbale.models.llm import Client
from verbale.models.llm.settings import IN_PROCESS
from verbale.writers.whole import whole_file

_NAMES, _PER_STEP = 2, 12


def answer_from_facts(client: Client, known: Known, question: str, names: list[Name], cache: Path) -> Answer:
    if client.llm.url == IN_PROCESS:
        from verbale.knowledge.prefixes.generation import generate_answers
        from verbale.models.llm.chat_model import load_chat_model

        indexes = _indexes(known, load_chat_model(client.llm.model).tokenizer, cache)
        (written,) = generate_answers(client.llm, [question], indexes)
    else:
        written = answer_from_candidates(client, question, list(islice(_near(known.graph, names), MAX_CANDIDATES)))
    stated = [_stated(known.graph, fact) for fact in written.evidence]
    if not written.answers or not all(stated):
        return Answer(question, reason=written.reason or "The facts that the model quoted are not the project's.")
    return Answer(question, written.answers, known.evidence([*filter(None, stated)]), "llm")


def _indexes(known: Known, tokenizer: Any, cache: Path) -> list[FactIndex]:
    """The project's own facts quote documents, and so are never written to a file."""
    indexes = (
        [FactIndex.of((each.fact for each in Graph([known.own]).all_facts()), tokenizer)]
        if len(known.own.nodes)
        else []
    )
    if known.files:
        path = cache / f"facts-{fingerprint(tokenizer)}-{text_digest(str([file.id for file, _ in known.files]))}.index"
        if not path.exists():
            for stale in cache.glob("facts-*.index"):
                stale.unlink()
            imported = Graph([table for _, table in known.files])
            with whole_file(path) as file:
                write_index((each.fact for each in imported.all_facts()), tokenizer, file, cache)
        indexes.append(FactIndex.open(path, tokenizer))
    return indexes


def _near(graph: Graph, names: list[Name]) -> Iterator[Fact]:
    """Some facts of each relation around the question's names, and then around what those lead to."""
    frontier: list[Nodes] = [name.nodes for name in names[:_NAMES]]
    for nodes in frontier:
        for step in sorted({step for node in nodes.tolist() for step in graph.steps_from(node)}):
            edges = graph.follow(nodes, step)
            edges = edges.at(np.arange(min(len(edges.sources), _PER_STEP)))
            yield from (each.fact for each in graph.facts(step.relation, edges))
            frontier.append(np.unique(edges.targets))


def _stated(graph: Graph, fact: Fact) -> Stated | None:
    subject, object = hashes([fact.subject, fact.object])
    edges = graph.follow(np.array([subject]), Step(fact.relation))
    return next(iter(graph.facts(fact.relation, edges.at(edges.targets == object))), None)
