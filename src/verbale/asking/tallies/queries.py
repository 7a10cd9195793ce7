"""The SQL for a reading. Its first column has the answer and, for a superlative, its second the measure."""

from typing import NamedTuple

from verbale.asking.tallies.reading import Reading
from verbale.asking.tallies.things import Column, Things, Unclear, literal, one_of
from verbale.knowledge.questions.operations import Operation


class Queries(NamedTuple):
    things: Things
    reading: Reading
    operation: Operation

    def main(self, lists_them: bool) -> str | None:
        """With no column to list, it lists the things themselves, but only if the question `lists_them`."""
        things, column, kind = self.things, self.reading.column, self.operation.kind
        if kind == "extreme":
            return self._extreme()
        if column and column.form == "number":
            return self._total(column)
        if column and (kind == "list" or self.reading.breakdown):
            return self._grouped(column, "2 DESC, 1" if column.join else "1")
        if kind == "count" and column and column.form == "text" and column.join:
            raise Unclear(f"Each {column.name} is recorded in words, which cannot be counted.")
        if kind != "list":
            return self._select(f"count(DISTINCT {column.value if column else things.item}) AS count")
        listed = f"min({things.title}) AS name, min({things.date}) AS date"
        return self._select(listed, tail=f"GROUP BY {things.item} ORDER BY 2, 1") if lists_them else None

    def behind(self, answers: list[str], limit: int) -> str:
        """The collection, document, event and value of each row behind the answers."""
        column, narrowing = self.reading.column, []
        if self.reading.rivals:
            narrowing = [f"({' OR '.join(self.reading.rivals[answer].sql for answer in answers)})"]
        elif self.operation.kind == "extreme":
            narrowing = [f"{self._name} {one_of(answers)}"]
        columns = f"DISTINCT {self.things.place}, {column.value if column else 'NULL'}"
        return self._select(columns, *narrowing, tail=f"ORDER BY 1, 2 LIMIT {limit}")

    def dated(self) -> str:
        """How many things there are in all, and how many have a date."""
        item, everything = self.things.item, self._replace(reading=Reading(None, [], {}, False))
        dated = f"CASE WHEN {self.things.date} IS NOT NULL THEN {item} END"
        return everything._select(f"count(DISTINCT {item}), count(DISTINCT {dated})")

    @property
    def _name(self) -> str:
        column = self.reading.column
        return column.value if column and column.form != "number" else self.things.title

    def _extreme(self) -> str:
        column, rivals, measure = self.reading.column, self.reading.rivals, self.operation.measure
        order, is_number = f"2 {'DESC' if self.operation.sign > 0 else 'ASC'}, 1", column and column.form == "number"
        if rivals and not column and measure == "most":
            count = f"count(DISTINCT {self.things.item}) AS count"
            parts = [self._select(f"{literal(name)} AS name, {count}", own.sql) for name, own in rivals.items()]
            return "\nUNION ALL\n".join(parts) + f"\nORDER BY {order}"
        if not rivals and (measure == "earliest" or is_number):
            value = column.value if column and measure != "earliest" else self.things.date
            unit = f", min({column.unit}) AS unit" if column and column.unit else ""
            tail = f"GROUP BY 1, 2 ORDER BY {order}"
            return self._select(f"{self._name} AS name, {value} AS measure{unit}", f"{value} IS NOT NULL", tail=tail)
        if rivals or not column:
            raise Unclear(f"It is not clear what the {self.things.noun} are to be compared by.")
        return self._grouped(column, order)

    def _total(self, column: Column) -> str:
        """Each thing counts once, however many report it, and currencies are kept apart."""
        amounts = f"max({column.value}) AS amount" + (f", min({column.unit}) AS unit" if column.unit else "")
        each = f"(\n{self._select(amounts, tail=f'GROUP BY {self.things.item}')}\n) AS items"
        if column.unit:
            return f"SELECT sum(amount) AS total, unit FROM {each}\nGROUP BY 2 ORDER BY 2"
        return f"SELECT sum(amount) AS total FROM {each}"

    def _grouped(self, column: Column, order: str) -> str:
        columns = f"{column.value} AS name, count(DISTINCT {self.things.item}) AS count"
        return self._select(columns, tail=f"GROUP BY 1 ORDER BY {order}")

    def _select(self, columns: str, *more: str, tail: str = "") -> str:
        column = self.reading.column
        where = [*self.things.where, *(each.sql for each in self.reading.conditions), *more]
        where += [f"{column.value} IS NOT NULL"] if column else []
        lines = [f"SELECT {columns}", f"FROM {self.things.source}", column.join if column else ""]
        return "\n".join(filter(None, [*lines, "WHERE " + "\n  AND ".join(where) if where else "", tail]))
