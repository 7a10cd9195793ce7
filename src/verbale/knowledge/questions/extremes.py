"""Superlatives and comparisons: by a count, a date or a number."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from verbale.knowledge.graph import Stated, Step
from verbale.knowledge.questions.findings import Finding
from verbale.knowledge.questions.lexicon import ASKING, NAME, OF, OR, SMALL
from verbale.knowledge.questions.names import Name
from verbale.knowledge.questions.operations import Operation, is_closed
from verbale.knowledge.questions.relations import number_in
from verbale.knowledge.questions.selecting import Selector
from verbale.knowledge.questions.wording import Grammar, Wording
from verbale.knowledge.table import Nodes, hashes
from verbale.knowledge.walks import Walk

_THAN = OF | {"than"}
_FORMS = {"earliest": "date", "highest": "number", "most": "number"}
_DESCRIBES = 0.25

_Measured = list[tuple[str, Any, Sequence[Stated]]]
"""Each thing's name, its measure, and the facts behind that."""


class Extremes:
    def __init__(self, selector: Selector) -> None:
        self._selector, self._relations, self._graph = selector, selector.relations, selector.relations.graph

    def find(self, operation: Operation, names: Sequence[Name]) -> Finding | None:
        wording = operation.wording
        places = [at for at, word in enumerate(wording) if word == NAME]
        if len(names) == 2 and wording[places[1] - 1] in OR and places[1] == places[0] + 2:
            return self._compare(operation, names, _without(wording, places[1] - 1))
        if len(names) == 2 and wording[places[1] - 1] in _THAN and is_closed(wording):
            found = self._compare(operation, names, _without(wording, places[1] - 1))
            if not (found and found.answers):
                return found
            return found._replace(answers=["yes" if found.answers == [names[0].text] else "no"])
        steps, rest = self._measures(operation, wording)
        if operation.measure == "most" and rest == wording:
            return self._most(operation, names)
        return self._by_value(operation, names, steps, rest)

    def _most(self, operation: Operation, names: Sequence[Name]) -> Finding | None:
        grammar, heads = Grammar(operation.wording), self._selector.ranker.heads
        if names:
            selection = self._selector.select(operation.wording, names)
        elif all(at in (*grammar.focus[:1], operation.at) or heads(grammar.wording[at]) for at in grammar.content):
            selection = self._selector.everything(operation.wording)
        else:
            return None
        if selection is None or (names and len(selection.path.steps) < 2):  # one step reaches each end once
            return None
        ends, counts = selection.walk.ranked()
        ends, counts = ends[:: operation.sign], counts[:: operation.sign]
        best, query = ends[counts == counts[:1].sum()], f"{_name(operation)}({selection.query})"
        rows = list(zip(self._graph.names(ends), counts.tolist(), strict=True))
        return Finding(query, self._graph.names(best), selection.evidence(best, every=True), ("name", "count"), rows)

    def _by_value(
        self, operation: Operation, names: Sequence[Name], steps: list[Step], rest: Wording
    ) -> Finding | None:
        grammar = Grammar(operation.wording)
        if operation.at in grammar.content[1:] and grammar.wording[operation.at] in rest:
            return None  # `who wrote the first book`: the extreme is not at the end of the path
        if names:
            if (selection := self._selector.select(rest, names)) is None:
                return None
            step = self._only(steps, selection.walk.ends)
            if step is None:
                return None
            measured = self._values(selection.walk.ends, step)
            found = _best(operation, f"{selection.query} {step}", step.relation, measured)
            return found._replace(evidence=[*selection.evidence(hashes(found.answers)), *found.evidence])
        nouns = [word for word in rest if word not in SMALL]
        fitting = [step for step in steps if all(self._describes(noun, step) for noun in nouns)]
        if len(fitting) != 1 or len(nouns) > 1 or (not nouns and rest == operation.wording):
            return None
        measured = self._values(np.unique(self._graph.edges(step := fitting[0]).sources), step)
        return _best(operation, f"anything {step}", step.relation, measured)

    def _compare(self, operation: Operation, names: Sequence[Name], wording: Wording) -> Finding | None:
        steps, rest = self._measures(operation, wording)
        both, rest = " or ".join(name.text for name in names), tuple(w for w in rest if w != NAME and w not in ASKING)
        measured: _Measured = []
        if operation.measure == "most" and len(rest) == len([w for w in wording if w != NAME and w not in ASKING]):
            if (path := self._selector.path((NAME, *rest), names[0].steps & names[1].steps)) is None:
                return None
            for name in names:
                walk = Walk(self._graph, name.nodes, path)
                measured.append((name.text, len(walk.ends), [each for own in walk.chains(walk.ends) for each in own]))
            return _best(operation, f"{both} {path}", "count", measured, every=True)
        step = self._only([step for step in steps if all(step in name.steps for name in names)], names[0].nodes)
        if step is None or not all(word in SMALL or self._describes(word, step) for word in rest):
            return None
        measured = [(name.text, *own[1:]) for name in names for own in self._values(name.nodes, step)]
        return _best(operation, f"{both} {step}", step.relation, measured, every=True)

    def _measures(self, operation: Operation, wording: Wording) -> tuple[list[Step], Wording]:
        """The steps to a date or number that the question may mean, and its wording without the words that say so."""
        steps, heads = self._relations.with_form(_FORMS[operation.measure]), self._selector.ranker.heads
        content = [wording[at] for at in Grammar(wording).content]
        naming = [word for word in content if any(step.relation in heads(word) for step in steps)]
        named = [step for step in steps if all(step.relation in heads(word) for word in naming)]
        return named, tuple(word for word in wording if word not in naming)

    def _only(self, steps: list[Step], nodes: Nodes) -> Step | None:
        theirs = [step for step in steps if self._graph.has(nodes, step).any()]
        return theirs[0] if len(theirs) == 1 else None

    def _describes(self, noun: str, step: Step) -> bool:
        return self._relations.describes(noun, step.back) >= _DESCRIBES

    def _values(self, nodes: Nodes, step: Step) -> _Measured:
        facts = self._graph.facts(step.relation, self._graph.follow(nodes, step))
        is_number = self._relations.form(step) == "number"
        values = [number_in(each.fact.object) if is_number else each.fact.object for each in facts]
        return [
            (each.fact.subject, value, [each]) for each, value in zip(facts, values, strict=True) if value is not None
        ]


def _best(operation: Operation, query: str, column: str, measured: _Measured, every: bool = False) -> Finding:
    """Ties all count. With `every`, the facts about the losers are evidence too."""
    measured = sorted(measured, key=lambda each: each[1], reverse=operation.sign > 0)
    best = [each for each in measured if each[1] == measured[0][1]]
    answers, facts = [name for name, _, _ in best], [fact for each in (measured if every else best) for fact in each[2]]
    rows = [each[:2] for each in measured]
    return Finding(f"{_name(operation)}({query})", [*dict.fromkeys(answers)], facts, ("name", column), rows)


def _name(operation: Operation) -> str:
    return "top" if operation.sign > 0 else "bottom"


def _without(wording: Wording, at: int) -> Wording:
    return wording[:at] + wording[at + 1 :]
