"""Clues to an integer."""

import re
from collections.abc import Iterator

from verbale.coding.counting import Tally, countable, tallies
from verbale.coding.keywords import keyword_pattern
from verbale.coding.scene import Clue, Scene
from verbale.core.records import Detail
from verbale.core.schema import Variable
from verbale.normalising.quantities import Quantity

_NOUN = re.compile(r"[\s'’](?:[\w-]+-old\s)?[\w-]+")


def count_clues(scene: Scene, variable: Variable) -> Iterator[Clue]:
    """The numbers that its keywords count, and the others, for a model that knows more words."""
    own = scene.hits(variable.keywords)
    keywords = scene.count_keywords
    every = scene.hits(keywords)
    title = str(scene.story.document.meta.get("title", ""))
    headline = {
        sum(found.value for found in tally.quantities)
        for tally in tallies(title, [match.span() for match in keyword_pattern(keywords).finditer(title)])
        if tally.quantities and keyword_pattern(variable.keywords).fullmatch(title, *tally.keyword)
    }
    for number, (start, end) in enumerate(scene.sentences):
        if not (number in own or scene.story.wordy or variable.role):
            continue
        sentence, counted = scene.text[start:end], set()
        for tally in tallies(sentence, [(a - start, b - start) for a, b in every.get(number, [])]):
            counted.update(tally.quantities)
            if (tally.keyword[0] + start, tally.keyword[1] + start) in own.get(number, []):
                clue = _tallied(scene, variable, tally, start)
                clue.features["in title"] = clue.value in headline
                yield clue
        for found in (found for found in countable(sentence) if found not in counted and not found.article):
            at = found.start + start, found.end + start
            features = scene.features(*at, variable)
            if found.value or "in role" in features:
                yield Clue(
                    found.value,
                    _detail([found]),
                    [at],
                    features | {"bare number": 1, "in title": found.value in headline},
                )


def _tallied(scene: Scene, variable: Variable, tally: Tally, offset: int) -> Clue:
    places = [tally.keyword, *((found.start, found.end) for found in tally.quantities)]
    start, end = min(places)[0] + offset, max(places)[1] + offset
    if tally.quantities and tally.quantities[-1].end + offset == end and (noun := _NOUN.match(scene.text, end)):
        end = noun.end() if tally.quantities[-1].article else end
    features = scene.features(start, end, variable)
    if not tally.quantities:
        least = 1 + tally.is_plural
        return Clue(
            least, Detail("derived", least), [(start, end)], features | {"implied": 1, "plural": tally.is_plural}
        )
    value = sum(found.value for found in tally.quantities)
    is_number = len(tally.quantities) > 1 or not tally.quantities[0].article
    signs = {"counted": is_number, "one of": not is_number, "sum": len(tally.quantities) > 1, "none": not value}
    return Clue(value, _detail(tally.quantities), [(start, end)], features | signs)


def _detail(quantities: list[Quantity]) -> Detail:
    first, *others = quantities
    if not others:
        return Detail("derived" if first.article else "quoted", first.low, first.high, first.approximate)
    lows = [q.low if (q.low, q.high) != (None, None) else q.value for q in quantities]
    highs = [q.high if (q.low, q.high) != (None, None) else q.value for q in quantities]
    low, high = sum(filter(None, lows)), None if None in highs else sum(filter(None, highs))
    bounds = (None, None) if low == high else (low, high)
    return Detail("derived", *bounds, any(found.approximate for found in quantities))
