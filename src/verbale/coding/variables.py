"""Completing an inferred schema with what a gazetteer and the built-in `incident` know."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from verbale.coding.gazetteer import Gazetteer
from verbale.coding.gazetteer.entries import key_of
from verbale.coding.keywords import keyword_pattern
from verbale.core.records import Document
from verbale.core.schema import Level, Schema, Variable
from verbale.core.schema_file import load_schema
from verbale.core.variables import is_known, variable_of
from verbale.core.words import words_of

_LEVELS: tuple[Level, ...] = ("country", "region", "town")
_PLACES, _AREAS = 0.7, 0.9  # the share of different values that must be places, or areas of one level
_SAMPLE = 300


def with_keywords(schema: Schema) -> Schema:
    """A count with no keywords borrows those of the `incident` schema if its name is among them, as "n_killed" is."""

    def completed(name: str, variable: Variable) -> Variable:
        if variable.type != "integer" or variable.keywords:
            return variable
        known = (words for words in _known_counts() if keyword_pattern(words).search(" ".join(words_of(name))))
        return replace(variable, keywords=next(known, [word for word in words_of(name) if len(word) > 3]))

    return _changed(schema, completed)


def with_places(schema: Schema, examples: Sequence[Document], gazetteer: Gazetteer) -> Schema:
    """Each variable as all the event types together imply it; and as a place, if most of its values name one."""
    texts = " ".join(document.text for document in examples[:_SAMPLE])
    events = [event for document in examples for event in document.events or []]

    @cache
    def refined(name: str) -> Variable:
        given = [event.values[name] for event in events if is_known(event.values.get(name))]
        variable = variable_of(given) or Variable()
        if variable.type not in ("category", "text") or variable.several:
            return variable
        keys = list(dict.fromkeys(key_of(str(value)) for value in given))[:_SAMPLE]
        levels = [{entry.place.level for entry in gazetteer.lookup(key)} for key in keys]
        if sum(map(bool, levels)) <= _PLACES * len(keys) or _are_common(keys, texts):
            return variable
        shares = {level: sum(level in own for own in levels) / sum(map(bool, levels)) for level in _LEVELS}
        return Variable("place", level=next((level for level in _LEVELS if shares[level] >= _AREAS), None))

    return _changed(schema, lambda name, _: refined(name))


def _changed(schema: Schema, change: Callable[[str, Variable], Variable]) -> Schema:
    events = {
        title: replace(kind, values={name: change(name, variable) for name, variable in kind.values.items()})
        for title, kind in schema.events.items()
    }
    return replace(schema, events=events)


def _are_common(keys: list[str], texts: str) -> bool:
    """Many a word, such as "home", is some village's name. Places are written with capitals, or are many."""
    if texts[:2_000].islower():
        return len(keys) < 5
    return sum(f" {key.title()}" in texts and f" {key} " not in texts for key in keys) < 0.3 * len(keys)


@cache
def _known_counts() -> list[list[str]]:
    kinds = load_schema("incident").events.values()
    return [variable.keywords for kind in kinds for variable in kind.values.values() if variable.type == "integer"]
