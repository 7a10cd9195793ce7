"""The query that a question means, and its result as an answer."""

from collections.abc import Sequence
from typing import Any

from verbale.asking.answers import MAX_ROWS, Answer, Evidence
from verbale.asking.scope import Scope
from verbale.asking.tallies.reading import Reader, Reading
from verbale.asking.tallies.subjects import Subjects
from verbale.asking.tallies.things import Column, Things, Unclear, literal, one_of
from verbale.knowledge.questions.likeness import Likeness
from verbale.knowledge.questions.names import Question
from verbale.knowledge.questions.operations import Operation, operation_of
from verbale.knowledge.questions.periods import Period, find_period
from verbale.knowledge.questions.wording import Grammar
from verbale.store.database import Database
from verbale.store.facts.sources import Source, keys_of, quote
from verbale.store.sql.queries import MAX_ROWS as ALL_ROWS
from verbale.store.sql.queries import SECONDS, run_query


class Tally:
    """One question."""

    def __init__(
        self, database: Database, subjects: Subjects, likeness: Likeness, question: Question, scope: Scope
    ) -> None:
        self._database, self._subjects, self._likeness = database, subjects, likeness
        self._question, self._scope = question, scope

    def answer(self) -> Answer | None:
        """None if it is no such question. Raises Unclear for a count or a superlative that is not read in full."""
        words = self._question.words
        period, start, end = find_period(words) or (None, 0, 0)
        operation = operation_of(words[:start] + words[end:])
        grammar, is_whole = Grammar(operation.wording), self._scope is None
        named = self._subjects.of(grammar, self._run, is_whole)
        for things, naming in (
            [named] if named else [(each, set()) for each in self._subjects.implied(self._run, is_whole)]
        ):
            try:
                reading = Reader(things, operation, naming, self._likeness).read(period)
                is_about_them = bool(naming.intersection(grammar.focus[:1] or grammar.content[:1]))
                if naming or (reading.column and reading.column.label and grammar.asks in ("which", "who")):
                    return self._computed(things, operation, reading, period, is_about_them)
            except Unclear:
                if naming and (
                    (operation.kind == "count" and naming & {*grammar.focus}) or operation.measure == "most"
                ):
                    raise
        return None

    def _computed(
        self, things: Things, operation: Operation, reading: Reading, period: Period | None, is_about_them: bool
    ) -> Answer | None:
        column, kind = reading.column, operation.kind
        rows_of = _Rows(things, reading)
        count, is_number = f"count(DISTINCT {things.item})", bool(column and column.form == "number")
        if kind == "whether" and not is_about_them:
            return None
        if reading.rivals and not column and operation.measure == "most":
            parts = [
                rows_of.select(f"{literal(name)} AS name, {count} AS count", own.sql)
                for name, own in reading.rivals.items()
            ]
            query = "\nUNION ALL\n".join(parts) + f"\nORDER BY 2 {_order(operation)}"
        elif reading.rivals or (kind == "extreme" and not (column or operation.measure == "earliest")):
            raise Unclear(f"It is not clear what the {things.noun} are to be compared by.")
        elif column and is_number and kind != "extreme":
            each = rows_of.select(f"max({column.value}) AS amount", tail=f"GROUP BY {things.item}")
            query = f"SELECT sum(amount) AS total FROM (\n{each}\n) AS items"
        elif kind == "extreme" and (is_number or operation.measure == "earliest"):
            measure = column.value if column and is_number else things.date
            shown = column.value if column and not is_number else things.title
            tail = f"GROUP BY 1, 2 ORDER BY 2 {_order(operation)}, 1"
            query = rows_of.select(f"{shown} AS name, {measure} AS measure", f"{measure} IS NOT NULL", tail=tail)
        elif column and (kind in ("list", "extreme") or reading.breakdown):
            order = "1" if reading.breakdown and not column.join else f"2 {_order(operation)}, 1"
            query = rows_of.select(f"{column.value} AS name, {count} AS count", tail=f"GROUP BY 1 ORDER BY {order}")
        elif kind == "count" and column and column.form == "text" and column.join:
            raise Unclear(f"Each {column.name} is recorded in words, which cannot be counted.")
        elif kind in ("count", "whether"):
            query = rows_of.select(f"count(DISTINCT {column.value}) AS count" if column else f"{count} AS count")
        elif is_about_them:
            query = rows_of.select(
                f"min({things.title}) AS name, min({things.date}) AS date", tail=f"GROUP BY {things.item} ORDER BY 2, 1"
            )
        else:
            return None
        return self._result(query, rows_of, operation, period)

    def _result(self, query: str, rows_of: "_Rows", operation: Operation, period: Period | None) -> Answer:
        result = run_query(self._database, query, SECONDS, ALL_ROWS, self._scope)
        rows, (things, reading) = [row for row in result.rows if row[0] is not None], (rows_of.things, rows_of.reading)
        if not rows:
            return Answer(self._question.text, reason=f"None of the {things.noun} answers it.", query=query)
        best = [row for row in rows if operation.kind != "extreme" or row[1] == rows[0][1]]
        answers = [f"{row[0]}: {row[1]}" if reading.breakdown else _shown(row[0]) for row in best]
        narrowing = []
        if operation.kind == "whether":
            answers = ["yes" if rows[0][0] else "no"]
        elif reading.rivals:
            narrowing = ["(" + " OR ".join(reading.rivals[answer].sql for answer in answers) + ")"]
        elif operation.kind == "extreme":
            is_named = reading.column and reading.column.form != "number"
            narrowing = [f"{reading.column.value if reading.column and is_named else things.title} {one_of(answers)}"]
        caveats = [things.caveat, reading.column.caveat if reading.column else "", self._undated(rows_of, period)]
        evidence, caveat = self._evidence(rows_of, narrowing), " ".join(filter(None, caveats))
        return Answer(
            self._question.text, answers, evidence, "query", caveat, query, result.columns, result.rows[:MAX_ROWS]
        )

    def _evidence(self, rows_of: "_Rows", narrowing: list[str]) -> list[Evidence]:
        column, conditions = rows_of.reading.column, [*rows_of.reading.conditions, *rows_of.reading.rivals.values()]
        value = column.value if column else "NULL"
        rows = self._run(
            rows_of.select(
                f"DISTINCT {rows_of.things.place}, {value}", *narrowing, tail=f"ORDER BY 1, 2 LIMIT {MAX_ROWS}"
            )
        )
        keys = keys_of(self._database, {(collection, id) for collection, id, _, _ in rows})
        label = (column and column.label) or next((own.labels[0] for own in conditions if own.labels), None)
        texts = {text for own in conditions for text in own.texts}
        sources = [
            Source(keys[c, id], event, label, (own,) if column and column.label else texts)
            for c, id, event, own in rows
            if (c, id) in keys
        ]
        return [Evidence.of_quotation(each) for each in quote(self._database, sources)]

    def _undated(self, rows_of: "_Rows", period: Period | None) -> str:
        things = rows_of.things
        query = f"SELECT count(DISTINCT {things.item}) FROM {things.source} WHERE "
        count = self._run(query + " AND ".join([*things.where, f"{things.date} IS NULL"]))[0][0] if period else 0
        return f"{count:,} of all the {things.noun} have no date, and are left out." if count else ""

    def _run(self, query: str) -> list[list[Any]]:
        return run_query(self._database, query, SECONDS, ALL_ROWS, self._scope).rows


class _Rows:
    """Those that meet a reading's conditions, and have its column."""

    def __init__(self, things: Things, reading: Reading) -> None:
        self.things, self.reading = things, reading

    def select(self, columns: str, *more: str, tail: str = "") -> str:
        column: Column | None = self.reading.column
        where: Sequence[str] = [*self.things.where, *(each.sql for each in self.reading.conditions), *more]
        where = [*where, f"{column.value} IS NOT NULL"] if column else where
        lines = [f"SELECT {columns}", f"FROM {self.things.source}", column.join if column else ""]
        return "\n".join(filter(None, [*lines, "WHERE " + "\n  AND ".join(where) if where else "", tail]))


def _order(operation: Operation) -> str:
    return "DESC" if operation.sign > 0 else "ASC"


def _shown(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
