"""All that a model learns about values from its examples, and what it says of them."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from verbale.coding.gazetteer import Gazetteer
from verbale.coding.learning import learn_variable
from verbale.coding.scene import Scene, Story, scenes_of
from verbale.coding.spotting import types_variable, whole_text
from verbale.coding.typed import read_value
from verbale.coding.variables import with_keywords
from verbale.coding.weights import Lesson, Lessons, lesson_name
from verbale.core.errors import InputError
from verbale.core.labels import event_type, has_many_events
from verbale.core.passages import add_passages
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema import Schema, Variable
from verbale.core.variables import is_known

_MOST_CHARACTERS = 900_000  # of examples; more add little to such small models
_LEAST_GAIN = 0.1  # the share of the errors of always giving one answer that a category must avoid
_AT_HOME = 0.9  # the share of the examples' places that one country must have


def teach(examples: Sequence[Document], schema: Schema, gazetteer: Gazetteer, seed: int, spots: bool) -> Lessons:
    """`spots` says that no network will find the events."""
    documents = _sample([each for each in examples if each.events is not None], random.Random(seed))
    schema = with_keywords(schema)
    lessons = Lessons(home=_home(documents, schema, gazetteer))
    given: dict[str, list[tuple[Scene, Any]]] = defaultdict(list)
    variables: dict[str, Variable] = {}
    told: list[tuple[Scene, list[str]]] = []
    for document in documents:
        story = Story(add_passages(document) if has_many_events(schema) else document, gazetteer, lessons.home)
        scenes = [s for s in scenes_of(story, story.document.events or [], schema) if event_type(s.event.type, schema)]
        types = [event_type(scene.event.type, schema) or "" for scene in scenes]
        told.append((whole_text(story), sorted(set(types))))
        for type_name, scene in zip(types, scenes, strict=True):
            for name, variable in scene.kind.values.items() if scene.sentences and scene.event.values else ():
                variables[key := lesson_name(schema, type_name, name)] = variable
                given[key].append((scene, _value(scene, name, variable)))
    taught = {
        name: learn_variable(variables[name], own) for name, own in given.items() if any(v is not None for _, v in own)
    }
    lessons.variables = {name: lesson for name, lesson in taught.items() if lesson and _is_useful(lesson)}
    if spots and (len(schema.events) > 1 or not all(types for _, types in told)):
        lessons.spotting = learn_variable(types_variable(schema), told)
    _report(taught, lessons.variables)
    return lessons


def _sample(documents: list[Document], rng: random.Random) -> list[Document]:
    """In their own order."""
    characters = sum(len(document.text) for document in documents if document.events)
    count = max(1, int(len(documents) * _MOST_CHARACTERS / max(characters, _MOST_CHARACTERS)))
    return [documents[at] for at in sorted(rng.sample(range(len(documents)), min(count, len(documents))))]


def _value(scene: Scene, name: str, variable: Variable) -> Any:
    given = next((value for own, value in scene.event.values.items() if own.casefold() == name.casefold()), None)
    try:
        return read_value(given, variable)[0] if is_known(given) else None
    except InputError as error:
        raise InputError(f"The value `{name}` of document {scene.story.document.id}: {error}") from None


def _home(documents: Sequence[Document], schema: Schema, gazetteer: Gazetteer) -> str | None:
    names = {name for kind in schema.events.values() for name, own in kind.values.items() if own.type == "place"}
    given = (event.values.get(name) for each in documents for event in each.events or [] for name in names)
    counts = Counter(value for value in given if isinstance(value, str))
    countries = Counter[str | None]()
    for value, count in counts.items():
        if place := gazetteer.resolve(value):
            countries[place.country] += count
    return next((country for country, count in countries.items() if count >= _AT_HOME * countries.total()), None)


def _is_useful(lesson: Lesson) -> bool:
    """A category that the text does not reveal would be a guess with a quotation beside it."""
    if lesson.type != "category" or lesson.right is None or lesson.majority is None:
        return True
    return lesson.right - lesson.majority >= _LEAST_GAIN * (1 - lesson.majority) > 0


def _report(taught: Mapping[str, Lesson | None], kept: Mapping[str, Lesson]) -> None:
    for name, lesson in kept.items():
        if lesson.right is not None and lesson.majority is not None:
            scores = f"{lesson.right:.0%} right on held-out examples; always giving one answer, {lesson.majority:.0%}"
            log.info("Value %s (%s): %s.", name, lesson.type, scores)
    if unlearned := [name for name in taught if name not in kept]:
        log.warning(
            "The examples' texts do not reveal these values, so only keywords will find them: %s.", ", ".join(unlearned)
        )
