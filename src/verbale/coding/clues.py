"""What the text suggests for a variable of each type."""

from collections.abc import Callable, Iterator
from datetime import date

from verbale.coding.counts import count_clues
from verbale.coding.keywords import NAME_HERE, is_negated, keyword_pattern
from verbale.coding.places import place_clues
from verbale.coding.scene import Clue, Features, Scene
from verbale.core.records import Detail, Normalised
from verbale.core.schema import Variable, VariableType
from verbale.core.text import Range
from verbale.normalising.periods import to_the_day
from verbale.normalising.reading import pattern

_CAPITAL = r"(?-i:(?:(?:al|Al)-)?[A-ZÀ-Ý0-9])[\w'’-]{0,30}"
_NAME = rf"{_CAPITAL}(?:[^\S\n](?:(?:of|the|block of|di|de[il]|dell[aoe]|degli) )?{_CAPITAL}){{0,6}}"
_ANY_NAME = pattern(rf"(?<![\w'’-]){_NAME}")
_NAME_AFTER = pattern(rf"(?: (?:the|il|lo|la|i|gli|le|(?-i:[a-z]+) group|gruppo(?: (?-i:[a-z]+))?))* ?({_NAME})")
_NAME_BEFORE = pattern(
    rf"(?<![\w'’-])(?!(?:the|il|lo|la|i|gli|le|no|nobody|nessun\w*)\b|l')({_NAME})(?: (?:group|has|have|later))* $"
)
_STAMP = pattern(r"\b(?:posted|published|updated|copyright|pubblicato|aggiornato)\b[\w\s:.,]{0,25}$")
_LAGS = {"future": -1, "same day": 0, "day before": 1, "this week": 7, "this month": 31, "long ago": 10**7}


def date_clues(scene: Scene, variable: Variable) -> Iterator[Clue]:
    for at, normal in _found(scene, "DATE"):
        value = to_the_day(normal.value)
        features = scene.features(*at, variable) | _lag(scene, normal) | {"a day": len(value) == len("2024-03-02")}
        features["stamp"] = bool(_STAMP.search(scene.text, max(at[0] - 40, 0), at[0]))
        yield Clue(value, Detail("derived" if normal.reference else "quoted"), [at], features)


def money_clues(scene: Scene, variable: Variable) -> Iterator[Clue]:
    for at, normal in _found(scene, "MONEY"):
        features = scene.features(*at, variable) | {"undirected": not (variable.keywords or variable.role)}
        keywords = scene.hits(variable.keywords).get(scene.number_of(at[0]) or 0, [])
        gap = min((max(start - at[1], at[0] - end) for start, end in keywords), default=1_000)
        yield Clue(normal.value, Detail("quoted"), [at], features | {"close": 1 / (1 + max(gap, 0) / 20)})


def category_clues(scene: Scene, variable: Variable) -> Iterator[Clue]:
    """With a role, keywords count only in its fillers. A category that has none is its own keyword."""
    for name, category in variable.categories.items():
        words = category.keywords or ([] if name in ("yes", "no") else [name])
        for match in scene.matches(keyword_pattern(words)):
            features = scene.features(*match.span(), variable)
            if not is_negated(scene.text, match.start()) and ("in role" in features or not scene.fillers(variable)):
                yield Clue(name, Detail("derived"), [match.span()], features | {"keyword": 1})


def text_clues(scene: Scene, variable: Variable) -> Iterator[Clue]:
    """The fillers of its role; its keywords, or the names that they introduce; and, for a model, any name."""

    def quoted(at: Range, sign: str) -> Clue:
        features = scene.features(*at, variable) | {sign: 1, "has a number": scene.text[at[0]].isdigit()}
        return Clue(" ".join(scene.text[slice(*at)].split()), Detail("quoted"), [at], features)

    if spans := [filler[0] for filler in scene.fillers(variable) if filler]:
        value = "; ".join(dict.fromkeys(" ".join(span.text.split()) for span in spans))
        yield Clue(value, Detail("quoted"), [(span.start, span.end) for span in spans], {"any": 1, "filler": 1})
    plain = [word for word in variable.keywords if NAME_HERE not in word]
    for match in scene.matches(keyword_pattern(plain)):
        if not is_negated(scene.text, match.start()):
            yield quoted(match.span(), "keyword")
    for match in scene.matches(keyword_pattern(word for word in variable.keywords if word.endswith(NAME_HERE))):
        if (name := _NAME_AFTER.match(scene.text, match.end())) and not is_negated(scene.text, match.start()):
            yield quoted(name.span(1), "introduced")
    for match in scene.matches(keyword_pattern(word for word in variable.keywords if word.startswith(NAME_HERE))):
        if name := _NAME_BEFORE.search(scene.text, max(match.start() - 100, 0), match.start()):
            yield quoted(name.span(1), "introduced")
    if not (variable.keywords or variable.role):
        yield from (quoted(match.span(), "name") for match in scene.matches(_ANY_NAME) if len(match[0]) > 3)


FINDERS: dict[VariableType, Callable[[Scene, Variable], Iterator[Clue]]] = {
    "category": category_clues,
    "integer": count_clues,
    "date": date_clues,
    "money": money_clues,
    "place": place_clues,
    "text": text_clues,
}


def _found(scene: Scene, kind: str) -> Iterator[tuple[Range, Normalised]]:
    for start, end, normal in scene.own(scene.story.values.all(kind)):
        if normal:
            yield (start, end), normal


def _lag(scene: Scene, normal: Normalised) -> Features:
    """How long before the document's own date."""
    try:
        written = date.fromisoformat(str(scene.story.document.meta.get("date"))[:10])
    except ValueError:
        return {}
    days = (written - date.fromisoformat(normal.parts["start"][:10])).days
    return {next(name for name, most in _LAGS.items() if days <= most): 1}
