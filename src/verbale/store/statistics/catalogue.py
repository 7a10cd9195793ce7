"""The rows of each thing that can be counted, and its fields."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, get_args

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from verbale.core.errors import InputError
from verbale.core.schema import MODALITY, Variable
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import MAIN
from verbale.store.settings import load_settings
from verbale.store.statistics.fields import STEPS, Categories, Date, Field, Place, Things, Wording
from verbale.store.statistics.records import FieldKind, FieldSummary, Unit
from verbale.store.triaging.standing import is_aside

_KINDS: dict[str, type[Field]] = {"date": Date, "text": Wording}
_SAMPLE = 500  # rows from each end of a table, which show the fields that no schema declares
_META = re.compile(r'meta\.[^"\\\x00-\x1f]+')  # a key that a JSON path can hold
_NOT_FIELDS = {"title", "date", "date_text", "lang", "sha256", "line", "row", "item", "time", "time_text", "message"}


class Source(NamedTuple):
    """The rows of a unit. `identity` tells its records apart."""

    rows: sa.FromClause
    where: tuple[Any, ...]
    identity: tuple[Any, ...]
    date: Any


def source_of(unit: Unit) -> Source:
    documents, spans, events = tables.documents, tables.spans, tables.events
    is_main, date = tables.sets.c.name == MAIN, documents.c.date
    match unit:
        case "documents":
            return Source(documents, (), (documents.c.key,), date)
        case "mentions":
            rows = spans.join(tables.sets).join(documents)
            return Source(rows, (is_main, spans.c.kind == "mention"), (spans.c.set, spans.c.id), date)
        case "events":
            rows = events.join(tables.sets).join(documents)
            return Source(rows, (is_main, ~is_aside(documents.c.key)), (events.c.set, events.c.id), date)
        case "incidents":
            incidents = tables.incident_summaries
            return Source(incidents, (), (incidents.c.incident,), incidents.c.date)
    raise InputError(f"What to count must be one of {', '.join(get_args(Unit))}, not {unit!r}.")


class Catalogue:
    """The fields of one unit in one project."""

    def __init__(self, database: Database, unit: Unit) -> None:
        self._database, self._unit, self.source = database, unit, source_of(unit)
        self.summaries: dict[str, FieldSummary] = {}
        self._makers: dict[str, Callable[[], Field]] = {}
        self._add("date", "date", partial(Date, self.source.date))
        if unit == "mentions":
            self._add_mention_fields()
        if unit in ("events", "incidents"):
            self._add_event_fields()
        if unit != "incidents":
            self._add_document_fields()

    def use(self, given: str) -> Field:
        """A field by its name, which for a date may end in a step, as in `date:month`."""
        name, _, step = given.rpartition(":")
        if step in STEPS and name in self._makers and isinstance(date := self._makers[name](), Date):
            date.step = step
            return date
        if given not in self._makers and _META.fullmatch(given) and self._unit != "incidents":
            column = self._meta(given.removeprefix("meta."))
            if self._database.value(sa.select(column).where(column.is_not(None)).limit(1)) is not None:
                self._add(given, "category", partial(Field, column))
        if given not in self._makers:
            raise InputError(f"The {self._unit} have no field {given[:80]!r}. They have: {', '.join(self._makers)}.")
        return self._makers[given]()

    def _add(
        self, name: str, kind: FieldKind, make: Callable[[], Field], type: str | None = None, definition: str = ""
    ) -> None:
        if name not in self._makers:
            several = (field := make()).several or isinstance(field, Categories)
            self._makers[name], self.summaries[name] = make, FieldSummary(name, kind, several, [], definition)
        if type and type not in self.summaries[name].types:
            self.summaries[name].types.append(type)

    def _add_document_fields(self) -> None:
        documents, sets, copies = tables.documents.c, tables.sets.alias().c, tables.duplicates.c
        base = sa.select(tables.collections.c.knowledge_base).where(tables.collections.c.name == documents.collection)
        columns = {
            "collection": documents.collection,
            "knowledge_base": base.scalar_subquery(),
            "lang": documents.lang,
            "reviewed": _answer(sa.exists().where(sets.document == documents.key, sets.name == MAIN, sets.reviewed)),
            "copy": _answer(sa.exists().where(copies.document == documents.key)),
        }
        states = (msgspec.json.decode(row.state) for row in self._sample(sa.select(documents.state), documents.key))
        keys = Counter(key for meta in states for key, value in meta.items() if isinstance(value, str | int | float))
        usable = (key for key, _ in keys.most_common(50) if key not in _NOT_FIELDS and _META.fullmatch(f"meta.{key}"))
        columns |= {f"meta.{key}": self._meta(key) for key in usable}
        for name, column in columns.items():
            self._add(name, "category", partial(Field, column))

    def _add_mention_fields(self) -> None:
        spans = tables.spans.c
        self._add("type", "category", partial(Field, spans.type))
        self._add("text", "text", partial(Wording, spans.text))
        self._add("entity", "entity", partial(Field, spans.entity))
        self._add("value", "category", partial(Field, spans.value))

    def _add_event_fields(self) -> None:
        own = tables.events.c if self._unit == "events" else tables.incident_summaries.c
        self._add("type", "category", partial(Field, own.type))
        self._add(MODALITY, "category", partial(Field, sa.func.coalesce(own.modality, sa.literal_column("'happened'"))))
        if self._unit == "incidents":
            self._add("documents", "integer", partial(Field, sa.cast(own.documents, sa.Text), number=own.documents))
        schema = load_settings(self._database).schema
        for type, defined in (schema.events if schema else {}).items():
            for name, variable in defined.values.items():
                self._add(
                    f"value.{name}", variable.type, partial(self._value, name, variable), type, variable.definition
                )
            for name, role in defined.roles.items():
                make = partial(self._role, name, Things if role.quantity == "apart" else Wording)
                self._add(f"role.{name}", "text", make, type, role.definition)
        values, fillers = tables.event_values.c, tables.fillers.c
        for name, value, number in self._sample(sa.select(values.name, values.value, values.number), values.set):
            variable = Variable("category" if number is None else "integer" if value[-1].isdigit() else "money")
            self._add(f"value.{name}", variable.type, partial(self._value, name, variable))
        for (name,) in self._sample(sa.select(fillers.role), fillers.set):
            self._add(f"role.{name}", "text", partial(self._role, name, Wording))

    def _value(self, name: str, variable: Variable) -> Field:
        table = (tables.event_values if self._unit == "events" else tables.incident_values).alias()
        same = (table.c[column.name] == column for column in self.source.identity)
        value, joins = table.c.value, [(table, sa.and_(*same, table.c.name == name))]
        if variable.type == "place":
            return Place(value, joins, point=(table.c.latitude, table.c.longitude))
        kind: type[Field] = Categories if variable.several else _KINDS.get(variable.type, Field)
        number = table.c.number if variable.type in ("integer", "money") else None
        code = sa.case((table.c.number.is_not(None), sa.func.substr(value, sa.func.length(value) - 2)))
        return kind(value, joins, number=number, currency=code if variable.type == "money" else None)

    def _role(self, name: str, kind: type[Field]) -> Field:
        fillers = tables.fillers.alias()
        if self._unit == "events":
            return kind(fillers.c.text, [(fillers, _in_role(fillers, name, *self.source.identity))], several=True)
        members, sets = tables.members.alias(), tables.sets.alias()
        rows = members.join(sets, (sets.c.document == members.c.document) & (sets.c.name == MAIN))
        rows = rows.join(fillers, _in_role(fillers, name, sets.c.key, members.c.event))
        return kind(fillers.c.text, [(rows, members.c.incident == self.source.identity[0])], several=True)

    def _meta(self, key: str) -> Any:
        """As text, and alike on both databases."""
        state = tables.documents.c.state
        if not self._database.file:
            return sa.cast(state, JSONB).op("->>", return_type=sa.Text)(key)
        path = f'$."{key}"'
        kind = sa.func.json_type(state, path)
        return sa.case((kind.in_(("true", "false")), kind), else_=sa.cast(sa.func.json_extract(state, path), sa.Text))

    def _sample(self, query: sa.Select[Any], key: Any) -> Iterator[Any]:
        for order in key, key.desc():
            yield from dict.fromkeys(self._database.rows(query.order_by(order).limit(_SAMPLE)))


def _in_role(fillers: Any, role: str, set: Any, event: Any) -> Any:
    return (fillers.c.set == set) & (fillers.c.id == event) & (fillers.c.role == role)


def _answer(condition: Any) -> Any:
    return sa.case((condition, "yes"), else_="no")
