"""The kinds of field. Each says how its columns become values, and which rows have a value; the two must agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.store.statistics.records import Step

STEPS: dict[Step, int] = {"day": len("2024-03-02"), "month": len("2024-03"), "year": len("2024")}
Join = tuple[sa.FromClause, Any]


@dataclass
class Field:
    """One use of a field in a query. Its `column` needs some outer `joins`, which may give a record `several` rows.

    One that can be added up has a `number`, and if that is money a `currency`.
    """

    column: Any
    joins: Sequence[Join] = ()
    several: bool = False
    number: Any = None
    currency: Any = None

    def grouping(self) -> list[Any]:
        return [self.column]

    def spelling(self) -> Any:
        """What to call a group, where its value will not do."""
        return sa.cast(sa.null(), sa.Text)

    def values(self, *grouped: Any) -> list[str | None]:
        return [None if grouped[0] is None else str(grouped[0])]

    def label(self, value: str) -> str:
        return value

    def having(self, value: str | None) -> Any:
        return self.column.is_(None) if value is None else self.column == value


class Wording(Field):
    """Words from a text, in any letter case."""

    def grouping(self) -> list[Any]:
        return [sa.func.lower(self.column)]

    def spelling(self) -> Any:
        return self.column

    def having(self, value: str | None) -> Any:
        return super().having(None) if value is None else sa.func.lower(self.column) == sa.func.lower(value)


class Things(Wording):
    """The spans of a role that keeps quantities apart, less those quantities: "two" is not a thing that was stolen."""

    def values(self, *grouped: Any) -> list[str | None]:
        from verbale.grounding.words import words_of

        words = words_of(grouped[0] or "", None)
        return [] if words and all(word.is_count for word in words) else super().values(*grouped)


class Categories(Field):
    """Several categories in one text."""

    def values(self, *grouped: Any) -> list[str | None]:
        return [None] if grouped[0] is None else grouped[0].split("; ")

    def having(self, value: str | None) -> Any:
        listed = "; " + self.column + "; "
        return super().having(None) if value is None else sa.func.replace(listed, f"; {value}; ", "") != listed


@dataclass
class Date(Field):
    """A range counts at its start. A date that is vaguer than the `step` is unknown."""

    step: Step | None = None

    def values(self, *grouped: Any) -> list[str | None]:
        start, length = (grouped[0] or "").partition("/")[0], STEPS[self.step or "day"]
        return [start[:length] if len(start) >= length else None]

    def having(self, value: str | None) -> Any:
        if value is not None:
            return sa.func.substr(self.column, 1, len(value)) == value
        return ~sa.func.coalesce(self.column, "").like("____-__-__"[: STEPS[self.step or "year"]] + "%")


@dataclass
class Place(Field):
    """Its values are a name, ` @` and any coordinates, which keep namesakes apart. A filter may give the name alone."""

    point: tuple[Any, Any] = (None, None)

    def grouping(self) -> list[Any]:
        return [self.column, *self.point]

    def values(self, *grouped: Any) -> list[str | None]:
        name, latitude, longitude = grouped
        return [name and f"{name} @{'' if latitude is None else f'{latitude},{longitude}'}"]

    def label(self, value: str) -> str:
        return value.rpartition(" @")[0]

    def having(self, value: str | None) -> Any:
        if value is None or " @" not in value:
            return super().having(value)
        same = (column == degrees for column, degrees in zip(self.point, point_of(value), strict=True))
        return sa.and_(super().having(self.label(value)), *same)


def point_of(value: str) -> tuple[float | None, float | None]:
    """The latitude and longitude in a value of a `Place`."""
    if not (point := value.rpartition(" @")[2]):
        return None, None
    try:
        latitude, longitude = map(float, point.split(","))
    except ValueError:
        raise InputError(f"Write a place as Carpi, or as Carpi @44.78,10.88; not {value[:80]!r}.") from None
    return latitude, longitude
