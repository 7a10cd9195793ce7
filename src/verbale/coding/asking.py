"""Coding by an LLM. It gives each value with a quotation, which must be in the event's text and bear the value out."""

from collections.abc import Mapping
from typing import Any

from verbale.coding.checking import borne_out
from verbale.coding.scene import Clue, Scene
from verbale.coding.typed import read_value
from verbale.core.errors import InputError
from verbale.core.records import Reject
from verbale.core.schema import Variable
from verbale.core.text import Range
from verbale.core.variables import as_cell, is_known
from verbale.grounding.locator import Locator
from verbale.models.llm import Client, TooLong
from verbale.models.llm.exchange import JsonSchema, Message
from verbale.models.llm.shapes import STRING, array_of, object_of, validated
from verbale.prompting.chunks import chunks

_TASK = """You code one event for a database: {name}. {definition}
For each variable below, give `quote`, the shortest words of the text that state it, copied exactly, and then `value`.
Where the text does not say, leave both empty. Silence is not zero. Reply with one JSON object.
"""
_FORMS = {
    "integer": "a whole number in digits",
    "date": "YYYY-MM-DD, or YYYY-MM or YYYY if the text says no more",
    "money": "an amount and its currency's code, such as 2500 EUR",
    "place": "a name",
    "text": "words of the text",
}
_SMALLEST = 400  # characters; a part that does not fit at this size is not divided again


class Asker:
    def __init__(self, client: Client, chunk_size: int) -> None:
        self.client, self._size = client, chunk_size

    def __call__(self, scene: Scene, variables: Mapping[str, Variable], rejects: list[Reject]) -> dict[str, Clue]:
        """A long text is read in parts until all is known, and the first answer stands. Raises NoAnswer."""
        found: dict[str, Clue] = {}
        parts = _parts(" ".join(scene.text[start:end] for start, end in scene.sentences), self._size)
        while parts and (wanted := {name: variable for name, variable in variables.items() if name not in found}):
            text = parts.pop(0)
            try:
                reply = self.client.ask(
                    _messages(scene, wanted, text), _shape(wanted), _read, divisible=len(text) > _SMALLEST
                )
            except TooLong as error:
                if not error.in_prompt or len(text) <= _SMALLEST:
                    raise
                parts[:0] = _parts(text, len(text) * 2 // 3)
                continue
            locator = Locator(scene.text)
            for name, variable in wanted.items():
                if is_known((answer := reply.get(name.casefold(), {})).get("value")):
                    checked = _checked(scene, locator, variable, answer)
                    if isinstance(checked, Clue):
                        found[name] = checked
                    else:
                        rejects.append(Reject(name, str(as_cell(answer["value"]))[:200], checked))
        return found


def _parts(text: str, size: int) -> list[str]:
    return [text[start:end] for start, end in chunks(text, size, size // 8) if text[start:end].strip()]


def _checked(scene: Scene, locator: Locator, variable: Variable, answer: dict[str, Any]) -> Clue | str:
    """The clue, or the reason for rejecting the answer."""
    try:
        value, _ = read_value(answer["value"], variable)
    except InputError:
        return f"not a valid {variable.type}"
    if not (quote := str(answer.get("quote") or "").strip()):
        return "given with no quotation"
    places: list[Range] = [at for at in locator.locate(quote).places if scene.number_of(at[0]) is not None]
    if not places:
        return f"quoted with words that the event's text lacks, {quote[:100]!r}"
    clues = (borne_out(scene, variable, value, at) for at in places[:10])
    return next(filter(None, clues), None) or f"not what its quotation says, {quote[:100]!r}"


def _messages(scene: Scene, variables: Mapping[str, Variable], text: str) -> list[Message]:
    lines = [_TASK.format(name=scene.event.type, definition=f"{scene.kind.definition} {scene.kind.guidelines}".strip())]
    for name, variable in variables.items():
        form = _FORMS.get(variable.type) or ("any of these" if variable.several else "one of these")
        lines.append(f"- {name} ({form}): {variable.definition} {variable.guidelines}".rstrip(": "))
        lines += [f"  - {own}: {category.definition}".rstrip(": ") for own, category in variable.categories.items()]
    written = scene.story.document.meta.get("date")
    return [
        Message("system", "\n".join(lines)),
        Message("user", f"Written on {written}.\n\n{text}" if written else text),
    ]


def _shape(variables: Mapping[str, Variable]) -> JsonSchema:
    def value(variable: Variable) -> JsonSchema:
        if variable.several:
            return array_of(STRING | {"enum": [*variable.categories]})
        return STRING | {"enum": ["", *variable.categories]} if variable.categories else STRING

    return object_of({name: object_of({"quote": STRING, "value": value(own)}) for name, own in variables.items()})


def _read(text: str) -> dict[str, Any]:
    """Servers that ignore the shape give nulls and numbers, and leave out what they do not know."""
    reply: dict[str, Any] = validated(text, {"type": "object"})
    return {name.casefold(): own if isinstance(own, dict) else {"value": own} for name, own in reply.items()}
