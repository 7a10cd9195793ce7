"""The messages that ask for a schema's labels. All that is the same for every document comes first, to be cached."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from verbale.core.language import detect_language
from verbale.core.schema import Label, Role, Schema
from verbale.grounding.grounder import Strings
from verbale.models.llm import Message
from verbale.models.llm.shapes import BOOLEAN, STRING, array_of, object_of
from verbale.prompting.wording import WORDINGS

VERDICT = object_of({"correct": BOOLEAN})


class Shot(NamedTuple):
    """An example as a prompt shows it."""

    text: str
    strings: Strings


class Prompts:
    def __init__(self, schema: Schema) -> None:
        self._schema, self._labels = schema, schema.labels()
        definitions = " ".join(schema.describe(label).definition for label in self._labels.values())
        self._say = WORDINGS.get(schema.language or detect_language(definitions) or "en", WORDINGS["en"])
        self.shape = object_of(
            {
                heading: array_of(array_of(STRING) if label.grouped else STRING)
                for heading, label in self._labels.items()
            }
        )
        sections = [self._say.task, *map(self._section, dict.fromkeys(label.event for label in self._labels.values()))]
        self._instructions = "\n\n".join([*sections, f"{self._say.form} {', '.join(self._labels)}."])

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
        return " ".join(filter(None, [f"{heading}:", details.definition, details.guidelines, never]))

    def _form(self, label: Label) -> str:
        say, details = self._say, self._schema.describe(label)
        if label.fillers == "many":
            form = say.grouped if label.grouped else say.several
        else:
            form = say.single if label.spans == "many" else say.one_value
        return f"{form} {say.counts_apart}" if isinstance(details, Role) and details.quantity == "apart" else form

    def _json(self, shot: Shot) -> str:
        answer: dict[str, object] = {}
        for heading, label in self._labels.items():
            fillers = shot.strings.get(heading, [])
            answer[heading] = fillers if label.grouped else list(dict.fromkeys(s for filler in fillers for s in filler))
        return json.dumps(answer, ensure_ascii=False)
