"""Whether a quotation bears out the value that an LLM gave with it."""

import re

from verbale.coding.comparing import Stated, agree
from verbale.coding.counting import countable
from verbale.coding.counts import count_clues
from verbale.coding.gazetteer.entries import key_of
from verbale.coding.scene import Clue, Scene
from verbale.core.records import Detail
from verbale.core.schema import Variable
from verbale.core.text import Finder, Range
from verbale.normalising.periods import to_the_day


def borne_out(scene: Scene, variable: Variable, value: object, at: Range) -> Clue | None:
    """Bounds and places come from the text, not from the reply. Any quotation may support a category."""
    match variable.type:
        case "category":
            return Clue(value, Detail("derived"), [at], {})
        case "integer":
            return _count(scene, variable, value, at)
        case "date" | "money":
            return _normalised(scene, variable, value, at)
        case "place":
            return _place(scene, variable, str(value), at)
    return _words(scene, str(value), at)


def _count(scene: Scene, variable: Variable, value: object, at: Range) -> Clue | None:
    """The number is in the quotation, or is the sum of its numbers. One needs no number, but zero does."""
    start, end = scene.sentences[scene.number_of(at[0]) or 0]
    around = countable(scene.text[start : max(end, at[1])])  # a quotation may leave out "at least"
    found = [q for q in around if q.start + start < at[1] and at[0] < q.end + start]
    for q in found:
        if value in (q.value, q.high, *([q.value - 1] if q.low and q.high is None and q.value > 1 else [])):
            evidence = min(at[0], q.start + start), max(at[1], q.end + start)
            return Clue(
                q.value, Detail("derived" if q.article else "quoted", q.low, q.high, q.approximate), [evidence], {}
            )
    for clue in count_clues(scene, variable):
        if clue.value == value and at[0] < clue.evidence[0][1] and clue.evidence[0][0] < at[1]:
            return Clue(value, clue.detail, [at], {})
    is_sum = len(found) > 1 and value == sum(q.value for q in found) and all(q.low is q.high is None for q in found)
    is_one = value == 1 and all(q.article for q in found)
    return Clue(value, Detail("derived"), [at], {}) if is_sum or is_one else None


def _normalised(scene: Scene, variable: Variable, value: object, at: Range) -> Clue | None:
    for start, end, normal in scene.story.values.all(variable.type.upper()):
        if normal and start < at[1] and at[0] < end:
            own = to_the_day(normal.value) if variable.type == "date" else normal.value
            if agree(Stated(own, None, variable), Stated(value, None, variable)):
                return Clue(own, Detail("derived" if normal.reference else "quoted"), [(start, end)], {})
    return None


def _place(scene: Scene, variable: Variable, value: str, at: Range) -> Clue | None:
    around, gazetteer, level = scene.story.places, scene.story.gazetteer, variable.level
    name = re.split(r"[,(]", value)[0].strip()
    meant = [entry.place for entry in gazetteer.lookup(key_of(name))]
    for naming in (naming for naming in around.namings if naming.start < at[1] and at[0] < naming.end):
        where, words = (naming.start, naming.end), scene.text[naming.start : naming.end]
        place = around.place(naming, level)
        if key_of(words) == key_of(name) or (place and place in meant):
            own = place.name if place and place.level != "town" else words
            return Clue(own, Detail("quoted" if own == words else "derived", place=place), [where], {})
        if level and (town := around.place(naming)) and (area := gazetteer.area_of(town, level)) and area in meant:
            return Clue(area.name, Detail("derived", place=area), [where], {})
    return _words(scene, value, at) or _words(scene, name, at)


def _words(scene: Scene, value: str, at: Range) -> Clue | None:
    for start, end in Finder(scene.text[slice(*at)]).find(value):
        own = at[0] + start, at[0] + end
        return Clue(" ".join(scene.text[slice(*own)].split()), Detail("quoted"), [own], {})
    return None
