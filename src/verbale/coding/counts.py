"""Clues to an integer."""

import re
from collections.abc import Iterator

from verbale.coding.counting import Tally, countable, tallies
from verbale.coding.keywords import keyword_pattern
from verbale.coding.scene import Clue, Scene
from verbale.core.records import Detail
from verbale.core.schema import Variable
from verbale.normalising.quantities import Quantity

_COUNTED = re.compile(r"\s[^\W\dA-Z]")  # a word in lower case follows
_SEVERAL = 2
_NOUN = re.compile(r"[\s'’](?:[\w-]+-old\s)?[\w-]+")


def count_clues(scene: Scene, variable: Variable) -> Iterator[Clue]:
    """The numbers that its keywords count, and the others, for a model that knows more words."""
    own, every = scene.hits(variable.keywords), scene.hits(scene.count_keywords)
    headline = _in_title(scene, variable)
    for number in range(len(scene.sentences)) if scene.story.wordy or variable.role else own:
        start, end = scene.sentences[number]
        sentence, counted, clues = scene.text[start:end], set(), []
        for tally in tallies(sentence, [(a - start, b - start) for a, b in every.get(number, [])]):
            counted.update(tally.quantities)
            if (tally.keyword[0] + start, tally.keyword[1] + start) in own.get(number, []):
                clues.append(_tallied(scene, variable, tally, start))
        for found in (found for found in countable(sentence) if found not in counted and not found.article):
            at = found.start + start, found.end + start
            features, is_vague = scene.features(*at, variable), found.low == _SEVERAL
            if "in role" in features or (found.value and not is_vague and _COUNTED.match(scene.text, at[1])):
                clues.append(Clue(found.value, _detail([found]), [at], features | {"bare number": 1}))
        for clue in clues:
            clue.features["in title"] = clue.value in headline
            yield clue


def _in_title(scene: Scene, variable: Variable) -> set[int]:
    """A title is no evidence, since it is not in the text, but it shows which number is the toll."""
    title = str(scene.story.document.meta.get("title", ""))
    keywords = [match.span() for match in keyword_pattern(scene.count_keywords).finditer(title)]
    return {
        sum(found.value for found in tally.quantities)
        for tally in tallies(title, keywords)
        if tally.quantities and keyword_pattern(variable.keywords).fullmatch(title, *tally.keyword)
    }


def _tallied(scene: Scene, variable: Variable, tally: Tally, offset: int) -> Clue:
    places = [tally.keyword, *((found.start, found.end) for found in tally.quantities)]
    start, end = min(places)[0] + offset, max(places)[1] + offset
    if tally.quantities and tally.quantities[-1].end + offset == end and (noun := _NOUN.match(scene.text, end)):
        end = noun.end() if tally.quantities[-1].article else end
    features = scene.features(start, end, variable)
    if not tally.quantities:
        least, signs = _SEVERAL if tally.is_plural else 1, {"implied": True, "plural": tally.is_plural}
        return Clue(least, Detail("derived", least), [(start, end)], features | signs)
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
    is_exact, is_rough = low == high, any(found.approximate for found in quantities)
    return Detail("derived", None if is_exact else low, None if is_exact else high, is_rough)
