"""A question's answer from the views, with the documents behind it."""

from functools import lru_cache, partial
from typing import Any

from verbale.asking.answers import MAX_ROWS, Answer, Evidence
from verbale.asking.scope import Scope
from verbale.asking.tallies.queries import Queries
from verbale.asking.tallies.reading import Reader, Reading
from verbale.asking.tallies.subjects import Subjects
from verbale.asking.tallies.things import Unclear
from verbale.knowledge.questions.lexicon import AUXILIARIES
from verbale.knowledge.questions.likeness import Likeness
from verbale.knowledge.questions.names import Question
from verbale.knowledge.questions.operations import operation_of
from verbale.knowledge.questions.periods import find_period
from verbale.knowledge.questions.wording import Grammar
from verbale.store.database import Database
from verbale.store.facts.sources import Source, keys_of, quote
from verbale.store.records import Rows
from verbale.store.sql import queries as sql


class Tallier:
    """For one state of the project."""

    def __init__(self, database: Database, likeness: Likeness) -> None:
        self._database, self._likeness, self._subjects = database, likeness, Subjects(database, likeness)
        self._look_up = lru_cache(16)(lambda scope, query: self._run(query, scope).rows)

    def answer(self, question: Question, scope: Scope) -> Answer | None:
        """None if it is no such question. Raises Unclear for a count or a superlative that is not read in full."""
        period, start, end = find_period(question.words) or (None, 0, 0)
        operation = operation_of(question.words[:start] + question.words[end:])
        if operation.kind == "whether" and AUXILIARIES.isdisjoint(operation.wording):
            operation = operation._replace(kind="list")
        grammar = Grammar(operation.wording)
        for things, naming in self._subjects.of(grammar, partial(self._look_up, scope), is_whole=scope is None):
            try:
                reading = Reader(things, operation, naming, self._likeness).read(period)
                queries, column = Queries(things, reading, operation), reading.column
                is_meant = naming or (column and column.label and grammar.asks in ("which", "who"))
                if is_meant and (query := queries.main(lists_them=not naming.isdisjoint(grammar.focus[:1]))):
                    return self._answer(question.text, query, queries, scope, is_dated=bool(period))
            except Unclear:
                counts_them = operation.kind == "count" and not naming.isdisjoint(grammar.focus)
                if counts_them or (naming and operation.measure == "most"):
                    raise
        return None

    def _answer(self, question: str, query: str, queries: Queries, scope: Scope, is_dated: bool) -> Answer:
        things, reading, operation = queries
        total, dated = self._look_up(scope, queries.dated())[0] if is_dated else (0, 0)
        if total and not dated:
            return Answer(question, reason=f"None of the {things.noun} has a date.", query=query)
        result = self._run(query, scope)
        rows, has_units = [row for row in result.rows if row[0] is not None], "unit" in result.columns
        if not rows:
            return Answer(question, reason=f"None of the {things.noun} answers it.", query=query)
        if operation.kind == "whether":
            answers = ["yes" if any(row[0] for row in rows) else "no"]
        elif operation.kind != "extreme":
            form = "{}: {}" if reading.breakdown else "{} {}" if has_units else "{}"
            answers = [form.format(*map(_shown, row)) for row in rows]
        elif has_units and len({row[-1] for row in rows}) > 1:
            raise Unclear("The amounts are in several currencies.")
        else:
            answers = [_shown(row[0]) for row in rows if row[1] == rows[0][1]]
        caveats = [things.caveat, reading.column and reading.column.caveat]
        if not things.has_own_dates and things.date in query:
            caveats.append("The dates are those of the documents.")
        if dated < total:
            caveats.append(f"Those with no date are left out: {total - dated:,} of all the {things.noun}.")
        evidence = self._evidence(reading, self._run(queries.behind(answers, MAX_ROWS), scope).rows)
        evidence = evidence or [Evidence.of_row(row) for row in rows]
        caveat = " ".join(filter(None, caveats))
        return Answer(question, answers, evidence, "query", caveat, query, result.columns, result.rows[:MAX_ROWS])

    def _evidence(self, reading: Reading, rows: list[list[Any]]) -> list[Evidence]:
        """Each event is quoted at the value that was asked for, or else at one that a condition names."""
        keys = keys_of(self._database, {(collection, id) for collection, id, _, _ in rows})
        conditions, asked = [*reading.conditions, *reading.rivals.values()], reading.column and reading.column.label
        label = asked or next((own.labels[0] for own in conditions if own.labels), None)
        texts = {text for own in conditions for text in own.texts}
        sources = [
            Source(key, event, label, (value,) if asked else texts)
            for collection, id, event, value in rows
            if (key := keys.get((collection, id)))
        ]
        return [Evidence.of_quotation(each) for each in quote(self._database, sources)]

    def _run(self, query: str, scope: Scope) -> Rows:
        return sql.run_query(self._database, query, sql.SECONDS, sql.MAX_ROWS, scope)


def _shown(value: Any) -> str:
    return f"{value:.2f}".removesuffix(".00") if isinstance(value, float) else str(value)
