"""A question's answer from the facts. Readings are tried from the plainest, until one accounts for all its words."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from verbale.knowledge.graph import Step
from verbale.knowledge.questions.extremes import Extremes
from verbale.knowledge.questions.findings import Finding
from verbale.knowledge.questions.lessons import Lessons
from verbale.knowledge.questions.lexicon import NAME, SMALL
from verbale.knowledge.questions.names import Name, Question
from verbale.knowledge.questions.operations import Operation, operation_of
from verbale.knowledge.questions.periods import find_period
from verbale.knowledge.questions.relations import Relations
from verbale.knowledge.questions.selecting import Selection, Selector
from verbale.knowledge.questions.wording import Grammar, Wording
from verbale.knowledge.walks import Path, Walk

_SEVERAL = (2, 3)  # names in one question
_OPEN_WORLD = "The facts do not say so, but they may be incomplete."


class Reasoner:
    def __init__(self, relations: Relations, lessons: Lessons) -> None:
        self._relations, self._graph, self._lessons = relations, relations.graph, lessons
        self._selector = Selector(relations, lessons)
        self._extremes = Extremes(self._selector)

    def answer(self, question: Question) -> Finding | None:
        """None if it is not a question about these facts."""
        silent, its_words = None, None
        for names, wording in self._readings(question):
            words = [(name.start, name.end) for name in names]
            if (
                its_words in (None, words)
                and not self._leaves_name(question, names)
                and (finding := self._find(wording, names))
            ):
                if finding.answers:
                    return finding
                silent, its_words = silent or finding, words  # only namesakes may still have an answer
        return silent

    def _readings(self, question: Question) -> Iterator[tuple[Sequence[Name], Wording]]:
        """Those that a lesson covers come first."""
        names = question.names(self._graph)
        single = [([name], wording) for name in names if (wording := question.wording([name]))]
        yield from sorted(single, key=lambda each: not self._is_taught(each[0][0], each[1]))

        period = self._period(question)
        further = {(name.start, name.end): name for name in names if self._stands_out(question, name)}
        several = [some for size in _SEVERAL for some in combinations([*period, *further.values()], size)]
        for some in [*([period] if period else []), *several, ()]:
            ordered = sorted(some, key=lambda name: name.start)
            if all(one.end < other.start for one, other in pairwise(ordered)) and (wording := question.wording(some)):
                yield ordered, wording

    def _is_taught(self, name: Name, wording: Wording) -> bool:
        return any(path.steps[0] in name.steps for path in self._lessons.paths(Grammar(operation_of(wording).wording)))

    def _leaves_name(self, question: Question, names: Sequence[Name]) -> bool:
        """Whether a word with a capital is left over, and is no relation's."""
        left = [question.words[at] for at in question.capitals if not any(own.start <= at < own.end for own in names)]
        return any(word not in SMALL and not self._selector.ranker.heads(word) for word in left)

    def _stands_out(self, question: Question, name: Name) -> bool:
        """Beside another name, a small word or a relation's is more likely just that than a thing of that name."""
        words = [word for word in question.words[name.start : name.end] if word not in SMALL]
        is_capital = name.start in question.capitals
        return is_capital or len(words) > 1 or any(not self._selector.ranker.heads(word) for word in words)

    def _period(self, question: Question) -> list[Name]:
        """A period is the name of all the dates in it."""
        if not (found := find_period(question.words)) or not (steps := self._relations.with_form("date")):
            return []
        period, start, end = found
        dates = np.unique(np.concatenate([self._graph.edges(step).targets for step in steps]))
        within = dates[np.array(list(map(period.has, self._graph.names(dates))))]
        return [Name(start, end, f"({period})", within, frozenset(step.back for step in steps))]

    def _find(self, wording: Wording, names: Sequence[Name]) -> Finding | None:
        operation = operation_of(wording)
        if operation.kind == "extreme":
            return self._extremes.find(operation, names)
        if operation.kind == "whether" and len(names) == 2 and (found := self._whether(wording, names)):
            return found
        if operation.kind == "whether" and len(names) > 1:
            return None
        selection = self._selector.select(operation.wording, names) if names else self._everything(operation)
        if selection is None:
            return None
        ends, _ = selection.walk.ranked()
        answers, evidence = self._graph.names(ends), selection.evidence(ends)
        if operation.kind != "count" or self._relations.form(selection.path.steps[-1]) == "number":
            return Finding(selection.query, answers, evidence)  # `how many inhabitants` asks for the number itself
        count = [str(len(ends))] if len(ends) else []
        rows = [[answer] for answer in answers]
        return Finding(f"count({selection.query})", count, evidence, ["name"], rows, self._unchecked(operation.wording))

    def _unchecked(self, wording: Wording) -> str:
        """Owns up to a noun that no fact vouches for: `how many engineers` counts all that the path leads to."""
        grammar = Grammar(wording)
        if self._lessons.paths(grammar) or not grammar.focus:
            return ""
        noun = wording[grammar.focus[0]]
        return "" if self._selector.ranker.heads(noun) else f"All that the query finds are counted as `{noun}`."

    def _everything(self, operation: Operation) -> Selection | None:
        """A word that is neither the focus nor a relation's may be an unknown name."""
        grammar, heads = Grammar(operation.wording), self._selector.ranker.heads
        is_plain = all(at in grammar.focus[:1] or heads(grammar.wording[at]) for at in grammar.content)
        return self._selector.everything(operation.wording) if operation.kind == "count" and is_plain else None

    def _whether(self, wording: Wording, names: Sequence[Name]) -> Finding | None:
        places, denial = [at for at, word in enumerate(wording) if word == NAME], None
        for (one, other), at in zip((names, names[::-1]), places[::-1], strict=True):
            for selection in self._links(wording[:at] + wording[at + 1 :], one):
                query, ends = f"{selection.query} {other.text}?", selection.walk.ends
                if len(reached := np.intersect1d(ends, other.nodes)):
                    return Finding(query, ["yes"], selection.evidence(reached))
                is_comparable = Grammar(wording).content and self._is_like(other, selection.path.steps[-1])
                if len(ends) and is_comparable and (denial is None or len(ends) < len(denial.rows)):
                    rows = [[name] for name in self._graph.names(ends)]
                    denial = Finding(query, ["no"], selection.evidence(ends), ["name"], rows, _OPEN_WORLD)
        return denial

    def _links(self, wording: Wording, name: Name) -> list[Selection]:
        """With no word for the relation, as in `is Dune a novel`, any will do."""
        if Grammar(wording).content:
            return [*filter(None, [self._selector.select(wording, [name])])]
        paths = [Path((step,)) for step in sorted(name.steps)]
        return [Selection(f"{name.text} {path}", path, Walk(self._graph, name.nodes, path), []) for path in paths]

    def _is_like(self, name: Name, step: Step) -> bool:
        """Whether it is the sort of thing that the step leads to."""
        return not name.steps.isdisjoint(self._relations.after(step))
