"""Schemas in YAML, with all of a file's mistakes reported at once."""

import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import msgspec
import yaml

from verbale.core.errors import SchemaError
from verbale.core.schema import (
    MODALITY,
    NAME,
    Category,
    EntityType,
    EventType,
    Level,
    Pick,
    Role,
    Schema,
    Variable,
    VariableType,
)

BUILT_IN = {path.stem: path for path in sorted((Path(__file__).parent / "schemas").glob("*.yaml"))}
MAX_BYTES = 1_000_000
MAX_LABELS = 2_000
_CHOICES = {
    "fillers": ("one", "many"),
    "spans": ("one", "many"),
    "articles": ("drop", "keep"),
    "quantity": ("apart", "within"),
    "per_document": ("one", "many"),
    "type": get_args(VariableType),
    "level": get_args(Level),
    "pick": get_args(Pick),
    "several": ("true", "false"),
}
_SPELLINGS = {"yes": "true", "no": "false", "most reported": "most_reported", "most specific": "most_specific"}
_PARTS: dict[str, tuple[type[msgspec.Struct], str]] = {
    "entities": (EntityType, "entity type"),
    "roles": (Role, "role"),
    "values": (Variable, "value"),
    "categories": (Category, "category"),
}


def load_schema(source: str | Path | Schema) -> Schema:
    """A built-in schema by name, or the schema in a YAML file."""
    if isinstance(source, Schema):
        return source
    path = BUILT_IN.get(str(source), Path(source))
    if not path.is_file():
        raise SchemaError(str(source), [f"it is neither a file nor a built-in schema ({', '.join(BUILT_IN)})"])
    with path.open("rb") as file:
        return parse_schema(file.read(MAX_BYTES + 1), str(source), path.stem)


def parse_schema(content: bytes, source: str, default_name: str) -> Schema:
    if len(content) > MAX_BYTES:
        raise SchemaError(source, [f"it is larger than {MAX_BYTES:,} bytes"])
    checker = _Checker()
    try:
        schema = checker.schema(yaml.compose(content, yaml.SafeLoader), default_name)
    except (yaml.YAMLError, RecursionError) as error:
        raise SchemaError(source, [f"it is not valid YAML: {' '.join(str(error).split())}"]) from None
    if checker.problems:
        raise SchemaError(source, [f"line {line}: {problem}" for line, problem in sorted(set(checker.problems))])
    return schema


def dump_schema(schema: Schema) -> str:
    return yaml.safe_dump(msgspec.to_builtins(schema), sort_keys=False, allow_unicode=True, width=110)


def _mistakes(name: str, variable: Variable) -> Iterator[str]:
    if name.casefold() == MODALITY:
        yield "needs another name, as every event has a modality"
    if variable.type == "category" and not variable.categories:
        yield "needs `categories`"
    if variable.type != "category" and (variable.categories or variable.several):
        yield "can have `categories` and `several` only with `type: category`"
    if variable.type != "place" and variable.level:
        yield "can have a `level` only with `type: place`"
    if variable.pick == "highest" and variable.type not in ("integer", "money", "date"):
        yield "can pick the `highest` only as an integer, a sum of money or a date"


class _Checker:
    """Walks YAML nodes, not values: they know their line, keep repeated keys, and leave `no` and `on` as words."""

    def __init__(self) -> None:
        self.problems: list[tuple[int, str]] = []
        self.labels = 0

    def report(self, node: yaml.Node | None, problem: str) -> None:
        self.problems.append((node.start_mark.line + 1 if node else 1, problem))

    def schema(self, node: yaml.Node | None, default_name: str) -> Schema:
        schema = Schema(**{"name": default_name, **self.fields(node, Schema, "the schema")})
        if not schema.entities and not schema.events:
            self.report(node, "the schema needs `events`, `entities` or both")
        return schema

    def fields(self, node: yaml.Node | None, kind: type[msgspec.Struct], owner: str) -> dict[str, Any]:
        if kind is Variable and isinstance(node, yaml.ScalarNode) and node.value:  # `NAME: its type`
            return {"type": self.choice(node, "type", f"the type of {owner}")}
        if kind is not Schema and isinstance(node, yaml.ScalarNode):  # `NAME: its definition`
            return {"definition": self.text(node, owner)}
        fields: dict[str, Any] = {}
        for key, value in self.pairs(node, owner):
            name, where = key.value.lower(), f"`{key.value}` of {owner}"
            if name not in kind.__struct_fields__:
                close = difflib.get_close_matches(name, kind.__struct_fields__, 1)
                hint = f"did you mean `{close[0]}`?" if close else f"allowed: {', '.join(kind.__struct_fields__)}"
                self.report(key, f"{owner} has the unknown key `{key.value}`; {hint}")
            elif name == "events":
                fields[name] = {title: self.event(body, title) for title, body in self.named(value, where)}
            elif name in _PARTS:
                parts = self.named(value, where, any_name=name == "categories")
                fields[name] = {title: self.part(body, title, name) for title, body in parts}
            elif name in ("exclude", "generic", "keywords"):
                items = value.value if isinstance(value, yaml.SequenceNode) else [value]
                fields[name] = [word for item in items if (word := self.text(item, where))]
            elif name in _CHOICES:
                chosen = self.choice(value, name, where)
                fields[name] = chosen == "true" if name == "several" else chosen
            else:
                fields[name] = self.text(value, where)
        return fields

    def choice(self, node: yaml.Node, key: str, where: str) -> str:
        typed = self.text(node, where).lower()
        if (chosen := _SPELLINGS.get(typed, typed)) not in _CHOICES[key]:
            self.report(node, f"{where} must be `{'` or `'.join(_CHOICES[key])}`, not `{typed}`")
        return chosen

    def event(self, node: yaml.Node, name: str) -> EventType:
        event = EventType(**self.fields(node, EventType, f"event {name}"))
        if not event.roles and not event.values:
            self.report(node, f"event {name} needs at least one role under `roles`, or a value under `values`")
        for role, details in event.roles.items():
            if details.group is not None and details.group not in event.roles.keys() - {role}:
                self.report(node, f"`group` of role {role} must name another role of event {name}")
        for title, variable in event.values.items():
            if variable.role is not None and variable.role not in event.roles:
                self.report(node, f"`role` of value {title} must name a role of event {name}")
        return event

    def part(self, node: yaml.Node, name: str, section: str) -> Any:
        self.labels += 1
        if self.labels > MAX_LABELS:
            raise SchemaError("given", [f"it has more than {MAX_LABELS:,} roles, entity types, values and categories"])
        kind, noun = _PARTS[section]
        part = kind(**self.fields(node, kind, f"{noun} {name}"))
        for problem in _mistakes(name, part) if isinstance(part, Variable) else ():
            self.report(node, f"value {name} {problem}")
        return part

    def named(self, node: yaml.Node, owner: str, any_name: bool = False) -> list[tuple[str, yaml.Node]]:
        if isinstance(node, yaml.SequenceNode):  # a plain list of names
            nothing = yaml.ScalarNode("tag:yaml.org,2002:null", "", node.start_mark)
            node = yaml.MappingNode("", [(item, nothing) for item in node.value], node.start_mark)
        pairs = self.pairs(node, owner)
        for key, _ in pairs:
            if not (any_name or NAME.fullmatch(key.value)):
                self.report(key, f"the name `{key.value}` may hold only letters, digits, spaces, `_` and `-`")
        return [(key.value, value) for key, value in pairs]

    def pairs(self, node: yaml.Node | None, owner: str) -> list[tuple[yaml.Node, yaml.Node]]:
        if not isinstance(node, yaml.MappingNode):
            if node is not None and not node.tag.endswith(":null"):
                self.report(node, f"{owner} must be a set of `key: value` lines")
            return []
        pairs: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                self.report(key, f"a name in {owner} must be plain text; write `NAME:` with no dash before it")
            elif key.value.casefold() in pairs:
                self.report(key, f"`{key.value}` is given twice in {owner}")
            else:
                pairs[key.value.casefold()] = key, value
        return list(pairs.values())

    def text(self, node: yaml.Node, where: str) -> str:
        if not isinstance(node, yaml.ScalarNode):
            self.report(node, f"{where} must be plain text")
            return ""
        return "" if node.tag.endswith(":null") else str(node.value).strip()
