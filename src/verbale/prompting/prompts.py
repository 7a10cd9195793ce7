"""The messages that ask for a schema's labels. All that is the same for every document comes first, to be cached."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from verbale.core.labels import has_many_events
from verbale.core.language import detect_language
from verbale.core.schema import Label, Role, Schema
from verbale.grounding import Account, Strings
from verbale.models.llm import Message
from verbale.models.llm.exchange import JsonSchema
from verbale.models.llm.shapes import BOOLEAN, STRING, array_of, object_of
from verbale.prompting.wording import WORDINGS

VERDICT = object_of({"correct": BOOLEAN})
EVENTS, TYPE, QUOTE = "events", "event_type", "first_sentence"


class Shot(NamedTuple):
    """An example as a prompt shows it."""

    text: str
    strings: Strings
    events: Sequence[Account] = ()


class Prompts:
    def __init__(self, schema: Schema) -> None:
        self._schema, self._labels = schema, schema.labels()
        definitions = " ".join(schema.describe(label).definition for label in self._labels.values())
        self._say = WORDINGS.get(schema.language or detect_language(definitions) or "en", WORDINGS["en"])
        self._many = has_many_events(schema)
        self._keys = {heading: label for heading, label in self._labels.items() if not (self._many and label.event)}
        self._roles = {label.name: label for heading, label in self._labels.items() if heading not in self._keys}
        fields, listing = _shapes(self._keys), []
        if self._many:
            event = {TYPE: STRING | {"enum": list(schema.events)}, QUOTE: STRING} | _shapes(self._roles)
            fields[EVENTS] = array_of(object_of(event))
            names = {"keys": ", ".join(event), "types": ", ".join(schema.events)}
            listing = [self._say.events.format(events=EVENTS, type=TYPE, quote=QUOTE, **names)]
        self.shape = object_of(fields)
        owners = dict.fromkeys(
            [*(label.event for label in self._labels.values()), *(schema.events if self._many else ())]
        )
        sections = [self._say.task, *map(self._section, owners), *listing]
        self._instructions = "\n\n".join([*sections, f"{self._say.form} {', '.join(fields)}."])

    def extraction(self, text: str, shots: Sequence[Shot], earlier: Mapping[str, list[str]]) -> list[Message]:
        messages = [Message("system", self._instructions)]
        for shot in shots:
            messages += [Message("user", f"{self._say.text}\n{shot.text}"), Message("assistant", self._json(shot))]
        note = f"{self._say.earlier} {json.dumps(earlier, ensure_ascii=False)}\n\n" if earlier else ""
        return [*messages, Message("user", f"{note}{self._say.text}\n{text}")]

    def confirmation(self, text: str, heading: str, value: str) -> list[Message]:
        question = self._say.question.format(value=value, label=heading, form='{"correct": true} / {"correct": false}')
        event = self._labels[heading].event
        guide = " ".join([self._schema.events[event].definition if event else "", self._meaning(heading)]).strip()
        return [Message("user", f"{self._say.text}\n{text}\n\n{guide}\n{question}")]

    def _section(self, name: str | None) -> str:
        event = self._schema.events[name] if name else None
        title = f'{self._say.event} "{name}". {event.definition} {event.guidelines}' if event else self._say.entities
        own = {heading: label for heading, label in self._labels.items() if label.event == name}
        return "\n".join([title.strip(), *(f"- {self._meaning(h)} {self._form(label)}" for h, label in own.items())])

    def _meaning(self, heading: str) -> str:
        details = self._schema.describe(self._labels[heading])
        never = f"{self._say.never}: {', '.join(details.exclude)}." if details.exclude else ""
        key = heading if heading in self._keys else self._labels[heading].name
        return " ".join(filter(None, [f"{key}:", details.definition, details.guidelines, never]))

    def _form(self, label: Label) -> str:
        say, details = self._say, self._schema.describe(label)
        if label.fillers == "many":
            form = say.grouped if label.grouped else say.several
        else:
            form = say.single if label.spans == "many" else say.one_value
        return f"{form} {say.counts_apart}" if isinstance(details, Role) and details.quantity == "apart" else form

    def _json(self, shot: Shot) -> str:
        answer = _answer(self._keys, shot.strings)
        if self._many:
            answer[EVENTS] = [
                {TYPE: kind, QUOTE: " ".join(quotes)}
                | _answer(self._roles, {self._labels[heading].name: own for heading, own in strings.items()})
                for kind, strings, quotes, _ in shot.events
            ]
        return json.dumps(answer, ensure_ascii=False)


def _shapes(keys: Mapping[str, Label]) -> dict[str, JsonSchema]:
    return {key: array_of(array_of(STRING) if label.grouped else STRING) for key, label in keys.items()}


def _answer(keys: Mapping[str, Label], strings: Strings) -> dict[str, object]:
    answer: dict[str, object] = {}
    for key, label in keys.items():
        fillers = strings.get(key, [])
        answer[key] = fillers if label.grouped else list(dict.fromkeys(s for filler in fillers for s in filler))
    return answer
