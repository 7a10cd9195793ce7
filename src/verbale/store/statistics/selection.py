"""The records that pass some filters."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.store.chats.messages import during
from verbale.store.statistics.catalogue import Catalogue
from verbale.store.statistics.fields import Field

_MAX_FIELDS, _MAX_VALUES = 12, 500


Where = Mapping[str, str | Sequence[str | None] | None]


class Filters(TypedDict, total=False):
    """`where` has, for each field, the value or any of the values that a record must have; None stands for unknown.

    `also` is a second such filter, which may name the same fields. `since` and `until` are a year, a month or a day,
    both included, of the field `date`.
    """

    where: Where
    also: Where
    since: str | None
    until: str | None


def conditions_of(filters: Filters) -> list[tuple[str, str | Sequence[str | None] | None]]:
    return [*filters.get("where", {}).items(), *filters.get("also", {}).items()]


class Selection:
    def __init__(self, catalogue: Catalogue, filters: Filters) -> None:
        self.source, self._fields, where = catalogue.source, list[Field](), conditions_of(filters)
        self._where = [*self.source.where, *during(self.source.date, filters.get("since"), filters.get("until"))]
        for name, given in where:
            values = [given] if given is None or isinstance(given, str) else given
            if len(where) > _MAX_FIELDS or len(values) > _MAX_VALUES:
                raise InputError(f"Filter by up to {_MAX_FIELDS} fields, each with up to {_MAX_VALUES} values.")
            self._fields.append(field := catalogue.use(name))
            self._where.append(sa.or_(sa.false(), *map(field.having, values)))

    def select(self, keys: Sequence[Any], others: Sequence[Any] = (), using: Sequence[Field] = ()) -> sa.Select[Any]:
        """One row for each record and each of its different `keys`. The columns must be labelled."""
        rows, fields = self.source.rows, [*self._fields, *using]
        for field in fields:
            for table, condition in field.joins:
                rows = rows.outerjoin(table, condition)
        query = sa.select(*keys).select_from(rows).where(*self._where)
        if not any(field.several for field in fields):
            return query.add_columns(*others)
        once = (sa.func.max(column.element).label(column.name) for column in others)
        return query.add_columns(*once).group_by(*self.source.identity, *keys)
