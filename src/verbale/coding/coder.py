"""Giving events their values and their modality, whoever found them."""

from collections.abc import Iterable, Iterator
from math import exp

from msgspec.structs import replace

from verbale.coding.asking import Asker
from verbale.coding.choosing import choose
from verbale.coding.gazetteer import Gazetteer
from verbale.coding.modality import modality_of
from verbale.coding.scene import Clue, Scene, Story, scenes_of
from verbale.coding.spotting import spot_events
from verbale.coding.variables import with_keywords
from verbale.coding.weights import Lessons
from verbale.core.extractor import Extractor, done, failed
from verbale.core.labels import event_type, has_many_events
from verbale.core.records import Detail, Document, Event, Reject
from verbale.core.schema import MODALITY, MODALITY_VARIABLE, Schema
from verbale.models.llm import NoAnswer

_MODALITY = replace(MODALITY_VARIABLE, definition="Only if the text does not say that the event simply happened.")


class Coder:
    """An `Extractor` that completes the work of another, if there is one, and finds the events that it cannot.

    A variable is coded as `lessons` say; or else by the LLM that `asker` asks; or else by its keywords and its role.
    """

    def __init__(
        self,
        schema: Schema,
        gazetteer: Gazetteer,
        lessons: Lessons,
        *,
        extractor: Extractor | None = None,
        asker: Asker | None = None,
        name: str = "keywords",
    ) -> None:
        self.schema, self.name = with_keywords(schema), extractor.name if extractor else name
        self._gazetteer, self._lessons, self._extractor, self._asker = gazetteer, lessons, extractor, asker
        # The types that the extractor cannot find: a network that tells events apart needs no roles to find one.
        tells_types = extractor is not None and has_many_events(schema) and bool(schema.labels())
        self._unfound = [
            title for title, kind in schema.events.items() if not (extractor and kind.roles) and not tells_types
        ]

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        found = self._extractor(documents) if self._extractor else map(self._blank, documents)
        return self._asker.client.map(self._annotate, found) if self._asker else map(self._annotate, found)

    def complete(self, document: Document) -> Document:
        """For a document that has been extracted from. Events that have values keep them."""
        if document.events is None:
            return self._annotate(self._blank(document))
        return document if document.failed else self._coded(self._story(document), document.events)

    def _blank(self, document: Document) -> Document:
        """No role has been looked for."""
        blank = replace(document, events=[], annotation=None, rejects=[])
        return document if document.failed else done(blank, self, self.schema.labels())

    def _story(self, document: Document) -> Story:
        return Story(document, self._gazetteer, self._lessons.home, wordy=self._lessons != Lessons())

    def _annotate(self, document: Document) -> Document:
        if document.failed:
            return document
        story = self._story(document)
        kept = [event for event in document.events or [] if event.type not in self._unfound]
        spotted = [event for name in self._unfound for event in spot_events(story, name, self.schema, self._lessons)]
        try:
            coded = self._coded(story, kept + spotted)
        except NoAnswer as error:
            return failed(document, self, str(error))
        if not self._unfound:
            return coded
        events = [e for e in coded.events or [] if e.type not in self._unfound or e.trigger or e.values]
        return replace(coded, events=[replace(e, id=f"{document.id}/{number}") for number, e in enumerate(events)])

    def _coded(self, story: Story, events: list[Event]) -> Document:
        rejects, coded = list(story.document.rejects), []
        for scene in scenes_of(story, events, self.schema):
            name = event_type(scene.event.type, self.schema)
            coded.append(scene.event if name is None or scene.event.values else self._code(scene, name, rejects))
        return replace(story.document, events=coded, rejects=rejects)

    def _code(self, scene: Scene, type_name: str, rejects: list[Reject]) -> Event:
        variables, event = scene.kind.values, scene.event
        lessons = {name: lesson for name in variables if (lesson := self._lessons.of(type_name, name, variables[name]))}
        asked = {name: own for name, own in variables.items() if name not in lessons} if self._asker else {}
        found = self._asker(scene, asked | {MODALITY: _MODALITY}, rejects) if self._asker and asked else {}
        for name in variables.keys() - asked.keys():
            if clue := choose(scene, variables[name], lessons.get(name)):
                found[name] = clue
        if not asked and (sign := modality_of(scene)):
            found[MODALITY] = Clue(sign[0], Detail("derived"), [sign[1]], {})
        if event.modality:
            found.pop(MODALITY, None)
        return _with_values(scene, _with_toll(found))


def _with_toll(found: dict[str, Clue]) -> dict[str, Clue]:
    """A zero that examples taught rests on the toll that leaves it out. With no toll, the count is unknown."""
    toll = next((clue.evidence for _, clue in sorted(found.items()) if type(clue.value) is int and clue.value), [])
    for clue in found.values():
        clue.evidence = clue.evidence or toll
    return {name: clue for name, clue in found.items() if clue.evidence}


def _with_values(scene: Scene, found: dict[str, Clue]) -> Event:
    event, names = scene.event, [name for name in scene.kind.values if name in found]
    evidence = {
        name: [scene.story.document.span(*at, _confidence(found[name])) for at in found[name].evidence]
        for name in (*names, *found.keys() & {MODALITY})
    }
    return replace(
        event,
        values={name: found[name].value for name in names},
        details={name: found[name].detail for name in names},
        evidence=event.evidence | evidence,
        modality=found[MODALITY].value if MODALITY in found else event.modality,
    )


def _confidence(clue: Clue) -> float | None:
    return None if clue.weight is None else round(1 / (1 + exp(-clue.weight)), 3)
