"""JSON schemas that every server accepts, and checking a reply against one. A server's word is not taken for it."""

import json
import re
from typing import Any

from verbale.models.llm.exchange import JsonSchema

STRING: JsonSchema = {"type": "string"}
BOOLEAN: JsonSchema = {"type": "boolean"}

_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
}
_THOUGHT_START = re.compile(r"\s*(?:<think(?:ing)?>|<reasoning>|\[THINK\]|<\|channel\|>analysis)", re.IGNORECASE)
_THOUGHT_END = re.compile(r"</think(?:ing)?>|</reasoning>|\[/THINK\]|<\|channel\|>final<\|message\|>", re.IGNORECASE)


def object_of(properties: dict[str, JsonSchema]) -> JsonSchema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def array_of(items: JsonSchema) -> JsonSchema:
    return {"type": "array", "items": items}


def without_reasoning(text: str) -> str | None:
    """What follows a reasoning block, whose start a chat template may have written. None if it never ends."""
    if text.lstrip().startswith("{") and _is_json(text):  # a tag in there is a quotation
        return text
    if end := _THOUGHT_END.search(text):
        return text[end.end() :]
    return None if _THOUGHT_START.match(text) else text


def validated(text: str, schema: JsonSchema) -> Any:
    """The reply's first JSON object, which may lack its last brace. Raises ValueError unless it fits the schema."""
    body = text[max(text.find("{"), 0) :].rstrip().rstrip("`").rstrip().removesuffix(",")
    try:
        value, _ = json.JSONDecoder(strict=False).raw_decode(body if body[-1:].isdigit() else body + "}")
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    _check(value, schema, "the reply")
    return value


def _check(value: Any, schema: JsonSchema, where: str) -> None:
    if type(value) not in _TYPES[schema["type"]] or value not in schema.get("enum", [value]):
        raise ValueError(
            f"{where} is not {' or '.join(map(str, schema.get('enum', []))) or 'a JSON ' + schema['type']}"
        )
    if missing := [name for name in schema.get("required", ()) if name not in value]:
        raise ValueError(f"{where} lacks {', '.join(missing)}")
    for name, inner in schema.get("properties", {}).items():
        if name in value:
            _check(value[name], inner, name)
    for item in value if "items" in schema else ():
        _check(item, schema["items"], f"an item of {where}")


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
