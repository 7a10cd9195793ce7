"""Events that no extractor finds: by a type's keywords, or as a model has learned from examples with no spans."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from verbale.coding.choosing import choose
from verbale.coding.clues import date_clues
from verbale.coding.places import place_clues
from verbale.coding.scene import Scene, Story
from verbale.coding.weights import PRIORS, Lesson, Lessons, weigh
from verbale.core.records import Event
from verbale.core.schema import Category, EventType, Schema, Variable
from verbale.normalising.reading import pattern

_ANOTHER = pattern(
    r"\W*(?:separately|elsewhere|altrove)\b|.{0,80}?\b(?:(?:a separate|another|a second|an unrelated) (?:\w+ )?"
    r"(?:attack|incident)|un altro (?:attacco|attentato|episodio))\b"
)
_TOWN, _DATE = Variable("place", level="town"), Variable("date")


@dataclass
class _Telling:
    """The sentences about one event, and the towns and days that those with a keyword give."""

    numbers: list[int] = field(default_factory=list)
    towns: set[str] = field(default_factory=set)
    days: set[str] = field(default_factory=set)

    def differs(self, towns: set[str], days: set[str]) -> bool:
        return any(own and other and not own & other for own, other in ((self.towns, towns), (self.days, days)))


def spot_events(story: Story, name: str, schema: Schema, lessons: Lessons) -> list[Event]:
    """With nothing to go by, every text tells of one."""
    kind = schema.events[name]
    if lessons.spotting and name not in _types_told(story, schema, lessons.spotting):
        return []
    scene = Scene(story, Event(name), kind)
    if not (hits := scene.hits(kind.keywords)):
        return [Event(name)] if lessons.spotting or not kind.keywords else []
    events = []
    for telling in _tellings(scene) if kind.per_document == "many" else [_Telling(list(hits))]:
        trigger = story.document.span(*next(hits[number][0] for number in telling.numbers if number in hits))
        passages = [story.document.span(*at) for at in _runs(scene, telling.numbers)]
        events.append(Event(name, trigger=trigger, passages=passages if kind.per_document == "many" else []))
    return events


def types_variable(schema: Schema) -> Variable:
    """Which event types a text tells of, as one more thing to learn."""
    categories = {name: Category(keywords=kind.keywords) for name, kind in schema.events.items()}
    return Variable("category", categories=categories, several=True)


def whole_text(story: Story) -> Scene:
    return Scene(story, Event(""), EventType())


def _types_told(story: Story, schema: Schema, lesson: Lesson) -> list[str]:
    chosen = choose(whole_text(story), types_variable(schema), lesson)
    return chosen.value if chosen else []


def _tellings(scene: Scene) -> list[_Telling]:
    """A sentence with a keyword begins another event if it says so, or gives another town, or another day there."""
    hits, towns, days = scene.hits(scene.kind.keywords), _towns(scene), _days(scene)
    tellings = [current := _Telling()]
    for number, (start, end) in enumerate(scene.sentences):
        if number in hits:
            where, when = towns.get(number, set()), days.get(number, set())
            is_begun = any(own in hits for own in current.numbers[:1] + current.numbers[-50:]) or len(tellings) > 1
            is_announced = bool(_ANOTHER.match(scene.text, start, end))
            if is_begun and (is_announced or current.differs(where, when if where else set())):
                known = (t for t in reversed(tellings[-20:]) if t.towns & where and not t.differs(where, when))
                if not (earlier := None if is_announced else next(known, None)):
                    tellings.append(_Telling())
                current = earlier or tellings[-1]
            current.towns |= where
            current.days |= when
        current.numbers.append(number)
    return tellings


def _towns(scene: Scene) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {}
    for clue in place_clues(scene, _TOWN):
        signs = clue.features
        is_site = ("at" in signs or "called a town" in signs) and "a hospital's" not in signs and "from" not in signs
        if is_site and not signs.get("an area") and weigh(signs, PRIORS["place"]) > -1:
            found.setdefault(scene.number_of(clue.evidence[0][0]) or 0, set()).add(clue.value)
    return found


def _days(scene: Scene) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {}
    for clue in date_clues(scene, _DATE):
        found.setdefault(scene.number_of(clue.evidence[0][0]) or 0, set()).add(clue.value)
    return found


def _runs(scene: Scene, numbers: list[int]) -> Iterator[tuple[int, int]]:
    held = set(numbers)
    firsts, lasts = ([number for number in numbers if number + step not in held] for step in (-1, 1))
    return ((scene.sentences[first][0], scene.sentences[last][1]) for first, last in zip(firsts, lasts, strict=True))
